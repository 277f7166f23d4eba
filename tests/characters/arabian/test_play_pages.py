import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import cache, visibility
from characters.arabian import in_play, store
from characters.arabian.campaign_rules import lists_of
from characters.arabian.rules import gear, house
from characters.arabian.rules.sheet import (
    Condition,
    Function,
    Property,
    Sheet,
    Specialization,
)
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from tests.characters.arabian.sheets import ASSASSIN, assassin, faults
from tests.factories import ArabianNPCFactory
from tests.markup import Page
from tests.table import words


def tick(game, seat, *presses, character=None):
    for press in presses:
        response = game.post(seat, game.at("arabian:conditions", character), do=press)
    return response


def earn(game, amount):
    data = {"award-who": game.samira.uid, "award-amount": amount, "award-note": "The envoy"}
    return game.post(game.gm, game.url("arabian:award"), data)


def button(game, seat, label):
    page = game.get(seat, game.at("arabian:experience")).content.decode()
    return re.search(rf'value="([^"]+)"\s+aria-label="{label}"', page)[1]


def spend(game, do, **values):
    return game.post(game.ann, game.at("arabian:experience"), values, do=do)


def test_a_marked_condition_lowers_the_sheet_for_everyone_and_is_logged_once(game):
    tick(game, game.ann, "mark:tired", "mark:tired", "mark:injured")
    assert "−5 Interpersonal 1 − 6 for conditions" in game.says(game.ben)
    assert "Injured −4 Tired −2" in game.page(game.gm)
    assert game.history(game.ben).count("Samira is Tired: −2 Interpersonal and Academics") == 1


def test_a_player_clears_wounds_worst_first_and_the_gm_clears_any(game):
    refused = tick(game, game.ann, "mark:bruised", "mark:injured", "clear:bruised")
    assert "worst first" in words(refused)
    tick(game, game.gm, "clear:bruised")
    assert game.sheet().conditions == {Condition.INJURED}
    assert tick(game, game.ben, "clear:injured").status_code == 403
    assert tick(game, game.ann, "mark:hungry").status_code == 400


def test_players_see_a_known_npcs_conditions_and_never_its_pools(game):
    pools = {"job": 17, "otherwise": 13}
    masked = ArabianNPCFactory(campaign=game.campaign, name="Guard", pools=pools, masked=True)
    hidden = ArabianNPCFactory(campaign=game.campaign, name="Lurker", pools=pools, hidden=True)
    tick(game, game.gm, "mark:sick", character=masked)
    tick(game, game.gm, "mark:angry", character=hidden)
    assert "17 / 13" in words(game.get(game.gm, game.url("cast")))
    assert "Lurker is Angry" in game.page(game.gm)
    page = game.page(game.ann)
    assert "A stranger is Sick" in page
    assert "Sick −2" in page
    assert not re.search("17 / 13|Lurker|Guard|is Angry", page)


def test_only_its_player_and_the_gm_see_that_an_advantage_is_spent(game):
    with game.changing(game.samira):
        store.use_advantages(game.samira, [each.name for each in ASSASSIN.advantages])
    assert game.says(game.ann).count("Used this scene") == 1
    assert "Used this scene" not in game.says(game.ben)


def test_a_change_of_tier_is_previewed_before_it_is_saved(game):
    tick(game, game.ann, "mark:injured")
    url = game.url("settings")
    preview = words(game.fill(game.gm, url, tier="3"))
    assert "Samira: Injured −4 → −8." in preview
    assert "Heroic 5 → 7" in preview
    assert "Injured −4 every Function" in game.says(game.ann)
    game.fill(game.gm, url, "save", tier="3")
    assert "Injured −8 every Function" in game.says(game.ann)
    assert "Conditions stay as they are" in words(game.fill(game.gm, url, tier="4"))
    assert game.fill(game.gm, url, "save", tier="5").status_code == 422


