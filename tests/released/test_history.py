"""A log that release 0.1.0 wrote tells what stands, once it is imported or migrated.

In Arabian Knights, Samira failed at “The door”, which was overruled in the next game session. “A
slip” left the envoy Injured and was voided, and “A jab” left the guard Bruised. The envoy was
unmasked as Harun, and Zaid stopped being “The beggar” without a word. The dice were scripted, so
they do not match their seeds.
"""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.urls import reverse

from resolution.contests import rulings
from rpgtools.campaigns.acts import acting_as
from tests.released.freeze import site
from tests.resolution.archive.archives import exported, imported
from tests.table import client_for, read_by
from tests.visitor import Visitor

KEPT = Path(__file__).parent / "0.1.0" / "history"


def opened(system):
    return imported(gzip.decompress((KEPT / f"{system}.json.gz").read_bytes())).campaign


def read(campaign, name, page="history", **query):
    return read_by(campaign.seats.get(name=name), page, **query)


@pytest.fixture(params=["imported", "exported again"])
def banquet(db, request):
    campaign = opened("arabian")
    return campaign if request.param == "imported" else imported(exported(campaign)).campaign


def test_an_overruled_roll_reads_as_it_stands(banquet):
    first = banquet.sessions.get(number=1).uid
    assert "The door" in read(banquet, "Ben", outcome="success", session=first)
    assert "The door" not in read(banquet, "Ben", outcome="failure")
    assert "The door" not in read(banquet, "Ben", q="failure")
    ruled = read(banquet, "Ben", kind="ruling")
    assert "The door Success" in ruled
    assert "Set aside: Failure" in ruled
    assert "By the GM’s ruling" in ruled
    assert "Samira 1 won · 1 succeeded" in read(banquet, "Ben", "statistics", session=first)


def test_a_recap_drops_the_harm_of_attacks_voided_before_the_upgrade_or_after(banquet):
    first = banquet.sessions.get(number=1).uid
    assert "Injured" not in read(banquet, "Ben", "recap", session=first)
    assert "Guard is Bruised" in read(banquet, "Ben", "recap", session=first)
    with acting_as(banquet.seats.get(name="Gail")) as act:
        rulings.void(act, banquet.contests.get(title="A jab").entry)
    assert "Bruised" not in read(banquet, "Ben", "recap", session=first)


def test_false_names_are_linked_only_where_players_were_told(banquet):
    ben, harun = banquet.seats.get(name="Ben"), banquet.characters.get(name="Harun")
    menu = client_for(ben).get(reverse("history", args=[banquet.uid])).content.decode()
    for name in ("Harun (was The envoy)", "The beggar", "Zaid"):
        assert f">{name}</option>" in menu
    assert "A slip" in read(banquet, "Ben", character=harun.uid)


def test_a_seed_line_claims_no_more_than_is_so(banquet):
    said = read(banquet, "Ben", kind="seed")
    assert "Only a GM can check any others" in said
    assert "hash" not in said


def test_a_seed_line_without_dice_says_so(db):
    assert "The table saw no dice" in read(opened("pickfive"), "Ann", kind="seed")


def test_a_goal_reaches_only_those_it_was_written_for(db):
    castle = opened("notamber")
    assert "The wall" in read(castle, "Ann", q="tower")
    assert "Goal: “Reach the tower unseen”" in read(castle, "Gail", "recap")
    assert "tower" not in read(castle, "Ben")


def test_a_restored_backup_is_caught_up_by_the_migrations(tmp_path):
    server = site(tmp_path)
    assert server.command("restore", KEPT / "backup.zip").returncode == 0
    with closing(sqlite3.connect(server.data_dir / "rpgtools.sqlite3")) as database:
        anns = database.execute("SELECT token FROM campaigns_seat WHERE name = 'Ann' ORDER BY id")
        links = [reverse("seat_link", args=[token]) for (token,) in anns]
        (first,) = database.execute("SELECT uid FROM campaigns_gamesession ORDER BY id").fetchone()
    with server:
        banquet, castle, _ = (Visitor(server.port).follow(link) for link in links)
        successes = banquet.get(f"{banquet.table}history/?outcome=success").text
        assert "The door" in successes
        assert "Harun (was The envoy)" in successes
        assert "A jab" in banquet.get(f"{banquet.table}history/?outcome=win").text
        assert "Injured" not in banquet.get(f"{banquet.table}history/recap/?session={first}").text
        assert "Reach the tower unseen" in castle.get(f"{castle.table}history/").text
