"""A newcomer is told what everything means, where they choose it."""

import pytest
from django.urls import reverse

from characters import systems
from characters.arabian import guide as arabian
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import Function
from characters.notamber import guide as notamber
from characters.notamber.rules import Stat
from characters.pickfive import guide as pickfive
from characters.pickfive.rules import ATTRIBUTES, POWERS, SUGGESTED_HOLDINGS, PossessionKind
from rpgtools.web import additions
from tests.factories import PCFactory
from tests.table import Table, client_for, words

SYSTEMS = ["pickfive", "notamber", "arabian"]
pytestmark = pytest.mark.django_db


def step(table, character, key):
    return table.get(table.ann, reverse("build", args=[character.uid, key]))


def draft(system, **keys):
    table = Table(system)
    return table, PCFactory(seat=table.ann, draft=True, **keys)


def test_every_pick_and_kind_of_possession_is_explained():
    table, pc = draft("pickfive")
    page = words(step(table, pc, "picks"))
    for pick in (*ATTRIBUTES, *POWERS, *SUGGESTED_HOLDINGS):
        assert f"{pick} {pickfive.MEANINGS[pick.name]}" in page
    page = words(step(table, pc, "possessions"))
    for kind in PossessionKind:
        assert f"{kind.capitalize()} {pickfive.POSSESSION_MEANINGS[kind]}" in page


def test_every_stat_is_explained():
    page = words(step(*draft("notamber"), "stats"))
    for stat in Stat:
        assert notamber.MEANINGS[stat].startswith(stat.covers)
        assert notamber.MEANINGS[stat] in page


def test_every_function_vocation_and_house_specialization_is_explained():
    table, pc = draft("arabian")
    functions, page = (words(step(table, pc, key)) for key in ("functions", "specializations"))
    for function in Function:
        assert f"{function.label} {arabian.FUNCTIONS[function]}" in functions
    for vocation in HOUSE.vocations:
        url = reverse("build", args=[pc.uid, "vocation"])
        chosen = words(table.post(table.ann, url, vocation=vocation.name))
        assert f"{vocation.name} {arabian.VOCATIONS[vocation.name]}" in chosen
        page += chosen
    assert set(arabian.SPECIALIZATIONS) == set(HOUSE.all_specializations)
    for name, meaning in arabian.SPECIALIZATIONS.items():
        assert meaning
        assert f"{name} {meaning}" in page


@pytest.mark.parametrize(
    ("system", "key"),
    [
        *((system, "who") for system in SYSTEMS),
        *(("notamber", key) for key in ("descriptors", "powers")),
        *(("arabian", key) for key in ("specializations", "advantages", "gear")),
    ],
)
def test_free_text_has_examples_that_fill_fields_of_that_step(system, key):
    page = step(*draft(system), key).content.decode()
    groups = [part.partition('"')[0] for part in page.split('data-fills="')[1:]]
    assert groups
    assert all(f' id="{each}"' in page for group in groups for each in group.split())


@pytest.mark.parametrize("system", SYSTEMS)
def test_building_starts_with_the_world_and_who_they_are(system):
    table, world = Table(system), systems.get(system).guide.world
    assert len(world) > 100
    started = table.post(table.ann, table.url("new_character"), name="Zed", do="blank")
    assert started["HX-Redirect"].endswith("/build/who/")
    assert world in words(table.get(table.ann, started["HX-Redirect"]))
    for page in (table.campaign.invitation_path, reverse("new_alone", args=[system])):
        assert world in words(client_for().get(page))


def test_the_invitation_has_a_place_for_the_premise(table, monkeypatch):
    monkeypatch.setitem(additions._templates, "invitation_premise", ["characters/brawn/print.html"])
    assert "Brawn: ____" in words(client_for().get(table.campaign.invitation_path))
