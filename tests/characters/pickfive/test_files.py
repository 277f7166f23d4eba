import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from characters.pickfive import rules
from characters.pickfive.rules.files import read, write

ISAURA = {
    "picks": ["Trump", "Psyche", "Psyche", "Pattern", {"holding": "Spies and Agents"}],
    "possessions": [{"kind": "creature", "name": "A grey hound"}],
}


def test_a_plain_file_is_legal_and_is_written_back_the_same():
    assert rules.problems(read(ISAURA)) == []
    assert write(read(ISAURA)) == ISAURA


def test_case_spaces_and_short_forms_make_no_difference():
    typed = {
        "Possessions ": [{"NAME": " A grey  hound", "Kind": " CREATURE", "note": None}],
        "PICKS": [" trump", "PSY", "psy ", "PATTERN", {" Holding": "Spies  and Agents "}],
        "scale": " Peer",
    }
    assert read(typed) == read(ISAURA)


@pytest.mark.parametrize("last", [{"holding": ""}, {"holding": None}, "Holding"])
def test_a_holding_without_a_label_is_read_and_is_illegal(last):
    [problem] = rules.problems(read({"picks": ["WAR"] * 4 + [last]}))
    assert "needs a label" in problem.message


@pytest.mark.parametrize(
    ("keys", "place", "says"),
    [
        ({"picks": ["WAR", "Patern"]}, ("picks", 1), "Did you mean Pattern?"),
        ({"picks": [3]}, ("picks", 0), "name of an Attribute"),
        ({"picks": "WAR"}, ("picks",), "list"),
        ({"picks": ["WAR"] * 21}, ("picks",), "at most 20"),
        ({"picks": [{"holding": "x" * 61}]}, ("picks", 0, "holding"), "at most 60"),
        ({"possessions": [{"kind": "ship"}]}, ("possessions", 0, "kind"), "artifact"),
        ({"scale": "god"}, ("scale",), "elder"),
    ],
)
def test_a_broken_key_is_named(keys, place, says):
    with pytest.raises(ValidationError) as caught:
        read(keys)
    [error] = caught.value.errors()
    assert error["loc"] == place
    assert says in error["msg"]


names = st.text("aZé夜&", max_size=8)
picks = st.sampled_from(rules.ATTRIBUTES + rules.POWERS) | names.map(rules.holding)
possessions = st.builds(
    rules.Possession, st.sampled_from(rules.PossessionKind), names, names, st.booleans()
)


@given(st.lists(picks, max_size=6), st.lists(possessions, max_size=3), st.sampled_from(rules.Scale))
def test_any_sheet_survives_a_file(picks, possessions, scale):
    sheet = rules.Sheet(tuple(picks), tuple(possessions), scale)
    assert read(json.loads(json.dumps(write(sheet)))) == sheet
