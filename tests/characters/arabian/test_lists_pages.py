import pytest

from characters.arabian.campaign_rules import lists_of
from characters.arabian.forms.lists import ENTRY_FORMS
from characters.arabian.rules import build
from characters.arabian.rules.house import HOUSE, Target
from characters.arabian.rules.sheet import Function
from rpgtools.campaigns.models import Campaign
from tests.characters.arabian.sheets import ASSASSIN, faults, having_bought, skill
from tests.table import Table, words


def lists(game):
    return lists_of(Campaign.objects.get(pk=game.campaign.pk))


def address(game, kind, name=None):
    rows = ENTRY_FORMS[kind].model.objects.filter(rules__campaign=game.campaign, name=name)
    return game.url("arabian:list_entry", kind, *(row.uid for row in rows))


def edit(game, kind, entry=None, do="save", **values):
    return game.fill(game.gm, address(game, kind, entry), do, **values)


def problems(game, character=None):
    return build.problems(game.sheet(character), lists(game))


def test_each_campaign_has_its_own_copy_of_the_house_lists(game):
    other = Table("arabian")
    assert lists(game) == HOUSE
    edit(game, "targets", "Hard", name="Daunting", successes=4)
    assert Target("Daunting", 4) in lists(game).targets
    assert lists(other) == HOUSE
    theirs = address(other, "targets", "Easy").replace(other.campaign.uid, game.campaign.uid)
    assert game.get(game.gm, theirs).status_code == 404
    assert game.get(game.ann, game.url("arabian:lists")).status_code == 403


def test_sheets_links_and_purchases_follow_a_renamed_specialization(game):
    idris = game.draft(having_bought(skill("Knives")))
    edit(game, "specializations", "Knives", name="Daggers")
    sheet = game.sheet(idris)
    assert sheet.specialization("Daggers").rank == 2
    assert sheet.item("Knife").link == lists(game).gear[0].link == "Daggers"
    assert problems(game, idris) == []


@pytest.mark.parametrize(
    ("kind", "entry", "do", "values"),
    [
        ("specializations", "Knives", "remove", {}),
        ("specializations", "Knives", "save", {"function": "coordination"}),
        ("vocations", "Assassin", "remove", {}),
        ("vocations", "Assassin", "save", {"name": "Shadow", "free_points": 0, "extra_major": 1}),
        ("vocations", "Assassin", "save", {"skills": "Codes, Masks, Keys", "starts_with": 3}),
        ("gear", "Knife", "remove", {}),
        ("gear", "Knife", "save", {"properties": "Rusty 3", "link": "Swords"}),
    ],
)
def test_editing_or_removing_an_entry_in_use_breaks_no_sheet(game, kind, entry, do, values):
    edit(game, kind, entry, do, **values)
    assert lists(game) != HOUSE
    sheet = game.sheet()
    assert problems(game) == []
    assert (sheet.gear, len(sheet.specializations)) == (ASSASSIN.gear, 14)
    assert "pocket something small" in game.says(game.ann)


def test_a_sheet_keeps_a_vocations_old_terms_only_while_it_needs_them(game):
    edit(game, "vocations", "Assassin", free_points=0)
    assert game.sheet().kept_vocation.free_points == 2
    assert "drop 2 points" in faults(game.sheet(game.draft(ASSASSIN)), lists(game))[0]
    edit(game, "vocations", "Assassin", free_points=5)
    assert game.sheet().kept_vocation is None


def test_new_entries_reach_the_builder(game):
    edit(game, "specializations", name="Whips", function="fight")
    edit(game, "gear", name="Whip", properties="Long 2", combat="on", link="Whips")
    edit(game, "vocations", name="Sailor", skills="Knots, Stars", free_points=4, extra_minor=1)
    idris = game.draft()
    assert "Whips" in lists(game).specializations[Function.FIGHT]
    page = words(game.step(idris, "vocation", vocation="Sailor"))
    assert "Sailor Specializations: 0 of 2 Knots Stars" in page
    assert "0 of 3 written" in game.says(game.ben, "build", idris, "advantages")
    assert "2 of 4 points" in words(game.step(idris, "gear", "add:Whip"))


@pytest.mark.parametrize(
    ("kind", "entry", "do", "values", "error"),
    [
        ("specializations", None, "save", {"name": "poisons", "function": "fight"}, "already"),
        ("specializations", "Recover", "save", {"name": "Heal"}, "Recovery rolls use Recover"),
        ("specializations", "Medicine", "remove", {}, "Recovery rolls use Medicine"),
        ("vocations", "Prophet", "save", {"skills": "Omens"}, "List at least the 2"),
        ("vocations", "Prophet", "save", {"skills": "Omens, Law"}, "Law belongs to Academics"),
        ("gear", None, "save", {"name": "Stick"}, "at least one property"),
        ("targets", None, "save", {"successes": 2}, "can't be left empty"),
        ("targets", "Easy", "save", {"successes": "1e9"}, "whole number from 1 to 20"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(game, kind, entry, do, values, error):
    assert error in words(edit(game, kind, entry, do, **values))
    assert lists(game) == HOUSE


def test_the_last_target_stays(game):
    for target in HOUSE.targets:
        response = edit(game, "targets", target.name, "remove")
    assert "at least one target" in words(response)
    assert lists(game).targets == HOUSE.targets[-1:]


def test_a_new_price_applies_to_later_purchases_only(game):
    idris = game.draft(having_bought(skill("Knives"), experience=10))
    game.fill(game.gm, game.url("arabian:lists"), specialization_per_rank=1)
    page = game.says(game.ben, "arabian:experience", idris)
    assert "Knives to rank 3 1 × rank 3 Buy for 3" in page
    assert "−4 Knives to rank 2" in page


def test_restoring_a_version_keeps_what_the_lists_have_since_lost(game):
    edit(game, "vocations", "Assassin", "remove")
    game.post(game.gm, game.at("arabian:gear"), do="take:Bow")
    first = game.samira.versions.earliest("pk")
    game.post(game.gm, game.at("versions"), do=f"restore:{first.uid}")
    assert [item.name for item in game.sheet().gear] == ["Knife", "Bow", "Lockpicks"]
    assert problems(game) == []


def test_the_gm_changes_a_price(game):
    address = game.url("arabian:costs")
    assert game.post(game.gm, address, function_per_rank=7).status_code == 200
    assert lists(game).costs.function_per_rank == 7
    assert "from 0 to 50" in words(game.post(game.gm, address, function_per_rank=51))
    assert lists(game).costs.function_per_rank == 7
