from characters.visibility import Cast
from resolution import systems
from tests.table import Table


def test_the_demo_plays_whatever_the_dice_say(db, dice):
    dice([1, 1], [2, 2], [3, 3])
    table = Table("notamber")
    table.players.clear()
    systems.get("notamber").demo(table)

    assert 30 <= table.campaign.entries.count() <= 50
    assert not any(seen.breaches for seen in Cast(table.gm).seen)
    gm = table.page(table.gm)
    assert "Major complication for Isaude Marrow" in gm
    assert "Vessarine Quill" in gm
    assert "Vessarine" not in table.page(table.players[0])
