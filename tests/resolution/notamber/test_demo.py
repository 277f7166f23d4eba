from characters.visibility import Cast
from resolution.demo import campaigns
from tests.table import read_by


def test_the_demo_plays_whatever_the_dice_say(db, dice):
    dice([1, 1], [2, 2], [3, 3])
    demo = campaigns.play("notamber")

    assert 30 <= demo.campaign.entries.count() <= 50
    assert not any(seen.breaches for seen in Cast(demo.gm).seen)
    gm = read_by(demo.gm)
    assert "Major complication for Isaude Marrow" in gm
    assert "Vessarine Quill" in gm
    assert "Vessarine" not in read_by(demo.players[0])
