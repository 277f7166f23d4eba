"""docs/dice.md is enough to reimplement the dice: its own code and examples are run here."""

import hashlib
import re
from collections import Counter
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from resolution.dice import derive

DOC = (Path(__file__).parents[3] / "docs/dice.md").read_text(encoding="utf-8")
documented = {}
exec(re.search(r"```python\n(.*?)```", DOC, re.DOTALL)[1], documented)
SEED, HASH = re.findall(r"`([0-9a-f]{64})`", DOC)


def test_the_examples_hold():
    assert hashlib.sha256(SEED.encode()).hexdigest() == derive.hash_of(SEED) == HASH
    examples = re.findall(r"^(\d\S+) +gives ([\d ]+)$", DOC, re.MULTILINE)
    assert len(examples) == 3
    for message, faces in examples:
        assert documented["faces"](SEED, message) == [int(face) for face in faces.split()]


@given(
    st.binary(min_size=32, max_size=32), st.sampled_from([3, 6]), st.integers(0, 80), st.booleans()
)
def test_the_documented_method_gives_the_same_faces(secret, sides, count, explode):
    message = f"{count}d{sides}{'!' * explode}|2|key"
    ours = derive.faces_for(secret.hex(), sides, count, explode, "2", "key")
    assert list(ours) == documented["faces"](secret.hex(), message)


def test_no_face_is_favoured(monkeypatch):
    monkeypatch.setattr(derive, "_stream", lambda *_: iter(range(256)))
    for sides, each in ((6, 42), (3, 85)):
        faces = derive.faces_for(SEED, sides, 256, False, "1", "key")
        assert Counter(faces) == dict.fromkeys(range(1, sides + 1), each)
