"""State and secrets come out right in whatever order things change hands and are undone."""

from unittest import mock

import pytest

from characters import notes
from characters.arabian.rules.house import Lists
from characters.pickfive.rules.picks import ATTRIBUTES
from resolution.arabian import condition_events
from resolution.dice import derive
from resolution.notamber import spec as notamber
from resolution.pickfive import spec as pickfive
from tests.resolution.arabian.terms import A_FIGHT
from tests.secrecy.any_order import AnyOrder
from tests.secrecy.any_order_arabian import ArabianAnyOrder
from tests.secrecy.evening import SEEDS

DUELS = {"pickfive": pickfive.Terms(ATTRIBUTES[:1]), "notamber": notamber.Terms()}


def play_arabian(seed):
    evening = ArabianAnyOrder("arabian", seed, A_FIGHT)
    with mock.patch.object(derive, "faces_for", evening.faces):
        evening.run(rounds=2)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_arabian_evening(db, seed):
    play_arabian(seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", DUELS)
def test_an_evening_of_another_system(db, system, seed):
    AnyOrder(system, seed, DUELS[system]).run(rounds=2)


PLANTED = {
    "notes that pass with the character": (
        notes,
        "of",
        lambda character, seat: " ".join(note.text for note in character.player_notes.all()),
    ),
    "a replay that forgets the past": (condition_events, "replay", lambda start, events: start),
    "renames that are forgotten": (Lists, "renames_since", lambda lists, moment: []),
}


@pytest.mark.parametrize("planted", PLANTED)
def test_a_planted_fault_is_found(db, monkeypatch, planted):
    monkeypatch.setattr(*PLANTED[planted])
    with pytest.raises(AssertionError):
        play_arabian(0)
