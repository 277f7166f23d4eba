"""Normalising is quadratic in a run of combining marks, so no long text may reach it whole."""

import io
import json
import re
import unicodedata

import pytest
from django.conf import settings
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from characters.files import sheet_file
from characters.pickfive.rules.paste import read_paste
from rpgtools import limits, text
from rpgtools.refusal import Refusal
from rpgtools.web.forms import Text

# Letters that compose, decompose or change with case, in several scripts, and stray marks.
LETTERS = "ae Sßİıøﬁﷺ’ᾂΣς\u00a0\u0301\u0323\u0345\u0f73\u1100\u1161\u11a8가\u09c7\u09beか\u3099ｶﾞ"


def marks(length):
    """In the order that takes longest to sort."""
    return "a" + "\u0301" * (length // 2) + "\u0323" * (length // 2 - 1)


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is handed to Unicode normalisation."""
    lengths, real = [], unicodedata.normalize

    def counting(form, given):
        lengths.append(len(given))
        return real(form, given)

    monkeypatch.setattr(unicodedata, "normalize", counting)
    return lengths


@given(st.text(LETTERS, min_size=1, max_size=25), st.sampled_from(["NFC", "NFKC"]))
def test_normalising_in_pieces_gives_the_usual_result(word, form):
    long = f"{word}x" * 100
    assert text.normalized(long, form) == unicodedata.normalize(form, long)


@given(st.text(LETTERS, max_size=25) | st.text(max_size=25))
def test_folding_in_pieces_gives_the_usual_result(word):
    long = word * 20
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", long).casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    assert text.fold(long) == " ".join(bare.translate(text.PLAIN).split())


def test_a_name_that_is_far_too_long_is_refused_untouched(db, client, normalised):
    sent = {"name": marks(80_000), "your_name": "Gail", "system": "brawn"}
    response = client.post(reverse("home"), sent)
    assert "This holds 60 characters at most; you have 80000." in response.text
    assert normalised == []


def test_a_name_that_fits_once_composed_is_taken():
    name = "ᾂ" * limits.NAME
    assert Text("Name").clean(unicodedata.normalize("NFD", name)) == name


def test_marks_within_the_limit_are_kept_and_sorted_in_short_runs(normalised):
    notes = Text("Notes", limits.NOTES, rows=5).clean(marks(limits.NOTES))
    assert notes.count("\u0301") == limits.NOTES // 2 - notes.count("á")
    assert text.fold(notes) == "a"
    assert max(normalised) <= 128


@pytest.mark.parametrize(
    "keys",
    [
        {"name": marks(200_000)},
        {"notes": marks(200_000)},
        {"format": marks(200_000)},
        {"system": marks(200_000)},
        {marks(200_000): 1},
        {"stats": {marks(200_000): 1}},
        {"descriptors": [marks(200_000)]},
    ],
    ids=lambda keys: ascii(keys)[:12],
)
def test_a_sheet_files_texts_are_measured_first(keys, normalised):
    sheet = {"format": "rpgtools-sheet", "system": "notamber", **keys}
    with pytest.raises(Refusal) as refused:
        sheet_file.read(io.BytesIO(json.dumps(sheet, ensure_ascii=False).encode()))
    assert len(str(refused.value)) < 300
    assert sum(normalised) < 1_000


def test_a_pasted_line_is_measured_first(normalised):
    assert "A line takes up to" in read_paste(marks(limits.NOTES)).errors[0]
    assert normalised == []


def test_only_the_text_module_normalises_whole_texts():
    calls = [
        f"{path.relative_to(settings.ASSETS).as_posix()}: {line.strip()}"
        for folder in ("rpgtools", "characters", "resolution")
        for path in (settings.ASSETS / folder).rglob("*.py")
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(r"\bnormalize\(", line) and not line.endswith("[:1])")
    ]
    assert [call for call in calls if not call.startswith("rpgtools/text.py")] == []


@pytest.mark.parametrize("unseen", ["\u200b", "\u2060 \ufeff", "\u3164", "\u2800\ufe0f"])
def test_a_name_with_nothing_visible_is_empty(unseen):
    assert Text("Name").clean(unseen) == ""


@pytest.mark.parametrize("name", ["👩\u200d🚀", "علی\u200cرضا", "?"])
def test_a_visible_name_keeps_its_joiners(name):
    assert Text("Name").clean(name) == name
