import pytest
from pydantic import ValidationError

from characters.notamber.files import read, write
from characters.notamber.rules import Options, problems

TAMSIN = {
    "stats": {"fire": 7, "air": 5, "water": 5, "earth": 3},
    "descriptors": ["Cat burglar", "Raised at court", "Never forgets a debt"],
}


@pytest.mark.parametrize(
    "stats",
    [
        {"EARTH": 3.0, " Water ": "5", "Air": " 5 ", "fire": "7.0"},
        {"spades": 7, "Diamonds": 5, "HEARTS": 5, "club": 3},
        {"♠": 7, "♦\ufe0f": 5, "♡": 5, "♣": 3},
        {"Fire ♠": 7, "♦ Air": 5, "Water (Hearts)": 5, "earth♣": 3},
    ],
)
def test_stats_are_read_as_people_write_them(stats):
    assert write(read({**TAMSIN, "stats": stats})) == TAMSIN


def test_stray_spaces_and_blank_descriptors_are_dropped():
    descriptors = [" Cat  burglar", "Raised at court\r\n", " ", "Never forgets a debt"]
    assert write(read({" Stats": TAMSIN["stats"], "DESCRIPTORS": descriptors})) == TAMSIN


@pytest.mark.parametrize(
    "data",
    [
        {**TAMSIN, "bad_stuff": "Maudite", "powers": ["Ходит сквозь тени"]},
        {"tier": 4, "stats": {"earth": 3}, "descriptors": ["Brave"]},
        {"tier": 0, "stats": {}, "descriptors": []},
    ],
)
def test_everything_on_a_sheet_survives_a_round_trip(data):
    assert write(read(data)) == data


def test_an_illegal_sheet_is_read_so_that_its_problems_can_be_named():
    sheet = read({**TAMSIN, "stats": {"fire": 1, "air": 7, "water": 6, "earth": 6}})
    assert "every stat starts at 2" in problems(sheet, Options())[0].message


@pytest.mark.parametrize(
    ("change", "place", "cause"),
    [
        ({"stats": {"luck": 3}}, ("stats",), "“luck” is not a stat"),
        ({"stats": {"Fire ♥": 3}}, ("stats",), "is not a stat"),
        ({"stats": {"fire": 3, "♠": 4}}, ("stats",), "Fire ♠ is given twice"),
        ({"stats": {"fire": 3.5}}, ("stats", "fire"), "fractional"),
        ({"stats": {"fire": True}}, ("stats", "fire"), "whole number"),
        ({"stats": {"fire": 10**30}}, ("stats", "fire"), "99"),
        ({"stats": [7, 5, 5, 3]}, ("stats",), "dictionary"),
        ({"descriptors": ["x" * 81]}, ("descriptors", 0), "80"),
        ({"powers": ["x"] * 13}, ("powers",), "12"),
        ({"tier": 6}, ("tier",), "5"),
    ],
)
def test_a_broken_file_is_told_the_place_and_the_cause(change, place, cause):
    with pytest.raises(ValidationError) as caught:
        read({**TAMSIN, **change})
    [error] = caught.value.errors()
    assert error["loc"] == place
    assert cause in error["msg"]