def test_experience_is_awarded_spent_once_and_undone(game):
    assert "whole number from 1 to 100" in words(earn(game, "lots"))
    earn(game, 30)
    rise = button(game, game.ann, "Buy Academics to rank 2 for 10")
    assert "20 to spend" in words(spend(game, rise))
    assert "has changed since" in words(spend(game, rise))
    assert "Samira spends 10 experience: Academics to rank 2" in game.history(game.ben)
    undo = button(game, game.gm, "Undo Academics to rank 2")
    assert game.post(game.ann, game.at("arabian:undo_purchase"), do=undo).status_code == 403
    game.post(game.gm, game.at("arabian:undo_purchase"), do=undo)
    assert (game.sheet().experience, game.sheet().functions) == (30, ASSASSIN.functions)
    assert "−10 Academics to rank 2 Undone +30 The envoy" in game.says(
        game.ann, "arabian:experience"
    )


@pytest.mark.parametrize(
    ("label", "cost", "difference"),
    [
        ("Buy for 10", "function_per_rank", "“Price” is now 18, not 10."),
        ("Buy the Advantage", "minor_advantage", "“Minor price” is now 9, not 4."),
        ("Buy the item for 1 a rank", "equipment_point", "“Price” is now 9, not 1."),
    ],
)
def test_an_open_shop_charges_no_price_that_it_did_not_show(game, label, cost, difference):
    earn(game, 30)
    shop = Page(game.get(game.ann, game.at("arabian:experience"))).form_with("item")
    pressed = next(value for value, said in shop.labels.items() if said.strip() == label)
    game.post(game.gm, game.url("arabian:costs"), {cost: 9})
    named = {"advantage-name": "Lucky", "item-name": "Rope", "item-first": "Silk"}
    assert difference in words(game.post(game.ann, shop.action, shop.pressing(pressed, **named)))
    assert game.sheet().experience == 30


def test_a_player_names_what_the_lists_cannot_offer(game):
    earn(game, 24)
    invention = {"invention-name": "Maps", "invention-function": "academics"}
    refused = spend(game, "invention", **invention)
    assert refused.status_code == 422
    assert "holds 1 Specialization at most" in words(refused)
    spend(game, button(game, game.ann, "Buy Academics to rank 2 for 10"))
    spend(game, "invention", **invention)
    knack = {"advantage-name": "Lucky", "advantage-type": "active", "advantage-scale": "major"}
    spend(game, "advantage", **knack)
    spend(game, "property", **{"property-name": "Keen", "property-item": "Knife"})
    spend(game, "item", **{"item-name": "Rope", "item-first": "Silk", "item-link": "Climbing"})
    spend(game, button(game, game.ann, "Buy Rope: Silk to rank 2 for 1"))
    sheet = game.sheet()
    assert (sheet.experience, faults(sheet)) == (1, [])
    assert sheet.advantage("Lucky").label == "Major Active"
    assert Property("Keen") in sheet.item("Knife").properties
    assert str(sheet.item("Rope")) == "Rope (Silk 2)"
    assert sheet.trained_with(sheet.item("Rope"))

    game.post(game.gm, game.at("arabian:inventions"), do="decline:Maps")
    assert (game.sheet().experience, game.sheet().specialization("Maps")) == (3, None)


def test_with_private_sheets_the_party_hears_nothing_of_experience(game):
    game.campaign.open_sheets = False
    game.campaign.save(update_fields=["open_sheets"])
    earn(game, 3)
    assert "earns 3 experience" in game.history(game.ann)
    assert "earns 3 experience" not in game.history(game.ben)


def test_the_gm_gives_and_takes_gear(game):
    url = game.at("arabian:gear")
    assert game.post(game.ann, url, do="give:Scimitar").status_code == 403
    game.post(game.gm, url, do="give:Scimitar")
    assert "at least one property" in words(game.post(game.gm, url, do="design", name="Lamp"))
    game.post(game.gm, url, do="design", name="Lamp", properties="Haunted 3")
    game.post(game.gm, url, do="take:Bow")
    assert [item.name for item in game.sheet().gear] == ["Knife", "Lockpicks", "Scimitar", "Lamp"]
    assert faults(game.sheet()) == []
    assert "Samira gains an item: Lamp (Haunted 3)" in game.history(game.ann)


