import pytest

from characters.monograms import monogram
from characters.namesakes import label
from characters.templatetags.faces import face


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("Samira the Moth", "S"),
        ("the ferryman", "F"),
        ("The", "T"),
        ("Guard 2", "2"),
        ("Sentry (12)", "12"),
        ("“élan”", "É"),
        (label("علی"), "ع"),
        ("Someone unseen", "?"),
        ("…", "?"),
    ],
)
def test_the_letter_is_what_tells_them_apart(name, letter):
    assert monogram(name).letter == letter


def test_a_numbered_group_shares_a_colour_and_others_vary():
    assert monogram("Guard 1").colour == monogram("Guard 2").colour
    names = ["Corwin", "Fiona", "Dalt", "Luke", "Mandor", "Bleys"]
    assert len({monogram(name).colour for name in names}) > 2


def test_a_name_is_never_markup():
    assert "<b" not in face('"><b>')
