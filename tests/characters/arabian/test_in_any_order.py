"""Experience, restoring, rebuilding and renaming, one after another."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.arabian import in_play
from characters.arabian.rules import gear
from characters.arabian.rules.house import GEAR
from characters.arabian.rules.ledger import rebuilt, starting
from characters.arabian.rules.relisting import renames_between
from characters.arabian.rules.restoring import restored
from characters.arabian.rules.sheet import Condition, Function
from tests.characters.arabian.sheets import ASSASSIN, assassin, faults, having_bought, rise, skill
from tests.characters.arabian.test_lists_pages import edit, problems
from tests.factories import ArabianPCFactory
from tests.table import words


def play(game, verb, *arguments, character=None):
    character = character or game.samira
    with game.changing(character, verb.__name__) as act:
        verb(act, character, *arguments)


def restore_the_first(game):
    first = game.samira.versions.earliest("pk")
    said = game.says(game.gm, "restore_preview", None, first.uid)
    assert game.post(game.gm, game.at("versions"), do=f"restore:{first.uid}").status_code == 200
    return said


def test_restoring_keeps_later_awards_purchases_refunds_gifts_and_conditions(game):
    game.fill(game.gm, game.at("build", None, "advantages"), name1="A slip")
    play(game, in_play.award, 40)
    play(game, in_play.buy, rise("fight"))
    play(game, in_play.buy, skill("Knives"))
    play(game, in_play.undo, 2)
    play(game, in_play.give, GEAR[1])
    play(game, in_play.mark, Condition.TIRED)
    before = game.sheet()
    changes = "Advantage “A slip” removed: Major Passive Advantage “Soundless step” added: Major"
    assert f"as they are. {changes} Passive Restore" in restore_the_first(game)
    assert game.sheet() == replace(before, advantages=ASSASSIN.advantages)
    history = game.says(game.ann, "versions")
    assert "Fight: 3 → 4" in history
    assert "Purchase on line 2 added: −20 experience, Fight to rank 4" in history


def test_a_deleted_item_comes_back_with_its_properties_in_order(game):
    before = game.sheet()
    # PostgreSQL's jsonb would put the shorter name first.
    item = next(i for i in before.gear if len(i.properties[0].name) > len(i.properties[-1].name))
    play(game, in_play.take, item.name)
    restore_the_first(game)
    assert game.sheet() == before


def test_a_purchase_that_was_refunded_since_does_not_come_back():
    assert restored(ASSASSIN, having_bought(rise("fight"))) == ASSASSIN


def test_a_gift_keeps_its_name_beside_a_restored_item():
    sheet = restored(gear.give(gear.take(ASSASSIN, "Bow"), GEAR[2]), ASSASSIN)
    bows = {item.name: item.given for item in sheet.gear if item.link == "Bows"}
    assert bows == {"Bow": True, "Bow (2)": False}


def test_a_reopened_sheet_cannot_move_a_starting_rank_under_cheap_purchases(game):
    nasrin = ArabianPCFactory(seat=game.ben, example="Nasrin of the Well")
    play(game, in_play.award, 25, character=nasrin)
    for _ in range(2):
        play(game, in_play.buy, rise("fight"), character=nasrin)
    game.post(game.gm, game.at("reopen_sheet", nasrin))
    game.step(nasrin, "functions", fight=3, awareness=1)
    page = words(
        game.step(
            nasrin, "specializations", fight=["Spears", "Bows", "Parry"], awareness=["Insight"]
        )
    )
    assert "paid for “Fight to rank 2”, which this starting build turns into rank 4" in page
    assert "An illegal sheet stays a draft" in words(
        game.post(game.ben, game.at("submit_sheet", nasrin))
    )
    for line in (2, 1):
        play(game, in_play.undo, line, character=nasrin)
    sheet = game.sheet(nasrin)
    assert (sheet.rank(Function.FIGHT), sheet.experience, faults(sheet)) == (3, 25, [])


@pytest.mark.parametrize(
    ("purchases", "dropped", "taken", "fault"),
    [
        (
            [rise("fight"), skill("Swords")],
            "Bows",
            "Swords",
            "“Swords”, which this starting build turns into rank 2",
        ),
        (
            [skill("Knives")],
            "Knives",
            "Swords",
            "“Knives to rank 2”, which this starting build turns into rank 1",
        ),
        (
            [skill("Ambush")],
            "Poisons",
            "Ambush",
            "“Ambush”, which this starting build turns into rank 2",
        ),
    ],
)
def test_nor_a_starting_specialization(purchases, dropped, taken, fault):
    sheet = having_bought(*purchases)
    start = starting(sheet)
    held = (replace(s, name=taken) if s.name == dropped else s for s in start.specializations)
    assert fault in faults(rebuilt(sheet, assassin(specializations=tuple(held))))[0]
    assert faults(rebuilt(sheet, start)) == []


@pytest.mark.parametrize(
    ("old", "new", "renames"),
    [
        ("Forgery Poisons Ambush", "Forgery Venoms Ambush", {"Poisons": "Venoms"}),
        ("Forgery Poisons", "forgery Venoms", {"Forgery": "forgery", "Poisons": "Venoms"}),
        ("Forgery Poisons Ambush", "Ambush Forgery Poisons", {}),
        ("Forgery Poisons Ambush", "Forgery Ambush Venoms", {}),
        ("Forgery Ambush", "Forgery Stalking Ambushes", {"Ambush": "Ambushes"}),
    ],
)
def test_a_name_typed_in_anothers_place_renames_it(old, new, renames):
    assert renames_between(old.split(), new.split()) == renames


def rename_all_three(game):
    edit(game, "specializations", "Knives", name="Daggers")
    skills = "Forgery, Venoms, Disguise, Infiltration, Ambush"
    edit(game, "vocations", "Assassin", name="Shadow", skills=skills)


def renamed_names(sheet):
    held = {each.name for each in sheet.specializations}
    wanted = {"Knives", "Daggers", "Poisons", "Venoms", "Swords"}
    return sheet.vocation, held & wanted, sheet.item("Knife").link


RENAMED = ("Shadow", {"Daggers", "Venoms"}, "Daggers")


def test_a_vocations_specialization_and_its_purchases_follow_a_rename(game):
    idris = game.draft(having_bought(skill("Poisons")))
    rename_all_three(game)
    assert renamed_names(game.sheet(idris)) == RENAMED
    assert "Venoms to rank 2" in game.says(game.ben, "arabian:experience", idris)
    assert problems(game, idris) == []


def test_another_vocation_that_lists_the_old_name_keeps_it(game):
    edit(game, "vocations", name="Apothecary", skills="Poisons, Disguise", free_points=5)
    idris = game.draft(assassin(vocation="Apothecary"))
    rename_all_three(game)
    assert renamed_names(game.sheet()) == RENAMED
    assert renamed_names(game.sheet(idris)) == ("Apothecary", {"Daggers", "Poisons"}, "Daggers")


@pytest.mark.parametrize("reused", [False, True])
def test_ready_made_characters_and_restored_versions_follow_renames(game, reused):
    game.fill(game.gm, game.at("build", None, "advantages"), name1="A slip")
    rename_all_three(game)
    if reused:
        edit(game, "specializations", "Swords", name="Knives")
        edit(game, "vocations", "Bouncer", name="Assassin")
    game.post(game.ben, game.url("new_character"), do="ready:Samira the Moth")
    assert "Daggers" not in restore_the_first(game)
    for character in (game.samira, game.ben.characters.get()):
        assert renamed_names(game.sheet(character)) == RENAMED
        assert problems(game, character) == []


def test_a_sheet_downloaded_before_a_rename_follows_it(game):
    file = SimpleUploadedFile("samira.json", game.get(game.ann, game.at("download_sheet")).content)
    rename_all_three(game)
    game.post(game.ben, game.url("upload_sheet"), file=file)
    assert renamed_names(game.sheet(game.ben.characters.get())) == RENAMED
