import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from characters.arabian.rules import build, files, gear
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import Condition, Pools, Sheet
from tests.characters.arabian.sheets import ASSASSIN, assassin, faults, having_bought, rise

VETERAN = gear.give(having_bought(rise("fight")), HOUSE.gear[1])


@pytest.mark.parametrize(
    "sheet",
    [
        *(each.sheet for each in EXAMPLES),
        Sheet(),
        Sheet(pools=Pools(5, 3)),
        assassin(conditions=frozenset({Condition.SICK, Condition.DYING})),
        VETERAN,
    ],
)
def test_a_sheet_survives_its_file(sheet):
    assert files.read(json.loads(json.dumps(files.write(sheet)))) == sheet


@pytest.mark.parametrize("number", [str, float])
def test_case_spaces_and_ways_of_writing_a_number_change_nothing(number):
    keys = files.write(ASSASSIN)

    def loosely(ranks):
        return {f" {name.upper()} ": number(rank) for name, rank in ranks.items()}

    keys["functions"] = loosely(dict(reversed(keys["functions"].items())))
    keys["specializations"] = {f.title(): loosely(r) for f, r in keys["specializations"].items()}
    keys["vocation"] = {"Name": "assassin ", "specializations": ["poisons", "DISGUISE"]}
    keys["advantages"][0] |= {"type": " Passive", "scale": "MAJOR"}
    keys["gear"][0]["specialization"] = "knives "
    assert files.read(keys) == ASSASSIN


def test_without_advancement_a_sheet_is_checked_as_new():
    keys = files.write(VETERAN)
    assert faults(files.read(keys)) == []
    del keys["advancement"]
    found = " ".join(faults(files.read(keys)))
    assert "match no array" in found
    assert "drop 2 points" in found


def bought(**purchase):
    return {"advancement": {"ledger": [{"amount": -1, "purchase": purchase}]}}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"functions": {"luck": 3}}, "functions.luck"),
        ({"functions": {"fight": 2.5}}, "functions.fight"),
        ({"functions": {"fight": True}}, "not true or false"),
        ({"functions": {"fight": 3, "Fight": 1}}, "given twice"),
        ({"specializations": {"fight": {"Knives": 1, "knives": 1}}}, "given twice"),
        ({"gear": [{"name": "Axe", "properties": {"Heavy": -3}}]}, "gear.0.properties.Heavy"),
        ({"advantages": [{"name": "Luck", "type": "odd", "scale": "minor"}]}, "advantages.0.type"),
        (bought(kind="function"), "takes exactly: function"),
        (bought(kind="vocation", name="Ambush"), "buys more of “Ambush”"),
    ],
)
def test_a_bad_file_names_the_place_or_the_cause(keys, cause):
    with pytest.raises(ValidationError, match=cause):
        files.read(keys)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@settings(max_examples=150, deadline=None)
@given(st.data(), st.sampled_from([None, True, -1, 0, 9, 1e99, "", "x", "\0", [], [[]], {}]))
def test_any_one_wrong_value_is_refused_or_read_as_a_sheet_that_can_be_saved_again(data, junk):
    keys = files.write(VETERAN)
    holder, key = data.draw(st.sampled_from(list(places(keys))))
    holder[key] = junk
    try:
        sheet = files.read(keys)
    except ValidationError:
        return
    assert build.problems(files.read(files.write(sheet))) == build.problems(sheet)
