from dataclasses import replace

import pytest

from characters.arabian.forms.fields import short_id
from characters.arabian.rules import ledger
from characters.arabian.rules.sheet import Function, Pools, Property, Specialization
from characters.models import Character
from tests.characters.arabian.sheets import ASSASSIN, faults, having_bought, rise, skill
from tests.factories import ArabianPCFactory
from tests.table import words


def test_five_saved_steps_make_a_legal_character(game):
    idris = game.draft()
    game.step(idris, "functions", **{f.value: str(n) for f, n in ASSASSIN.functions.items()})
    chosen = {f.value: [s.name for s in ASSASSIN.specializations_of(f)] for f in Function}
    assert "Fight: 2 of 3" in words(game.step(idris, "specializations", fight=["Knives", "Bows"]))
    game.step(idris, "specializations", **chosen)
    game.step(idris, "vocation", vocation="Assassin")
    game.step(idris, "vocation", specializations=["Poisons", "Disguise"])
    game.step(idris, "advantages", name1="Soundless step", name2="Strike from the dark")
    for name in ("Knife", "Bow", "Lockpicks"):
        response = game.step(idris, "gear", f"add:{name}")
    assert "5 of 5 points" in words(response)
    built = game.sheet(idris)
    assert set(built.specializations) == set(ASSASSIN.specializations)
    assert replace(built, specializations=ASSASSIN.specializations) == ASSASSIN
    game.step(idris, "review", "finish")
    assert Character.objects.get(pk=idris.pk).stage == "submitted"


def test_an_array_fills_in_around_the_ranks_already_given(game):
    idris = game.draft()
    assert "Specialist array" in words(game.step(idris, "functions", "array:Specialist", fight="3"))
    assert game.sheet(idris).rank(Function.FIGHT) == 3


def test_changing_an_earlier_step_shows_what_it_breaks_and_discards_nothing(game):
    idris = game.draft(ASSASSIN)
    page = words(game.step(idris, "functions", "array:Generalist"))
    assert "Fight starts at rank 2, so it takes 2 Specializations; remove 1." in page
    page = words(game.step(idris, "vocation", vocation="Prophet"))
    assert "Poisons is not on the list" in page
    assert "Prophet: 0 of 2, and 2 to untick" in page
    sheet = game.sheet(idris)
    assert (sheet.specializations, sheet.gear) == (ASSASSIN.specializations, ASSASSIN.gear)
    assert game.step(idris, "review", "finish").status_code == 409


def test_two_tabs_keep_both_choices_and_cannot_slip_past_a_limit(game):
    idris = game.draft(ASSASSIN)
    url = game.at("build", idris, "specializations")
    first, second = game.form(game.ben, url), game.form(game.ben, url)
    game.fill(game.ben, url, form=first, academics=["Law"])
    page = words(game.fill(game.ben, url, form=second, academics=["History"]))
    assert "Academics: 2 of 1" in page
    assert "remove 1" in page


@pytest.mark.parametrize(
    ("name", "under", "error"),
    [
        ("", "fight", "Name the Specialization"),
        ("Whips", "", "Choose the Function"),
        ("knives", "fight", "Knives is on the sheet already"),
        ("law", "fight", "Law is a Specialization of Academics"),
        ("W" * 61, "fight", "60 characters at most"),
    ],
)
def test_a_bad_invention_is_named_and_kept_in_its_field(game, name, under, error):
    idris = game.draft(ASSASSIN)
    response = game.step(idris, "specializations", "invent", invented=name, under=under)
    assert response.status_code == 422
    assert error in words(response)
    assert f'value="{name}"' in response.content.decode()
    assert game.sheet(idris) == ASSASSIN


def test_an_invention_is_saved_as_text_and_flagged(game):
    idris = game.draft(ASSASSIN)
    name = "<b>سوط</b>"
    response = game.step(idris, "specializations", "invent", invented=name, under="fight")
    assert f"{name} is invented" in words(response)
    assert name not in response.content.decode()
    assert Specialization(name, Function.FIGHT) in game.sheet(idris).specializations


def test_two_major_advantages_are_saved_as_a_draft_with_the_rule(game):
    idris = game.draft(ASSASSIN)
    assert "1 Major and 1 Minor" in words(game.step(idris, "advantages", scale2="major"))
    assert "needs a name" in words(game.step(idris, "advantages", scale2="minor", name1=""))


