import pytest

from resolution.posts.commands import parse
from resolution.posts.whispers import GM
from rpgtools.refusal import Refusal

NAMES = [
    *(("Gail", GM), ("Ann", "ann"), ("Ann Marie", "marie"), ("Émile", "emile"), ("Ben", "ben")),
    *(("Samira the Moth", "ann"), ("The Ox", "ben"), ("Guy One", "ben"), ("Guy Two", "emile")),
]


@pytest.mark.parametrize(
    ("typed", "to", "text"),
    [
        ("/w GM I pocket the ring", {GM}, "I pocket the ring"),
        ("/W gail\nTwo\nlines", {GM}, "Two\nlines"),
        ("/w the GM hello", {GM}, "hello"),
        ("  /gm hello", {GM}, "hello"),
        ("/whisper emile: hello", {"emile"}, "hello"),
        ("/tell @Ben, she is lying", {"ben"}, "she is lying"),
        ("/w Ben Ann is lying", {"ben"}, "Ann is lying"),
        ("/w [Ben] Ann is lying", {"ben"}, "Ann is lying"),
        ("/w Ben and GM hello", {"ben"}, "and GM hello"),
        ("/w Ben,Émile hello", {"ben", "emile"}, "hello"),
        ("/w [Ben, Ann Marie] hello", {"ben", "marie"}, "hello"),
        ("/w Ann hello", {"ann"}, "hello"),
        ('/w "Ann" Marie is lying', {"ann"}, "Marie is lying"),
        ("/w “Ann Marie” hello", {"marie"}, "hello"),
        ("/w Samira hello", {"ann"}, "hello"),
        ("/w Samira the Moth hello", {"ann"}, "hello"),
        ("/w Ben /me winks", {"ben"}, "winks"),
        ("/w Ben /gmroll d6", {GM}, ""),
        ("/me bows", None, "bows"),
        ("//w is how to whisper", None, "\\/w is how to whisper"),
        ("Either/or, and 1/2", None, "Either/or, and 1/2"),
        ("...me? !!! .5 of it", None, "...me? !!! .5 of it"),
        ("Try\n```\n/roll d6\n```", None, "Try\n```\n/roll d6\n```"),
    ],
)
def test_what_is_said_and_to_whom(typed, to, text):
    said = parse(typed, NAMES)
    assert (said.to, said.text) == (to, text)


@pytest.mark.parametrize(
    ("typed", "formula", "label"),
    [
        ("/roll 2d6+1 Pick the lock", "2d6+1", "Pick the lock"),
        ("/r d20", "1d20", ""),
        ("/rd20", "1d20", ""),
        ("/R 2D6 − 1 + 3 # luck", "2d6+2", "luck"),
        ("/gmroll 4df-1", "4dF−1", ""),
        ("/gr d% - weather", "1d100", "weather"),
        ("/roll 1d8-d4 3 guards", "1d8−1d4", "3 guards"),
        ("/roll 100d2", "100d2", ""),
    ],
)
def test_dice(typed, formula, label):
    said = parse(typed, NAMES)
    assert (str(said.formula), said.text) == (formula, label)
    assert said.to == ({GM} if typed.startswith("/g") else None)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("/shrug", "“/shrug” is not a command"),
        ("/ w GM psst", "not a command"),
        ("/wGM psst", "not a command"),
        ("\u200b/w GM psst", "only at the start"),
        ("／w GM psst", "not a command"),
        ("\\w GM psst", "looks like a command"),
        ("!roll d6", "looks like a command"),
        ("Hello all\n/w GM psst", "only at the start"),
        ("/me waves\n/gm psst", "only at the start"),
        ("/roll d6 /gm psst", "only be added up"),
        ("/w", "Say to whom"),
        ("/w Ben", "Type your words"),
        ("/me", "Type your words"),
        ("/w Be psst", "No player goes by “Be”"),
        ("/w The plan is off", "No player goes by “The”"),
        ("/w Ben,Bob psst", "No player goes by “Bob”"),
        ("/w Ben, Ann meet me", r"Is this for Ann too\? Write /w \[Ben\] or /w \[Ben, Ann\]"),
        ("/w The Ox and Samira meet me", "Is this for Samira too"),
        ("/w Guy psst", "more than one person"),
        ("/w Ann Marie psst", "more than one person"),
        *((f"/roll {dice}", "Write dice as") for dice in ("", "7", "4d6kh3", "2d6!", "2d6 * 2")),
        *((f"/roll {dice}", "Write dice as") for dice in ("2d6+", "d6 d8", "2d20 kh", "٢d6")),
        *((f"/roll {dice}", "2 to 100 sides") for dice in ("d1", "d0", "d101")),
        *((f"/roll {dice}", "1 to 100 dice") for dice in ("0d6", "101d6", "60d6+41d4")),
        pytest.param("/roll " + "9" * 9000 + "d6", "1 to 100 dice", id="digits"),
        ("/roll d6+10000", "9,999 at most"),
        ("/roll d6" + "+1" * 10, "10 terms at most"),
        ("/roll d6 " + "a" * 201, "200 characters at most"),
    ],
)
def test_what_is_held_back(typed, hint):
    with pytest.raises(Refusal, match=hint):
        parse(typed, NAMES)


def test_a_player_who_is_called_gm_gets_none_of_the_gms_whispers():
    with pytest.raises(Refusal, match="more than one"):
        parse("/w GM psst", [("gm", "mallory")])
    assert parse("/gm psst", [("gm", "mallory")]).to == {GM}
