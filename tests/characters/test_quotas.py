"""Anyone may keep sheets outside a campaign, so the host decides how many."""

import json

import pytest
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from characters import versions
from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns.models import User
from rpgtools.web import throttles
from tests.factories import LoneCharacterFactory, SeatFactory
from tests.table import client_for, words

pytestmark = pytest.mark.django_db


def build(browser):
    return browser.post(reverse("new_alone", args=["brawn"]), {"name": "Ox", "do": "blank"})


def upload(browser):
    sheet = json.dumps({"format": "rpgtools-sheet", "system": "brawn", "name": "Ox"}).encode()
    return browser.post(reverse("upload_alone"), {"file": SimpleUploadedFile("a.json", sheet)})


@pytest.mark.parametrize("make", [build, upload])
def test_a_guest_keeps_so_many_sheets(settings, make):
    settings.GUEST_SHEETS, guest = 2, Client()
    assert [make(guest).status_code for _ in range(2)] == [302, 302]
    assert "This site keeps 2 sheets for someone who is in no campaign" in words(make(guest))
    assert Character.objects.count() == 2


@pytest.mark.parametrize("make", [build, upload])
def test_clearing_cookies_does_not_get_round_the_sites_total(settings, make):
    settings.GUEST_SHEETS_TOTAL = 2
    answers = [make(Client()) for _ in range(3)]
    assert "no room for more sheets" in words(answers[2])
    assert Character.objects.count() == 2
    assert User.objects.count() == 2


def test_someone_with_a_seat_is_neither_held_to_the_quotas_nor_counted(settings):
    settings.GUEST_SHEETS = settings.GUEST_SHEETS_TOTAL = 1
    player = client_for(SeatFactory())
    assert [build(player).status_code for _ in range(2)] == [302, 302]
    assert build(Client()).status_code == 302


def test_one_address_makes_only_so_many_at_a_time(settings):
    settings.THROTTLE_SCALE = 1
    caches["throttles"].clear()
    throttles.SHEETS.spend("127.0.0.1", throttles.SHEETS.most - 1)
    assert [build(Client()).status_code for _ in range(2)] == [302, 429]
    caches["throttles"].clear()


def test_a_lone_sheets_history_stops_growing_and_still_ends_with_the_sheet(monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_ALONE", 850)
    character = LoneCharacterFactory()
    for number in range(10):
        character.concept = str(number) * 200
        versions.record(character, "Ann", f"Change {number}")
    summaries = [version.summary for version in character.versions.order_by("pk")]
    assert summaries == ["Created", "Change 0", "Change 1", "Later changes"]
    assert character.versions.latest("pk").data["concept"] == "9" * 200
