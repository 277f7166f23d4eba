"""An action that changes only cards or queues sends each open table just those."""

import re

import pytest

from resolution.arabian import rounds
from resolution.arabian.spec import WOUND, Choices
from rpgtools.campaigns.models import Seat
from rpgtools.live import patches
from tests.factories import ArabianNPCFactory
from tests.resolution.arabian.terms import A_FIGHT

PIECE = re.compile(r'<li id="card-.*?</li>|<section id="queue".*?</section>', re.S)


class OpenTable:
    def __init__(self, table, seat, **query):
        self.table, self.seat, self.query = table, seat, query
        self.revision, self.panels = Seat.objects.get(pk=seat.pk).revision, self.fetch()

    def fetch(self):
        return squeezed(self.table.get(self.seat, self.table.url("table"), htmx=True).text)

    def news(self):
        position = {"revision": self.revision, "log": "no", "patches": "yes", **self.query}
        return self.table.get(self.seat, self.table.url("poll"), **position).text

    def patched(self):
        """The ids that it is sent. With those it must show what a new fetch would."""
        news = self.news()
        assert not news.startswith("event: stale")
        pieces = {name_of(p): p for p in PIECE.findall(squeezed(news.replace("\ndata: ", "\n")))}
        self.panels = PIECE.sub(lambda old: pieces.get(name_of(old[0]), old[0]), self.panels)
        assert self.panels == self.fetch()
        self.revision = Seat.objects.get(pk=self.seat.pk).revision
        return set(pieces)


def squeezed(html):
    return " ".join(html.split())


def name_of(piece):
    return piece.split('"')[1].removeprefix("card-")


def attack(banquet):
    pair, aim = [banquet.samira, banquet.envoy], {banquet.samira: Choices(aim=WOUND)}
    return banquet.contest(banquet.ann, pair, A_FIGHT, aim)


@pytest.fixture
def tables(banquet, dice):
    """In the second round, when Samira's attack has been remembered."""
    banquet.do(banquet.gm, rounds.begin, 1)
    dice([1] * 3, [5] * 5)
    attack(banquet)
    banquet.do(banquet.gm, rounds.begin, 2)
    return [OpenTable(banquet, seat) for seat in (banquet.gm, banquet.ann, banquet.ben)]


def test_an_attack_sends_a_card_to_all_and_a_queue_to_those_whose_it_is(banquet, tables, dice):
    dice([5, 5, 4], [1] * 5)
    attack(banquet)
    hers = banquet.samira.uid
    assert [table.patched() for table in tables] == [{hers, "queue"}, {hers, "queue"}, {hers}]
    assert [table.news() for table in tables] == [""] * 3


def test_a_card_goes_by_the_name_that_each_knows_and_only_to_them(banquet, tables):
    envoy = banquet.fresh(banquet.envoy)
    banquet.do(banquet.gm, rounds.put_out, envoy, out=True)
    assert [table.patched() for table in tables] == [{envoy.uid}, *[{envoy.alias_uid}] * 2]

    lurker = ArabianNPCFactory(campaign=banquet.campaign, hidden=True)
    gm = OpenTable(banquet, banquet.gm)
    banquet.do(banquet.gm, rounds.mark, lurker, acted=True)
    assert (gm.patched(), tables[1].news()) == ({lurker.uid}, "")


def test_a_page_that_has_missed_a_change_or_cannot_be_patched_fetches_everything(
    banquet, tables, monkeypatch
):
    gm, ann, ben = tables
    sheet = OpenTable(banquet, banquet.ben, patches="")
    viewing = OpenTable(banquet, banquet.gm, **{"as": banquet.ben.uid})
    banquet.do(banquet.gm, rounds.mark, banquet.samira, acted=True)
    assert all(page.news().startswith("event: stale") for page in (sheet, viewing))
    assert gm.patched() == ann.patched() == {banquet.samira.uid}

    banquet.do(banquet.gm, rounds.mark, banquet.nasrin, acted=True)
    assert ben.news().startswith("event: stale")
    assert gm.patched() == {banquet.nasrin.uid}
    monkeypatch.setattr(patches, "_drawer", lambda wanted: 1 / 0)
    assert ann.news().startswith("event: stale")
