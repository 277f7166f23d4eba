"""Those who share a name are told apart, and no number betrays a hidden one."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from hypothesis import given
from hypothesis import strategies as st

from characters import disclosure
from characters.editing import changing
from characters.models import Character
from characters.namesakes import Names, give_numbers, label
from characters.visibility import Cast
from resolution.contests import rulings
from resolution.history.names import known_characters
from rpgtools import limits
from rpgtools.campaigns.acts import acting_as
from rpgtools.text import isolated, listed
from tests.factories import BrawnNPCFactory, BrawnPCFactory
from tests.resolution.archive.archives import exported, imported
from tests.table import words


def npc(table, name="Sentry", **more):
    return BrawnNPCFactory(campaign=table.campaign, name=name, **more)


def npcs_known_to(seat):
    return [each.name for each in Cast(seat).npcs]


def npcs_in_the_order_made(gm):
    names = {each.uid: each.name for each in Cast(gm).npcs}
    return [names[each.uid] for each in Character.objects.order_by("pk") if each.uid in names]


def test_two_sentries_are_two_names_on_buttons_and_in_the_log(table):
    sentries = [npc(table), npc(table)]
    contest = table.contest(table.gm, sentries)
    assert "Sentry against Sentry (2)" in table.page(table.ann)
    assert [text for _, text in rulings.choices_for(contest)][:2] == [
        "Sentry wins",
        "Sentry (2) wins",
    ]
    assert [each.name for each in sentries] == ["Sentry", "Sentry"]


def test_the_unseen_are_numbered_within_one_contest_only(table):
    first, second = npc(table, "Spy", hidden=True), npc(table, "Thief", hidden=True)
    contest = table.contest(table.gm, [second, first])
    with acting_as(table.gm) as act:
        rulings.rule_on(act, contest, first.uid)
    table.contest(table.gm, [table.ox, first])
    page = table.page(table.ann)
    assert "Someone unseen against Someone unseen (2)" in page
    assert "Someone unseen (2) wins" in page
    assert "Ox against Someone unseen" in page
    assert "Ox against Someone unseen (2)" not in page


@pytest.mark.parametrize("secret", [{"hidden": True}, {"alias": "A beggar"}])
def test_a_secret_namesake_leaves_no_gap_in_what_players_read(table, secret):
    npc(table, **secret)
    npc(table)
    assert "Sentry" in npcs_known_to(table.ann)
    assert npcs_in_the_order_made(table.gm) == ["Sentry (2)", "Sentry"]


def test_a_player_who_takes_a_hidden_npcs_name_learns_nothing(table):
    npc(table, hidden=True)
    assert str(BrawnPCFactory(seat=table.ann, name="Sentry")) == "Sentry"


def test_whoever_is_revealed_takes_the_next_number_that_players_expect(table):
    *_, last = npc(table), npc(table, hidden=True), npc(table, hidden=True)
    with acting_as(table.gm) as act, changing(act, last):
        disclosure.reveal(act, last)
    assert "Sentry (2) appears." in table.page(table.ann)
    assert npcs_in_the_order_made(table.gm) == ["Sentry", "Sentry (3)", "Sentry (2)"]


def test_a_false_name_is_numbered_like_a_true_one(table):
    npc(table)
    spy = npc(table, "Ox", alias="sentry")
    assert npcs_known_to(table.ann) == ["Sentry", "sentry (2)"]
    with acting_as(table.gm) as act, changing(act, spy):
        disclosure.unmask(act, spy)
    assert "sentry (2) is really Ox (2)." in table.page(table.ann)


def test_a_number_stays_when_another_is_renamed_and_goes_with_its_own_name(table):
    first, second = npc(table), npc(table)
    first.name = "Captain"
    first.save()
    second.save()
    assert npcs_in_the_order_made(table.gm) == ["Captain", "Sentry (2)"]
    second.name = "Cook"
    second.save(update_fields=["name"])
    assert npcs_in_the_order_made(table.gm) == ["Captain", "Cook"]


def test_a_label_fits_where_a_name_does():
    assert len(label("س" * limits.NAME, 500)) == limits.NAME


SOME_NAMES = st.sampled_from(["Sentry", "sentry", "Sentry (2)", "Ox"])
CASTS = st.lists(st.builds(Names, SOME_NAMES, SOME_NAMES | st.just(""), st.booleans()), max_size=8)


def as_players_read(cast):
    return [
        label(each.alias, each.alias_number) if each.alias else label(each.name, each.name_number)
        for each in cast
        if not each.hidden
    ]


@given(CASTS)
def test_any_cast_is_told_apart_as_if_it_had_no_secrets(cast):
    without_secrets = [
        Names(each.alias or each.name, "", False) for each in cast if not each.hidden
    ]
    give_numbers(cast)
    give_numbers(without_secrets)
    assert as_players_read(cast) == as_players_read(without_secrets)
    assert len({label(each.name, each.name_number).lower() for each in cast}) == len(cast)
    assert len(set(as_players_read(cast))) == len(without_secrets)


def test_namesakes_from_an_earlier_release_are_told_apart(table):
    npc(table, hidden=True), npc(table), npc(table)
    Character.objects.update(name_number=1)
    copy = imported(json.loads(exported(table.campaign)))
    assert npcs_in_the_order_made(copy) == ["Sentry (3)", "Sentry", "Sentry (2)"]
    import_module("characters.migrations.0003_namesakes").number_namesakes(apps, None)
    assert npcs_in_the_order_made(table.gm) == ["Sentry (3)", "Sentry", "Sentry (2)"]


def test_names_sort_as_people_expect(table):
    names = ["D’Arcy", "Dave", "Émile", "Guard 2", "guard 10", "Øystein", "Zane", "سلمى", "طارق"]
    for name in reversed(names):
        npc(table, name)
    assert npcs_known_to(table.ann) == list(map(isolated, names))
    assert [each.name for each in known_characters(table.gm)][2:] == list(map(isolated, names))


def test_only_a_right_to_left_name_is_isolated_and_only_once():
    assert listed(["سلمى", isolated("טל"), "Émile"]) == "\u2068سلمى\u2069, \u2068טל\u2069 and Émile"
    assert isolated("a\u2069\u202eb") == "\u2068a\u202eb\u2069"


def test_the_isolating_marks_hinder_no_search_and_reach_no_spreadsheet(table):
    table.contest(table.gm, [npc(table, "سلمى"), table.ox])
    found = table.get(table.ann, table.url("history"), q='"سلمى against ox"')
    assert "\u2068سلمى\u2069 against Ox" in words(found)
    csv = table.get(table.ann, table.url("history_csv"))
    assert "سلمى against Ox" in b"".join(csv).decode()