@pytest.mark.parametrize(
    ("verb", "kept", "listed"), [("approve", 1, 0), ("list", 1, 1), ("decline", 0, 0)]
)
def test_the_gm_rules_on_an_invented_specialization(game, verb, kept, listed):
    others = tuple(each for each in ASSASSIN.specializations if each.name != "Parry")
    idris = game.draft(assassin(specializations=(*others, Specialization("Whips", Function.FIGHT))))
    assert "Idris invents Whips" in game.page(game.gm)
    assert "awaits the GM" in game.says(game.ben, "sheet", idris)
    game.post(game.gm, game.at("arabian:inventions", idris), do=f"{verb}:Whips")
    assert "invents" not in game.page(game.gm)
    assert "awaits the GM" not in game.says(game.ben, "sheet", idris)
    assert bool(game.sheet(idris).specialization("Whips")) == kept
    assert ("Whips" in words(game.get(game.gm, game.url("arabian:lists")))) == listed
    assert "Idris’s Specialization, Whips" in game.history(game.ben)


def test_a_cast_loads_in_a_fixed_number_of_queries_and_is_then_remembered(game):
    sick = replace(ASSASSIN, conditions=frozenset({Condition.SICK}))
    for _ in range(3):
        game.draft(sick)
        ArabianNPCFactory(campaign=game.campaign, elite=True)

    def load():
        gm = Seat.objects.select_related("campaign").get(pk=game.gm.pk)
        with CaptureQueriesContext(connection) as queries:
            sheets = [seen.sheet.values for seen in visibility.Cast(gm).seen]
        assert sheets == [ASSASSIN, *[sick, Sheet(pools=house.NPC_GRADES["elite"])] * 3]
        return len(queries)

    cache.clear()
    lists_of(game.campaign)
    shared = 3  # the characters, their statuses and the campaign's settings
    assert (load(), load()) == (shared + 6, shared)


def test_a_change_that_is_rolled_back_is_not_remembered(game):
    with pytest.raises(Refusal), game.changing(game.samira) as act:
        in_play.take(act, game.samira, "Bow")
        in_play.take(act, game.samira, "Bow")
    assert game.sheet() == ASSASSIN


def test_restoring_a_version_neither_heals_nor_wounds(game):
    tick(game, game.gm, "mark:tired")
    earn(game, 3)
    version = game.samira.versions.order_by("pk").first()
    assert "tired" not in game.says(game.gm, "versions")
    tick(game, game.gm, "clear:tired", "mark:injured")
    game.post(game.gm, game.at("add_status"), status="hunted")
    game.post(game.gm, game.at("versions"), do=f"restore:{version.uid}")
    assert (game.sheet().experience, game.sheet().conditions) == (3, {Condition.INJURED})
    assert [status.text for status in game.samira.statuses.all()] == ["hunted"]


def test_a_sheet_that_arrives_with_experience_goes_to_the_gm(game):
    game.draft(ASSASSIN)
    assert "submits this sheet" not in game.page(game.gm)
    earn(game, 40)
    game.draft(gear.give(game.sheet(), house.GEAR[1]))
    assert "Ben submits this sheet, with 40 experience and Scimitar (a gift)" in game.page(game.gm)


def test_the_award_folds_npcs_away_unless_one_is_chosen(game):
    npc = ArabianNPCFactory(campaign=game.campaign, name="Harun", example=0)
    url = game.url("arabian:award")
    assert re.search("Samira.* NPCs too .*Harun", words(game.get(game.gm, url)))
    assert 'id="award-npcs">' in game.get(game.gm, url).text
    refused = game.post(game.gm, url, {"award-who": npc.uid, "award-amount": 0})
    assert 'id="award-npcs" open' in refused.text
    assert "Choose at least one character" in words(game.post(game.gm, url, {"award-amount": 1}))
