""" "Surprise me" is always legal, and destroys nothing unasked."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from characters import systems
from characters.arabian import surprise as arabian
from characters.arabian.rules import build
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import Property, Sheet
from characters.models import Character
from characters.notamber import rules as notamber_rules
from characters.notamber import surprise as notamber
from characters.pickfive import rules as pickfive_rules
from characters.pickfive import surprise as pickfive
from characters.problems import breaches
from characters.visibility import problems
from tests.factories import PCFactory
from tests.table import Table, client_for, words

SYSTEMS = ["pickfive", "notamber", "arabian"]
SEEDS = range(200)
NOTHING = json.dumps({"What a surprise replaces": "nothing"})


def test_pick_five_is_always_legal():
    unnamed = pickfive_rules.Possession(pickfive_rules.PossessionKind.ALLY, "", "Owes me")
    old = pickfive_rules.Sheet(possessions=(unnamed,), scale=pickfive_rules.Scale.ELDER)
    made = {pickfive.surprise(old, Random(seed), npc=False) for seed in SEEDS}
    assert [sheet for sheet in made if pickfive_rules.problems(sheet)] == []
    assert {sheet.possessions[0].note for sheet in made} == {"Owes me"}
    assert len({sheet.picks for sheet in made}) > 150


def test_notamber_is_always_legal_under_any_settings():
    for seed in SEEDS:
        rng = Random(seed)
        points = rng.randint(0, notamber_rules.MAX_POINTS)
        cap = rng.choice([None, notamber_rules.lowest_cap(points) + rng.randint(0, 2)])
        options = notamber_rules.Options(points, cap, bad_stuff=seed % 2 == 0)
        old = notamber_rules.Sheet(powers=("Flies",), tier=rng.choice([None, None, 0]))
        sheet = notamber.surprise(old, options, rng)
        assert (notamber_rules.problems(sheet, options), sheet.powers) == ([], ("Flies",)), seed


def edited_lists(rng):
    """As a GM might leave them: shortened, emptied, dearer, with other terms."""

    def vocation(each):
        own = tuple(rng.sample(each.specializations, rng.randint(0, 5)))
        terms = ("combat_points", "non_combat_points", "free_points", "extra_major", "extra_minor")
        numbers = {name: rng.randint(0, 3) for name in terms}
        return replace(each, specializations=own, starts_with=rng.randint(0, len(own)), **numbers)

    return replace(
        HOUSE,
        specializations={f: own[: rng.randint(0, 6)] for f, own in HOUSE.specializations.items()},
        vocations=tuple(map(vocation, rng.sample(HOUSE.vocations, rng.randint(1, 4)))),
        gear=tuple(
            replace(item, properties=(Property("Fine", rng.randint(1, 4)),))
            for item in HOUSE.gear[: rng.randint(0, 8)]
        ),
    )


def test_arabian_knights_is_always_legal_under_any_lists():
    for seed in SEEDS:
        rng = Random(seed)
        assert build.problems(arabian.surprise(Sheet(), HOUSE, rng)) == [], seed
        lists = edited_lists(rng)
        assert breaches(build.problems(arabian.surprise(Sheet(), lists, rng), lists)) == [], seed


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_tap_makes_a_named_character_who_can_play(db, system):
    table, new = Table(system), {"do": "surprise"}
    pages = [
        (table.client(table.ann), table.url("new_character")),
        (table.client(table.gm), table.url("new_character") + "?npc"),
        (client_for(), reverse("new_alone", args=[system])),
    ]
    for client, url in pages:
        review = words(client.post(url, new, follow=True))
        assert "This sheet follows every rule" in review
        assert "Good at" in review
    assert {c.name in systems.get(system).guide.names for c in Character.objects.all()} == {True}


def test_it_follows_the_campaigns_settings_and_says_when_it_cannot(db):
    table = Table("notamber")
    settings = table.campaign.notamber_settings
    settings.points, settings.capped, settings.cap = 4, True, 3
    settings.save()
    table.post(table.ann, table.url("new_character"), do="surprise", name="Zed")
    zed = Character.objects.get(name="Zed")
    assert set(systems.get("notamber").to_file(zed)["stats"].values()) == {3}
    settings.points = 5  # which only an edited archive could hold
    settings.save()
    refused = table.post(table.ben, table.url("new_character"), do="surprise")
    assert "No legal character" in words(refused)
    assert Character.objects.count() == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_asks_before_replacing_work_and_keeps_a_version_of_it(db, system):
    table = Table(system)
    pc = PCFactory(seat=table.ann, draft=True, name="Zed", concept="Mine")
    url, keys = reverse("build", args=[pc.uid, "review"]), systems.get(system).to_file
    before = keys(pc)
    assert b"Replace this build" in table.get(table.ann, url).content
    stale = table.post(table.ann, url, do="surprise", shown=NOTHING)
    assert "Nothing was done" in words(stale)
    assert keys(Character.objects.get()) == before

    assert b"Replace this build" not in table.post(table.ann, url, do="surprise").content
    assert table.post(table.ann, url, do="surprise", shown=NOTHING).status_code == 200
    pc = Character.objects.get()
    assert (pc.name, pc.concept, problems(pc)) == ("Zed", "Mine", [])
    assert keys(pc) != before
    assert before.items() <= pc.versions.earliest("pk").data.items()


def test_it_is_not_for_a_character_in_play(db):
    table = Table("pickfive")
    url = reverse("build", args=[PCFactory(seat=table.ann).uid, "review"])
    assert "Surprise me" not in words(table.get(table.gm, url))
    assert "not left to chance" in words(table.post(table.gm, url, do="surprise"))


def test_a_shortcut_to_the_review_still_offers_a_face_and_a_description(db):
    table = Table("pickfive")
    review = table.post(table.ann, table.url("new_character"), do="surprise")["HX-Redirect"]
    page = words(table.get(table.ann, review))
    assert "Choose a picture" in page
    assert "Describe them" in page
    who = table.post(table.ann, review, do="go:who")["HX-Redirect"]
    table.post(table.ann, who, description="Tall.", known_for="Losing hats")
    page = words(table.get(table.ann, review))
    assert "Known for: Losing hats Tall." in page
    assert "Describe them" not in page