def test_gear_is_designed_ranked_relinked_and_removed(game):
    idris = game.draft(replace(ASSASSIN, gear=()))
    design = {"name": "Whip", "properties": "Long 2, Loud", "combat": "on", "link": "Swords"}
    assert "without Swords: one property only" in words(
        game.step(idris, "gear", "design", **design)
    )
    key = short_id("Whip")
    edits = {f"rank-{short_id('Whip', 'Long')}": 4, f"rank-{short_id('Whip', 'Loud')}": 0}
    edits |= {f"link-{key}": "Parry", f"more-{key}": "Barbed"}
    page = words(game.step(idris, "gear", f"property:{key}", **edits))
    assert "trained in Parry" in page
    assert "drop 1 point." in page
    assert game.sheet(idris).gear[0].properties == (Property("Long", 4), Property("Barbed"))
    game.step(idris, "gear", f"remove:{key}")
    assert game.sheet(idris).gear == ()


@pytest.mark.parametrize(
    ("do", "values", "error"),
    [
        ("design", {"name": "Whip", "properties": " , "}, "at least one property"),
        ("design", {"properties": "Long"}, "Name the item"),
        ("design", {"name": "Whip", "properties": "Long 99"}, "A rank is 1 to 20"),
        ("design", {"name": "Whip", "properties": "Long, long"}, "given twice"),
        ("", {f"rank-{short_id('Knife', 'Concealed')}": "many"}, "whole number from 0 to 20"),
    ],
)
def test_bad_gear_gets_a_field_error(game, do, values, error):
    idris = game.draft(ASSASSIN)
    response = game.step(idris, "gear", do, **values)
    assert response.status_code == 422
    assert error in words(response)
    assert game.sheet(idris) == ASSASSIN


def test_rebuilding_keeps_what_experience_bought(game):
    idris = game.draft(having_bought(rise("academics"), skill("Law")))
    assert "Academics: 1 of 1" in words(game.step(idris, "specializations", academics=["History"]))
    sheet = game.sheet(idris)
    assert [each.name for each in sheet.specializations_of(Function.ACADEMICS)] == [
        "History",
        "Law",
    ]
    assert (ledger.starting(sheet).rank(Function.ACADEMICS), faults(sheet)) == (1, [])


def test_a_quick_npc_has_two_pools_that_can_change_or_give_way_to_a_sheet(game):
    quick = {"quick-name": "Envoy", "quick-grade": "elite"}
    game.post(game.gm, game.url("quick_npc"), quick, do="add")
    envoy = Character.objects.get(name="Envoy")
    assert "Elite · pools 7 / 4" in words(game.get(game.gm, game.url("cast")))
    assert "1 to 30" in words(game.step(envoy, "pools", job="1000000"))
    game.step(envoy, "pools", job=9)
    assert game.sheet(envoy).pools == Pools(9, 4)
    game.step(envoy, "pools", "full")
    assert "0 of 6 ranked" in game.says(game.gm, "build", envoy, "functions")


def test_a_player_cannot_trade_a_sheet_for_two_pools(game):
    idris = ArabianPCFactory(
        seat=game.ben, blank=True, draft=True, pools={"job": 30, "otherwise": 30}
    )
    game.step(idris, "functions", "quick")
    assert game.sheet(idris).pools is None


def test_a_character_without_a_campaign_is_built_on_the_house_lists(db, client):
    review = client.post("/build/arabian/", {"do": "ready:Nasrin of the Well"}, follow=True)
    assert "follows every rule" in words(review)
    nasrin = Character.objects.get()
    client.post(f"/sheet/{nasrin.uid}/conditions/", {"do": "mark:sick"})
    assert "Sick −2 Constitution and Awareness" in words(client.get(nasrin.get_absolute_url()))


@pytest.mark.parametrize(
    ("gear", "counter"),
    [
        (["Knife", "Bow", "Scimitar"], "6 of 4 points for combat gear, 2 over"),
        (["Knife", "Bow", "Spear"], "5 of 4 points for combat gear, 1 over"),
        (
            ["Physician's Kit", "Lockpicks", "Court Robes"],
            "4 of 3 points for non-combat gear, 1 over",
        ),
        (["Knife", "Bow", "Lockpicks", "Spear"], "6 of 5 points, 1 over"),
    ],
)
def test_the_gear_counter_adds_up(game, gear, counter):
    idris = game.draft()
    game.step(idris, "vocation", vocation="Assassin")
    *_, last = (game.step(idris, "gear", f"add:{name}") for name in gear)
    assert counter in words(last)
