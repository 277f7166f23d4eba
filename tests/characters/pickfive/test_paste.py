import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.pickfive.rules import EXAMPLES, Scale, Sheet, holding, problems
from characters.pickfive.rules.paste import MOST_LINES, PastedNPC, read_paste

SHEETS = {example.name: example.sheet for example in EXAMPLES}


@pytest.mark.parametrize(
    "line",
    [
        "Corwin: WAR WAR END END Pattern",
        "  Corwin :war,war , end,END,pattern \r\n\r\n",
        "Corwin:\tWarfare\tWarfare\tEndurance\tEndurance\tPATTERN",
        "Corwin\tWAR\tWAR\tEND\tEND\tPattern\t\t",
        "Corwin, WAR, WAR, END, END, Pattern",
        "Corwin WAR WAR END END Pattern",
        "- Corwin (peer): WAR; WAR; END; END; Pattern",
        "\ufeffCorwin:\u00a0WAR\u00a0WAR END END Pattern",
    ],
)
def test_ordinary_ways_to_write_a_line(line):
    assert read_paste(line).npcs == (PastedNPC("Corwin", SHEETS["Corwin"]),)


def test_picks_of_several_words_need_no_commas():
    merlin, spy = read_paste(
        "Merlin: Logrus Pattern Magic Trump Shape Shift\n"
        "夜の女王: shape-shifting spies and agents Friends & Allies “Ravens, of Arden” psy"
    ).npcs
    assert merlin.sheet == SHEETS["Merlin"]
    assert spy.name == "夜の女王"
    assert [pick.name for pick in spy.sheet.picks] == [
        "Shape Shifting",
        "Spies and Agents",
        "Friends & Allies",
        "Ravens, of Arden",
        "Psyche",
    ]


def test_a_name_may_hold_rule_words_and_quotes():
    [npc] = read_paste('The "Elder" of War: WAR WAR WAR WAR "Fleet: north"').npcs
    assert (npc.name, npc.sheet.scale) == ('The "Elder" of War', Scale.PEER)
    assert npc.sheet.picks[-1] == holding("Fleet: north")


def test_a_scale_goes_after_the_name_or_among_the_picks():
    king, guard = read_paste("King (Elder): PSY PSY WAR WAR Pattern\nGuard: mortal").npcs
    assert (king.name, king.sheet.scale) == ("King", Scale.ELDER)
    assert guard.sheet == Sheet(scale=Scale.MORTAL)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Eric: WAR WAR END Pattern", "has 4; add 1 more"),
        ("Eric: WAR WAR END END Patern", "Did you mean Pattern?"),
        ("Eric: WAR WAR END END Hellhounds", "Put a Holding in quotes"),
        ("Eric: WAR WAR END Pattern pattern", "Pattern is picked 2 times"),
        ('Eric: WAR WAR END END ""', "needs a label"),
        ("Eric (elder): mortal", "one scale"),
        (": WAR WAR END END Pattern", "name"),
        ("Eric", "give five picks"),
        ("E" * 61 + ": WAR WAR END END Pattern", "shorten it"),
        ("Eric: " + "WAR " * 200, "one NPC a line"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_half_read(line, says):
    paste = read_paste(f"Corwin: WAR WAR END END Pattern\n\n{line}")
    [error] = paste.errors
    assert error.startswith("Line 3, ")
    assert says in error
    assert paste.npcs == ()


def test_nothing_and_too_much():
    assert "one NPC a line" in read_paste(" \n").errors[0]
    assert f"up to {MOST_LINES}" in read_paste("A: mortal\n" * (MOST_LINES + 1)).errors[0]


WORDS = ["WAR", "Pattern", "Shape", "Shift", "elder", "Ann", ":", '"', ",", "\t", "\n", "(", ")"]
WORDS += ["Advanced", "×2", "2x", "#1", "and", "–", "|", "Name", "Picks", "•", "**", "Scale:"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)).map(" ".join))
def test_any_text_gives_legal_npcs_or_errors(text):
    paste = read_paste(text)
    assert bool(paste.npcs) != bool(paste.errors)
    assert all(npc.name for npc in paste.npcs)
    assert not any(problems(npc.sheet, npc=True) for npc in paste.npcs)
