"""A name that is in a player's log stays in their filter, spreadsheet and statistics."""

import re

import pytest

from characters import disclosure
from tests.crawl import body
from tests.factories import BrawnNPCFactory
from tests.table import words


@pytest.fixture
def luke(table, dice):
    """He has lost to Ox, under the name Rinaldo."""
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    dice([6], [1])
    table.contest(table.gm, [table.ox, luke], title="The duel")
    return luke


def menu(table):
    page = table.get(table.ann, table.url("history")).content.decode()
    options = re.search(r'name="character".*?</select>', page, re.S)[0]
    return {name: uid for uid, name in re.findall(r'value="(\w+)"[^>]*>([^<]+)', options)}


def unmask(table, npc):
    with table.changing(npc) as act:
        disclosure.unmask(act, npc)


def rename(table, npc, alias):
    with table.changing(npc):
        disclosure.set_alias(npc, alias)


def test_an_unmasking_joins_the_two_names(table, luke):
    bookmarked = luke.alias_uid
    unmask(table, luke)
    assert list(menu(table)) == ["Ox", "Wren", "Luke (was Rinaldo)"]
    assert "The duel" in table.history(table.ann, character=luke.uid, outcome="loss")
    assert "The duel" in table.history(table.ann, character=bookmarked)
    assert "Ox; Luke (was Rinaldo)" in body(table.get(table.ann, table.url("history_csv")))
    assert "Luke (was Rinaldo) 1 lost" in words(table.get(table.ann, table.url("statistics")))


def test_a_false_name_that_is_dropped_in_silence_stays_someone_else(table, luke):
    rename(table, luke, "")
    assert list(menu(table)) == ["Ox", "Wren", "Luke", "Rinaldo"]
    assert "The duel" in table.history(table.ann, character=menu(table)["Rinaldo"])
    assert "The duel" not in table.history(table.ann, character=luke.uid)
    assert "Rinaldo 1 lost" in words(table.get(table.ann, table.url("statistics")))


def test_an_unmasking_tells_only_of_the_latest_false_name(table, luke):
    rename(table, luke, "The pedlar")
    table.contest(table.gm, [luke])
    unmask(table, luke)
    assert list(menu(table)) == ["Ox", "Wren", "Luke (was The pedlar)", "Rinaldo"]


def test_a_new_disguise_is_not_linked_to_the_unmasked(table, luke):
    unmask(table, luke)
    rename(table, luke, "The pedlar")
    assert list(menu(table)) == ["Ox", "Wren", "Luke (was Rinaldo)", "The pedlar"]


def test_nothing_done_to_someone_hidden_again_changes_the_menu(table, luke):
    before = menu(table)
    with table.changing(luke):
        disclosure.hide(luke)
    assert menu(table) == before
    rename(table, luke, "The pedlar")
    unmask(table, luke)
    assert menu(table) == before


def test_a_name_that_never_reached_the_log_is_forgotten(table, luke):
    rename(table, luke, "A slip of the pen")
    rename(table, luke, "The pedlar")
    assert list(menu(table)) == ["Ox", "Wren", "Rinaldo", "The pedlar"]


def test_a_name_that_someone_else_has_taken_since_is_told_apart(table, luke):
    rename(table, luke, "")
    BrawnNPCFactory(campaign=table.campaign, name="Rinaldo")
    assert list(menu(table)) == ["Ox", "Wren", "Luke", "Rinaldo", "Rinaldo (earlier)"]
