"""Our rulings on partly written NPCs, on help against an opponent, and on numbers below 0."""

import gzip
import json
from importlib import import_module

from django.apps import apps
from django.urls import reverse

from characters.files import sheet_file
from characters.notamber.models import Build
from characters.notamber.rules import Sheet
from characters.notamber.store import sheet_of
from resolution.notamber import rules
from resolution.notamber.rules import Approach, Term
from resolution.notamber.spec import Terms
from tests.factories import NotAmberNPCFactory
from tests.resolution.archive.archives import imported
from tests.resolution.archive.freeze import KEPT
from tests.table import words


def bandit(castle, **keys):
    return NotAmberNPCFactory(campaign=castle.campaign, name="Robber", tier=3, **keys)


def previewed(castle, npc, **tamsins):
    sides = {castle.tamsin: {"stats": "water", **tamsins}}
    return words(castle.send(castle.gm, [castle.tamsin, npc], {}, sides, do=""))


def test_writing_a_descriptor_weakens_nobody_until_they_are_marked_fleshed_out(castle):
    npc = bandit(castle)
    step = reverse("build", args=[npc.uid, "descriptors"])
    assert "1 of 3, worth 6" in words(castle.post(castle.gm, step, descriptor_1="Bandit"))
    assert "Tier 3 at their job = 6" in previewed(castle, npc)
    assert "1 of 3, worth 3" in words(castle.post(castle.gm, step, fleshed_out="on"))
    npc.refresh_from_db()
    assert rules.number(sheet_of(npc), Approach(descriptors=("Bandit",))).total == 3


def test_a_partly_written_npc_stays_so_through_a_file(castle):
    file = sheet_file.dump(bandit(castle, descriptors=["Bandit"], fleshed_out=False))
    assert file["fleshed_out"] is False


def test_a_file_or_a_sheet_that_does_not_say_counts_only_what_is_written(castle):
    assert sheet_of(bandit(castle, descriptors=["Bandit"])).best == 3
    assert Sheet(descriptors=("Bandit",), tier=3).best == 3


def test_the_migration_marks_just_the_npcs_who_had_descriptors(castle):
    named, _ = bandit(castle, descriptors=["Bandit"]), bandit(castle, powers=["Flight"])
    Build.objects.update(fleshed_out=False)
    import_module("characters.notamber.migrations.0002_fleshed_out").keep_numbers(apps, None)
    assert Build.objects.get(fleshed_out=True).character == named


def test_npcs_in_a_released_archive_keep_their_numbers(db):
    archive = json.loads(gzip.decompress((KEPT / "version-1/notamber.json.gz").read_bytes()))
    sheets = map(sheet_of, imported(archive).campaign.characters.filter(is_npc=True))
    kinds = {(bool(sheet.descriptors), sheet.counts_by_tier) for sheet in sheets}
    assert kinds == {(True, False), (False, True)}


def test_no_verdict_is_previewed_while_nothing_is_ticked_for_a_side(castle):
    assert "Tap what applies" not in previewed(castle, bandit(castle))
    said = previewed(castle, bandit(castle, descriptors=["Bandit"]))
    assert "Tap what applies to Robber (2)." in said
    assert "Publish anyway" in said
    assert "against 0" not in said
    assert "Preview" not in said


def test_an_adjustment_is_enough_for_a_verdict(castle):
    said = previewed(castle, bandit(castle), stats=[], adjust_1=2)
    assert "Robber wins 2 against 6" in said


def test_the_gm_may_publish_with_nothing_ticked(castle):
    castle.send(castle.gm, [castle.tamsin, bandit(castle)], {}, {})
    assert "Robber wins" in castle.page(castle.gm)


def test_help_lowers_the_opponent_and_adds_nothing_to_the_helped(castle):
    said = previewed(castle, bandit(castle), lower_1=2, lower_1_why="Odo’s lantern")
    assert "Tier 3 at their job 6 − Odo’s lantern 2 = 4" in said
    assert "5 against 4" in said
    assert "Tamsin wins" in said


def test_help_that_the_gm_gave_in_a_request_outlasts_the_answer_and_stays_unseen(castle):
    helped = {castle.tamsin: Approach(easings=(Term("A trap", 2),))}
    [request] = castle.ask([castle.tamsin, bandit(castle)], Terms(), helped)
    castle.send(castle.ann, sides={castle.tamsin: {"stats": "water"}}, pending=request)
    castle.settle(request)
    assert "− A trap 2 = 4" in castle.history(castle.gm)
    assert "A trap" not in castle.history(castle.ann)


def test_a_player_gives_themselves_no_help(castle):
    sides = {castle.tamsin: {"stats": "water", "lower_1": 9}}
    castle.send(castle.ann, [castle.tamsin, bandit(castle)], {}, sides)
    contest = castle.settle(castle.campaign.contests.get())
    assert [side.outcome for side in contest.sides.all()] == ["loss", "win"]


def test_no_difficulty_goes_below_zero(castle):
    contest = castle.attempt(Approach(), Terms(easings=(Term("A ladder", 5),)))
    assert contest.sides.get().outcome == "tie"
    assert "Difficulty 3 − A ladder 5 = −2, which counts as 0" in castle.history(castle.gm)


def test_no_characters_number_goes_below_zero(castle):
    npc = bandit(castle)
    sides = {castle.tamsin: Approach(adjustments=(Term("Bound", -1),), easings=(Term("Net", 9),))}
    contest = castle.contest(castle.gm, [castle.tamsin, npc], sides=sides)
    assert [side.outcome for side in contest.sides.all()] == ["tie", "tie"]
