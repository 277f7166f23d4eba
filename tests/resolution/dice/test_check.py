import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resolution.dice.check import Finding, check, seed_holds
from resolution.dice.derive import Throw, faces_for, hash_of

SEED = "5eed" * 16
HASH = hash_of(SEED)
DISCLOSED = {HASH: SEED}


def stored(count=8, explode=True):
    faces = faces_for(SEED, 6, count, explode, "1", "key")
    return json.loads(json.dumps(Throw(6, count, explode, faces, "1", "key", HASH).stored()))


@pytest.mark.parametrize("count", [0, 1, 8, 40])
@pytest.mark.parametrize("explode", [False, True])
def test_an_honest_throw_holds(count, explode):
    assert check(stored(count, explode), DISCLOSED) == Finding.HOLDS


def test_any_changed_face_is_caught():
    for index, face in enumerate(stored()["faces"]):
        throw = stored()
        throw["faces"][index] = face % 6 + 1
        assert check(throw, DISCLOSED) == Finding.ALTERED


@pytest.mark.parametrize(
    "change",
    [
        {"nonce": "other"},
        {"side": "2"},
        {"count": 7},
        {"count": 10**12},
        {"explode": False},
        {"sides": 1},
        {"sides": 1000},
        {"seed": "0" * 64},
        {"faces": [*stored()["faces"], 5]},
        {"faces": "123"},
        {"nonce": "\ud800"},
    ],
)
def test_any_other_change_is_caught(change):
    assert check(stored() | change, DISCLOSED) == Finding.ALTERED


def test_a_seed_must_match_its_hash():
    assert seed_holds(SEED, HASH)
    assert not seed_holds("0" * 64, HASH)
    assert not seed_holds(None, HASH)
    forged = stored() | {"faces": list(faces_for("0" * 64, 6, 8, True, "1", "key"))}
    assert check(forged, {HASH: "0" * 64}) == Finding.ALTERED


def test_what_cannot_be_recomputed_says_why():
    assert check(stored(), {HASH: ""}) == Finding.NOT_YET
    assert check(Throw(6, 2, False, (1, 5)).stored(), DISCLOSED) == Finding.TYPED


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@given(st.sampled_from(["sides", "count", "faces", "side", "nonce", "seed"]), JUNK)
def test_junk_never_holds_and_never_raises(name, junk):
    assert check(junk, DISCLOSED) == Finding.ALTERED
    if junk != stored()[name]:
        assert check(stored() | {name: junk}, DISCLOSED) != Finding.HOLDS
