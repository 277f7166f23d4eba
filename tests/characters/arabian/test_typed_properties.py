"""The builder and the shop read an item's properties alike."""

import pytest

from characters.arabian import in_play
from characters.arabian.forms.fields import properties_in, short_id
from characters.arabian.rules.sheet import Property
from tests.table import words

TYPED = "Keen 2, Balanced"
READ = (Property("Keen", 2), Property("Balanced"))


def shop(game, experience, verb, **fields):
    game.do(game.gm, in_play.award, game.samira, experience, "")
    sent = {f"{verb}-{name}": value for name, value in fields.items()}
    return game.post(game.ann, game.at("arabian:experience"), sent, do=verb)


@pytest.mark.parametrize(
    "text", [TYPED, "Keen (2); Balanced,", "Keen +2，Balanced", "Keen x2, Balanced 1"]
)
def test_ways_to_type_them(text):
    assert properties_in(text) == READ


def test_the_shop_sells_a_new_item_rank_by_rank(game):
    shop(game, 5, "item", name="Axe", first=TYPED)
    assert (game.sheet().item("Axe").properties, game.sheet().experience) == (READ, 2)
    assert "spends 3 experience" in game.page(game.ann)


def test_the_shop_adds_them_to_an_old_item(game):
    shop(game, 3, "property", item="Knife", name=TYPED)
    assert game.sheet().item("Knife").properties[-2:] == READ


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        (TYPED, "costs 3 experience in all; earn 1 more"),
        ("Keen, poisoned", "Knife is Poisoned already"),
        (",", "Name the property"),
        ("Keen 99", "A rank is 1 to 20"),
    ],
)
def test_the_shop_sells_all_of_them_or_none(game, typed, says):
    assert says in words(shop(game, 2, "property", item="Knife", name=typed))
    assert game.sheet().experience == 2


def test_the_builder_adds_them_to_an_item_that_is_carried(game):
    idris = game.draft()
    game.step(idris, "gear", "add:Spear")
    game.step(
        idris, "gear", f"property:{short_id('Spear')}", **{f"more-{short_id('Spear')}": TYPED}
    )
    assert game.sheet(idris).gear[0].properties == (Property("Reach"), *READ)
