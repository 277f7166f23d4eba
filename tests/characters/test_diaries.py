"""A diary travels with its writer's own download or copy, and with nobody else's."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.models import Character
from resolution.notebook import services as notebook
from rpgtools import limits
from rpgtools.campaigns import seating
from rpgtools.campaigns.audiences import TABLE
from tests.factories import CampaignFactory, SeatFactory
from tests.table import words

DIARY = "# Day one\n\n[[Wren]] lies, and I’m naïve."


@pytest.fixture
def table(table):
    table.do(table.ann, notebook.write_diary, DIARY)
    return table


def download(client, character):
    return client.get(reverse("download_sheet", args=[character.uid])).json()


def upload(client, url, file):
    sent = SimpleUploadedFile("ox.json", json.dumps(file).encode())
    return client.post(url, {"file": sent}, follow=True)


def pages_of(seat):
    pages = seat.campaign.pages.filter(owner=None if seat.is_gm else seat).order_by("pk")
    return list(pages.values_list("text", "is_diary"))


def test_only_its_writers_download_has_it_and_never_the_gms_section(table):
    table.do(table.gm, notebook.save, notebook.diary_of(table.ann), gm_text="She is right")
    own = download(table.client(table.ann), table.ox)
    assert own["diary"] == DIARY
    assert "She is right" not in str(own)
    assert "diary" not in download(table.client(table.gm), table.ox)
    table.post(table.gm, reverse("hand_over", args=[table.ox.uid]), do=f"hand:{table.ben.uid}")
    assert "diary" not in download(table.client(table.ben), table.ox)
    assert "lies" not in str(list(table.ox.versions.values("data")))


@pytest.mark.parametrize("way", ["copy", "bring"])
def test_a_copy_takes_it_to_another_campaign_once(table, way):
    there = SeatFactory(campaign=CampaignFactory(system=table.campaign.system))
    table.client(table.ann)
    seating.hold(there, table.ann.holdings.get().user)
    if way == "copy":
        url, do = reverse("copy_sheet", args=[table.ox.uid]), f"copy:{there.uid}"
    else:
        url, do = reverse("new_character", args=[there.campaign.uid]), f"bring:{table.ox.uid}"
    for number in (1, 2):
        table.post(table.ann, url, do=do)
        assert there.characters.update(name=f"Ox {number}") == number
        assert pages_of(there) == [(DIARY, True)]


def test_it_is_never_added_to_a_diary_that_others_may_read(table):
    file = download(table.client(table.ann), table.ox)
    shared = table.do(table.ben, notebook.write_diary, "Fine weather")
    table.do(table.ben, notebook.set_audience, shared, TABLE)
    for seat in (table.ben, table.ben, table.gm):
        told = words(upload(table.client(seat), table.url("upload_sheet"), file))
        assert ("diary is in the notebook, for the GMs" in told) == seat.is_gm
    assert pages_of(table.ben) == [("Fine weather", True), (DIARY, False)]
    assert pages_of(table.gm) == [(DIARY, False)]
    assert "came with" in words(table.get(table.ben, table.url("notebook")))
    assert "came with" not in words(table.get(table.ann, table.url("notebook")))


def test_a_sheet_in_no_campaign_keeps_the_longest_diary(table):
    client, longest = table.client(table.ann), "語" * limits.PAGE
    file = download(client, table.ox)
    refused = upload(client, reverse("upload_alone"), file | {"diary": f"{longest}!"})
    assert "diary:" in words(refused)
    upload(client, reverse("upload_alone"), file | {"diary": longest})
    alone = Character.objects.get(campaign=None)
    assert download(client, alone)["diary"] == longest
    assert longest in client.get(alone.get_absolute_url()).text
    table.post(table.ben, table.url("new_character"), do=f"bring:{alone.uid}")
    table.post(table.ann, table.url("new_character"), do=f"bring:{alone.uid}")
    assert pages_of(table.ben) == []
    assert pages_of(table.ann) == [(DIARY, True), (longest, False)]
