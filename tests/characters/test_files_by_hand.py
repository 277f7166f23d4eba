"""Sheet files as people edit them and pass them on, and what they are told about a bad one."""

import io
import json
import re

import pytest

from characters.files import sheet_file
from rpgtools.refusal import Refusal

SHEET = {
    "format": "rpgtools-sheet",
    "system": "notamber",
    "name": "Isaude",
    "notes": 'See https://example.org/#top, /* "this" */ and ```code```,] too,}\u00a0!',
    "descriptors": ["Roof runner"],
}
PLAIN = json.dumps(SHEET, indent=2, ensure_ascii=False)


def read(text):
    return sheet_file.read(io.BytesIO(text.encode()))


def refusal(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return str(refused.value)


EDITS = {
    "trailing commas": PLAIN.replace('runner"', 'runner",').replace("  ]", "  ],"),
    "line comments": '// Ann’s "rogue" {v2}\n' + PLAIN.replace('Isaude",', 'Isaude", // for now'),
    "hash comments": PLAIN.replace('Isaude",', 'Isaude", # it\'s "hers'),
    "block comments": PLAIN.replace('  "name"', '  /* "name": "Old",\n */ "name"'),
    "a last item commented out": PLAIN.replace('runner"', 'runner",\n // "Heiress"'),
    "a fence": f"```json\n{PLAIN}\n```\n",
    "a fence on the same lines": f"```{PLAIN}```",
    "a fence of tildes": f"~~~\n{PLAIN}\n~~~",
    "single backticks": f"`{PLAIN}`",
    "a fence within a chat": f'[20:15] Ann: here\'s "mine"\n```JSON\n{PLAIN}\n```\nIs it legal?',
    "no-break spaces": PLAIN.replace("  ", "\u00a0 ").replace('": ', '":\u202f') + "\u200b",
    "curly quotes": re.sub(r'"((?:[^"\\]|\\.)*)"', r"“\1”", PLAIN).replace('"', "”"),
    "German quotes": re.sub(r'"(\w+)"', r"„\1“", PLAIN),
    "one quote retyped": PLAIN.replace('Isaude"', "Isaude”").replace('"Roof', "“Roof"),
    "a quoted reply": re.sub(r"(?m)^", "> ", PLAIN),
    "a fence quoted twice": re.sub(r"(?m)^", "> > ", f"```json\n{PLAIN}\n```"),
    "all of them": "```\r\n" + PLAIN.replace("  ]", "\u00a0],\u00a0// end").replace("\n", "\r\n"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_sheet_opens_with_its_text_untouched(edit):
    assert read(EDITS[edit]) == SHEET


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_curly_quotes_within_text_stay(quotes):
    notes = "She said “run”, “hide” > “fight”"
    text = f'{{"format": "rpgtools-sheet", "system": "notamber", "notes": {notes.join(quotes)}}}'
    assert read(text)["notes"] == notes


def test_curly_quotes_that_do_not_pair_are_refused_in_their_place():
    said = refusal("> {\n> “notes”: “A 6” blade”\n> }")
    assert said.startswith("Line 2, column 12: JSON needs straight double quotes")


def test_a_fault_keeps_its_place_among_comments_and_fences():
    text = 'Mine:\n```json\n{ /* one\ntwo */ "a": 1 "b": 2}\n```'
    assert refusal(text).startswith("Line 4, column 15: a comma")


def test_a_second_sheet_in_the_chat_is_not_dropped_silently():
    assert "holds just one thing" in refusal(f"```\n{PLAIN}\n```\nand\n```\n{PLAIN}\n```")


def test_a_value_with_too_many_items_is_refused():
    assert "more than 50,000 items" in refusal('{"x": [' + "{}," * 100_000 + "{}]}")


@pytest.mark.parametrize(
    ("system", "keys", "said"),
    [
        ("notamber", {"name": "x" * 61}, "name: this holds 60 characters at most."),
        ("notamber", {"notes": "x" * 20_001}, "notes: this holds 20,000 characters at most."),
        ("notamber", {"statuses": ["x"] * 21}, "statuses: this holds 20 items at most."),
        ("notamber", {"stats": {"fire": 100}}, "stats › fire: this must be 99 at most."),
        ("notamber", {"tier": -1}, "tier: this must be 0 at least."),
        ("arabian", {"gear": [{"name": " "}]}, "gear › #1 › name: this can't be left empty."),
        ("arabian", {"gear": [{"name": "\u200b"}]}, "gear › #1 › name: this can't be left empty."),
        ("arabian", {"functions": {"luck": 1}}, 'functions › luck: this must be "coordination", '),
        ("pickfive", {"scale": "vast"}, "scale: this must be "),
        ("pickfive", {"picks": [{"holding": 3}]}, "picks › #1 › holding: text in double quotes"),
    ],
)
def test_a_refusal_is_in_our_own_words(system, keys, said):
    sheet = {"format": "rpgtools-sheet", "system": system, **keys}
    assert refusal(json.dumps(sheet)).startswith(said)
