"""Contests that were waiting when release 0.1.0 stored them settle as they were meant."""

import gzip
from pathlib import Path

import pytest
from django.urls import reverse

from tests.markup import Page
from tests.resolution.archive.archives import imported
from tests.table import client_for, read_by, words

KEPT = Path(__file__).parent / "0.1.0" / "waiting"


def opened(system):
    return imported(gzip.decompress((KEPT / f"{system}.json.gz").read_bytes())).campaign


def send(campaign, name, title):
    """This person opens the form of the contest with this title, and presses its main button."""
    client = client_for(campaign.seats.get(name=name))
    url = reverse("contest", args=[campaign.uid, campaign.contests.get(title=title).uid])
    return client.post(url, Page(client.get(url)).forms[0].values | {"do": "send"})


def history(campaign):
    return read_by(campaign.seats.get(name="Gail"), "history")


@pytest.mark.parametrize(
    ("system", "title", "senders", "expected"),
    [
        ("pickfive", "Attempt", ["Gail"], "Corwin against Dalt: Strength + Endurance"),
        ("pickfive", "Request", ["Ben", "Gail"], "Bleys against Dalt: Magic against Warband"),
        ("notamber", "Request", ["Ben", "Gail"], "Earth ♣ 9 − Circumstances 1 = 8"),
        ("notamber", "Request", ["Gail"], "Difficulty 11 − A rope 2 = 9"),
        ("notamber", "Opposed request", ["Ann", "Gail"], "Tier 3 with 1 of 3 applying = 3"),
        ("notamber", "Attempt", ["Ben", "Gail"], "Water ♥ 5 (lowest, with Fire ♠) + Cat burglar 3"),
        ("arabian", "Request", ["Ben"], "Awareness 3 + Circumstance 2 = 5 dice"),
        ("arabian", "Request", ["Ben"], "Against Hard 3."),
        ("arabian", "Treatment", ["Ben"], "Nasrin treats The envoy, who is Bruised"),
        ("arabian", "Opposed request", ["Ben"], "Fight (otherwise) 3 − Bruised 2 = 1 die"),
        ("arabian", "Attempt", ["Gail"], "Knife 1 + Poisoned 1 + Strike from the dark 2 = 8 dice"),
    ],
)
def test_it_settles(db, system, title, senders, expected):
    campaign = opened(system)
    for name in senders:
        send(campaign, name, title)
    assert expected in history(campaign)


def test_a_request_whose_target_was_renamed_goes_to_the_gm(db):
    campaign = opened("arabian")
    send(campaign, "Ben", "Renamed")
    assert "Choose a target" in words(send(campaign, "Gail", "Renamed"))


def test_same_again_repeats_it_for_the_same_readers(db):
    campaign = opened("notamber")
    ann = campaign.seats.get(name="Ann")
    client_for(ann).post(
        reverse("contest", args=[campaign.uid]), {"do": "again", "audience": "table"}
    )
    first, again = ann.contests.order_by("pk")
    assert [str(side.character) for side in again.sides.all()] == ["Tamsin", "Odo"]
    assert again.sides.first().choices["value"]["descriptors"] == ["Cat burglar"]
    assert {each.seat for each in again.readers.all()} == {r.seat for r in first.readers.all()}


def test_a_snapshot_that_makes_no_sense_is_refused_in_words(db):
    campaign = opened("arabian")
    campaign.contests.filter(title="Attempt").update(terms={"function": ["juggling"]})
    url = reverse("contest", args=[campaign.uid, campaign.contests.get(title="Attempt").uid])
    assert "can't be read" in words(client_for(campaign.seats.get(name="Gail")).get(url))


def test_a_request_whose_character_was_deleted_can_be_dropped(db):
    campaign = opened("notamber")
    request = campaign.contests.get(title="Request")
    request.sides.all().delete()
    url = reverse("contest", args=[campaign.uid, request.uid])
    assert "Drop it" in words(client_for(campaign.seats.get(name="Gail")).get(url))
