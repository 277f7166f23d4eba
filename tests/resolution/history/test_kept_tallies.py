"""A kept count of the past never shows anything but what a fresh count would."""

import pytest

from resolution.contests import rulings
from resolution.history import kept_tallies
from resolution.history.tally import Tally
from rpgtools.campaigns import side_scenes
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.words import Words
from tests.crawl import undone
from tests.resolution.history.helpers import ROLL, log
from tests.resolution.history.test_statistics import thrown


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    monkeypatch.setattr(kept_tallies, "RECENT", 2)


def roll(table, face, **how):
    return log(table, Words(dice=thrown(face)), **how)


def faces(seat):
    return sorted(kept_tallies.of_campaign(seat).faces[6].rolled.elements())


def test_only_what_is_new_or_recent_is_counted_again(table, monkeypatch):
    rolls = [roll(table, face) for face in (1, 2, 3, 4, 5)]
    assert faces(table.ann) == [1, 2, 3, 4, 5]
    counted, count = [], Tally._entry
    monkeypatch.setattr(Tally, "_entry", lambda *a, **k: counted.append(count(*a, **k)))
    table.do(table.gm, rulings.void, rolls[-1])
    assert faces(table.ann) == [1, 2, 3, 4]
    assert len(counted) == 2


def test_a_void_a_reveal_or_a_new_role_reaches_the_past(table):
    first, secret, _ = (
        roll(table, 1),
        roll(table, 2, audience=GM_ONLY),
        roll(table, 3, audience=GM_ONLY),
    )
    for _ in range(3):
        roll(table, 6)
    assert (faces(table.gm), faces(table.ann)) == ([1, 2, 3, 6, 6, 6], [1, 6, 6, 6])
    table.do(table.gm, rulings.void, first)
    assert faces(table.ann) == [6, 6, 6]
    table.do(table.gm, rulings.reveal, secret)
    assert faces(table.ann) == [2, 6, 6, 6]
    table.gm.is_gm = False
    assert faces(table.gm) == [2, 6, 6, 6]


def test_a_log_that_was_put_back_is_counted_afresh(table):
    with undone():
        for _ in range(4):
            roll(table, 1)
        assert faces(table.ann) == [1] * 4
    for _ in range(4):
        roll(table, 2)
    assert faces(table.ann) == [2] * 4


def test_a_side_scene_counts_once_it_is_shared(table):
    inside = table.inside(table.side_scene("The cellar", table.ann), table.gm)
    table.do(inside, lambda act: act.log(ROLL, Words(dice=thrown(1))))
    for _ in range(3):
        roll(table, 6)
    assert (faces(table.ann), faces(table.ben)) == ([1, 6, 6, 6], [6, 6, 6])
    table.do(inside, side_scenes.open_to_table)
    assert faces(table.ben) == [1, 6, 6, 6]
