"""Sides in Pick Five and NotAmber, and publishing with a hidden NPC."""

import pytest

from resolution.models import Contest
from tests.factories import (
    BrawnNPCFactory,
    NotAmberNPCFactory,
    NotAmberPCFactory,
    PickFiveNPCFactory,
    PickFivePCFactory,
)
from tests.markup import Page
from tests.table import Table, words

WARFARE = {"ground": "Warfare"}


def tapped(table, who, terms=None, sides=None, then="", **more):
    taps = " ".join(f"+{each.uid}" for each in who)
    return table.send(table.gm, [], terms, sides, lineup=f"{taps} {then}", **more)


def outcomes():
    return {str(s.character): s.outcome for s in Contest.objects.latest("pk").sides.all()}


@pytest.fixture
def court(db):
    """On Warfare: Benedict, Corwin, Bleys, Dalt, Luke."""
    court = Table("pickfive")
    court.corwin = PickFivePCFactory(seat=court.ann, example="Corwin")
    court.fiona = PickFivePCFactory(seat=court.ben, example="Fiona")
    names = ("Luke", "Bleys", "Dalt")
    court.foes = [PickFiveNPCFactory(campaign=court.campaign, example=name) for name in names]
    court.all = [court.corwin, court.fiona, *court.foes]
    return court


def test_all_of_the_first_side_are_stressed(court):
    tapped(court, court.all, WARFARE)
    assert "<b>Corwin and Fiona</b> against" in court.get(court.gm, court.url("table")).text


def test_the_best_of_a_side_stands_for_it_and_nobody_is_ranked(court):
    assert "Corwin beats Bleys on best slot" in words(tapped(court, court.all, WARFARE, do=""))
    tapped(court, court.all, WARFARE)
    assert outcomes() == {
        "Corwin": "win",
        "Fiona": "win",
        "Luke": "loss",
        "Bleys": "loss",
        "Dalt": "loss",
    }
    told = court.history(court.ben)
    assert "Corwin and Fiona against Luke, Bleys and Dalt: Warfare" in told
    assert "1. Corwin" not in told
    assert "beats" not in told


def test_each_for_themselves_is_ranked(court):
    tapped(court, court.all, WARFARE, then="=each")
    assert "1. Corwin 2. Bleys 3. Dalt 4. Luke 5. Fiona" in court.history(court.ben)


def test_a_ruling_is_for_a_whole_side(court):
    tapped(court, [court.corwin, *court.foes], {"ground": "Logrus"})
    assert set(outcomes().values()) == {"tie"}
    assert "Corwin wins Luke, Bleys and Dalt win Stalemate" in court.page(court.gm)
    tie = court.url("tie", Contest.objects.get().uid)
    court.post(court.gm, tie, do=f"rule:{court.foes[0].uid}")
    assert outcomes() == {"Corwin": "loss", "Luke": "win", "Bleys": "win", "Dalt": "win"}


def test_sides_outlast_a_request_to_their_players(court):
    tapped(court, court.all, WARFARE, do="ask")
    contest = Contest.objects.get()
    assert "Corwin, with Fiona against Luke, Bleys and Dalt" in court.page(court.ann)
    for seat in (court.ann, court.ben):
        court.answer(seat, contest)
    form = Page(court.get(court.gm, court.url("contest", contest.uid))).forms[0]
    court.post(court.gm, form.action, form.values, do="send")
    assert outcomes()["Fiona"] == "win"


@pytest.mark.parametrize(
    ("help_given", "said", "outcome"), [(0, "5 against 6", "loss"), (2, "5 against 4", "win")]
)
def test_two_pcs_against_three_bandits(db, help_given, said, outcome):
    road = Table("notamber")
    stats = dict.fromkeys(("fire", "air", "water", "earth"), 5)
    pcs = [NotAmberPCFactory(seat=s, name=f"{s.name}a", stats=stats) for s in (road.ann, road.ben)]
    bandits = [
        NotAmberNPCFactory(campaign=road.campaign, name=f"Bandit {tier}", tier=tier)
        for tier in (1, 3, 2)
    ]
    sides = {pcs[0]: {"stats": ["fire"]}, pcs[1]: {"lower_1": help_given}}
    assert said in words(tapped(road, [*pcs, *bandits], sides=sides, do=""))
    tapped(road, [*pcs, *bandits], sides=sides)
    assert {outcomes()[str(pc)] for pc in pcs} == {outcome}
    assert outcome not in {outcomes()[str(bandit)] for bandit in bandits}
    assert "Tier" not in road.history(road.ann)


def test_a_hidden_npc_is_published_as_the_form_said(table):
    who = [table.ox, BrawnNPCFactory(campaign=table.campaign, name="Lurker", hidden=True)]
    said = words(tapped(table, who, do=""))
    assert "Players will read Lurker as “Someone unseen”" in said
    assert "Reveal and roll" in said
    assert "Reveal and" not in words(tapped(table, who, audience="gm", do=""))
    tapped(table, who)
    assert "Lurker" not in table.page(table.ann)
    tapped(table, who, do="send:reveal")
    assert "Ox against Lurker" in table.page(table.ann)


def test_reveal_and_publish_tells_its_readers_alone_and_keeps_a_false_name(table):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Spy", alias="A monk", hidden=True)
    tapped(table, [table.ox, spy], audience="chosen", readers=table.ann.uid, do="send:reveal")
    assert "Ox against A monk" in table.page(table.ann)
    assert "Spy" not in table.page(table.ann)
    assert "monk" not in table.page(table.ben)


def test_a_player_can_neither_reveal_nor_choose_sides(table):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Spy", hidden=True)
    answer = table.send(table.ann, [table.ox], lineup=f"+{spy.uid}", do="send:reveal")
    assert "Spy" not in words(answer) + table.page(table.ann)
    assert list(outcomes()) == ["Ox"]
