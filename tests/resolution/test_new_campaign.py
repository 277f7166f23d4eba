"""Most tests start with players, whose joining is logged. A GM alone has a log with no entry."""

import pytest
from django.conf import settings

from rpgtools.campaigns import seating
from tests.crawl import crawl
from tests.table import client_for, read_by


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_every_page_answers_before_anything_is_logged(db, system):
    gm = seating.create_campaign("Just begun", system, "Gil")
    answers = dict(crawl(client_for(gm), gm.campaign.get_absolute_url(), of_a_kind=1))
    assert not gm.campaign.entries.exists()
    assert [url for url, answer in answers.items() if answer.status_code >= 400] == []
    assert "nothing to count yet" in read_by(gm, "statistics")
