"""Lists as people keep them in documents, chat and spreadsheets."""

import pytest

from characters.pickfive.rules import EXAMPLES, Scale, Sheet, holding
from characters.pickfive.rules.paste import PastedNPC, read_paste

CORWIN, BENEDICT, BLEYS, FIONA, MERLIN, *_ = (PastedNPC(e.name, e.sheet) for e in EXAMPLES)
LIST = "WAR WAR END END Pattern"


def read(text):
    paste = read_paste(text)
    assert paste.errors == ()
    return list(paste.npcs)


@pytest.mark.parametrize(
    "start",
    [
        *("Corwin –", "Corwin—", "Corwin -", "Corwin =", "Corwin |", "Corwin：", "Corwin →"),
        *("•\tCorwin:", "\uf0b7\tCorwin", "o\tCorwin\t", "▪Corwin:", "12) Corwin:", "a) Corwin"),
        *("Corwin *", "Corwin**:", "Corwin†", "Corwin¹:", "Corwin[1]:", "> - [ ] Corwin:"),
        *("**Corwin**:", "**Corwin:**", "## Corwin:", "`Corwin`", '"Corwin",', "3\tCorwin\t"),
        *("[10:32] Gail: Corwin:", "25/12/2026, 10:32 - Gail: Corwin –", "\u200eCorwin\u200b:"),
    ],
)
def test_what_stands_around_a_name_is_no_part_of_it(start):
    assert read(f"{start} {LIST}") == [CORWIN]


@pytest.mark.parametrize(
    "name", ["A. Smith", "Guard 1", "Jean-Luc", "God of War", "Corwin, Prince of Amber", "Elder"]
)
@pytest.mark.parametrize("rest", [f": {LIST}", f" – {LIST}", ",WAR,WAR,END,END,Pattern"])
def test_what_is_part_of_a_name_stays(name, rest):
    assert read(name + rest) == [PastedNPC(name, CORWIN.sheet)]


@pytest.mark.parametrize(
    ("line", "npc"),
    [
        ("Corwin: Warfare, Warfare, Endurance, Endurance, and Pattern Imprint.", CORWIN),
        ("Corwin (WAR/WAR/END/END/Pattern)", CORWIN),
        ("Corwin (Warfare, Warfare, Endurance, Endurance & Pattern)", CORWIN),
        ("Corwin #1 Warfare #2 Warfare #3 END #4 END #5 Pattern", CORWIN),
        ("Corwin: 5. Pattern, 1. WAR, 3. END, 2. WAR, 4. END", CORWIN),
        ("Corwin: WAR (#1), WAR (#2), END (#3), END (#4), basic Pattern (#5)", CORWIN),
        ('Corwin,"WAR, WAR, END, END, Pattern",,', CORWIN),
        ('"Corwin","WAR","WAR","END","END","Pattern","peer",""', CORWIN),
        ("Corwin: ＷＡＲ，ＷＡＲ，ＥＮＤ，ＥＮＤ，Pattern。", CORWIN),
        ("Benedict: Warfare ×4, Pattern", BENEDICT),
        ("Benedict 4x WAR Pattern", BENEDICT),
        ("Bleys: PSY, WAR (x2), Pattern and Sorcery", BLEYS),
        ("Fiona: 1 Psyche 2 Advanced Pattern 3 Psyche 4 Psyche 5 Magic", FIONA),
        ("Fiona: PSY Pattern (Advanced) PSY PSY Power Words", FIONA),
        ("Merlin Adv. Logrus Mastery, Pattern, Magic, Trump Artistry, Shape Shift", MERLIN),
    ],
)
def test_ways_to_write_the_picks(line, npc):
    assert read(line) == [npc]


@pytest.mark.parametrize(
    "text",
    [
        "Ysolde\tWAR\tEND\tWAR\tPattern\tWar Dogs",
        "| Ysolde | WAR | END | WAR | Pattern | War Dogs |",
        "Ysolde,WAR,END,WAR,Pattern,War Dogs",
        "Ysolde: WAR, END, WAR, Pattern and War Dogs.",
        "Ysolde: WAR; END; WAR; Pattern; Holding: War Dogs",
        "Ysolde: #1 WAR #2 END #3 WAR #4 Pattern #5 War Dogs",
        "Ysolde\n1. WAR\n2. END\n3. WAR\n4. Pattern\n5. War Dogs",
    ],
)
def test_a_holding_with_a_place_of_its_own_needs_no_quotes(text):
    [npc] = read(text)
    assert (npc.name, npc.sheet.picks[-1]) == ("Ysolde", holding("War Dogs"))


@pytest.mark.parametrize(
    "text",
    [
        "Court\n\nName\t#1\t#2\t#3\t#4\t#5\nCorwin\tWAR\tWAR\tEND\tEND\tPattern\nGuard\tmortal",
        f"Notes,Top Five,NPC,Scale\nlost,{LIST},Corwin,\n,,,\nbored,,Guard,Mortal",
        ";5th;1st;2nd;3rd;4th;Scale\nCorwin;Pattern;WAR;WAR;END;END\nGuard;;;;;;mortal",
        f'Source: me\nNPC\tPicks\tNotes\nCorwin\t{LIST}\t"Lost.\n\n{"Sad. " * 120}"\nGuard\tmortal',
        f"| Name | Picks |\n|---|:--|\n| Corwin | {LIST} |\n| Guard | mortal |",
        f"```\n# Amber\nCorwin: {LIST}\n\nServants:\n- Guard (mortal)\n```",
        f"Gail — Today at 10:32 PM\nCorwin: {LIST}\nGail — 10:40\nGuard: mortal",
        f"Corwin * {LIST}\t\tGuard ** (mortal)\n*  Made smaller. ** As a youth.",
        f"**Corwin**\n{LIST}\n\n**Guard**\nMortal scale",
        "Corwin:\n  - Warfare\n  - Warfare\n  - END\n  - END\n  - Pattern\nGuard: mortal",
        f"Name: Corwin\nTop Five: {LIST}\n\nName: Guard\nScale: mortal",
        "Corwin: WAR WAR END\nEND Pattern\nGuard – mortal",
    ],
)
def test_whole_pages(text):
    assert read(text) == [CORWIN, PastedNPC("Guard", Sheet(scale=Scale.MORTAL))]


@pytest.mark.parametrize(
    "line", ["Ysolde,Ravens,WAR,END,WAR,Pattern", "Ysolde “Ravens”, WAR, END, WAR, Pattern"]
)
def test_a_holding_may_come_first(line):
    [npc] = read(line)
    assert (npc.name, npc.sheet.picks[0]) == ("Ysolde", holding("Ravens"))


def test_whatever_is_left_out_is_named():
    paste = read_paste(f"The court\nName\tPicks\tNotes\nCorwin\t{LIST}\tLost his memory")
    assert [each.left_out for each in paste.readings] == [
        "A heading.",
        "A header row. Not used: Notes.",
        "",
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Eric\tWAR\tWAR\tEND\tEND\tPatern", "Did you mean Pattern?"),
        ("Eric: WAR, END, END, STR, Warfare (swords only)", "Warfare or a Holding?"),
        ("Eric\tAdvanced Pattern [walked it twice]\tWAR\tEND\tEND\tSTR", "Pattern or a Holding?"),
        ("Eric: WAR, WAR, END, STR, Endurance: very high", "Endurance or a Holding?"),
        ("Eric: WAR, Advanced Patern, END, END, WAR", "is not an Attribute or a Power"),
        ("Eric: WAR WAR END END Advanced Pattern", "Pattern at #5 is not Advanced"),
        ("Eric: Advanced WAR WAR END END Pattern", "Only a Power is Advanced"),
        ("Eric: WAR 2 END 2 Pattern", "write WAR WAR or WAR ×2"),
        ("Eric, WAR, WAR, WAR, END, END, Pattern", "has 6; remove 1"),
        ("Eric: tall, dark, proud, cruel, rich", "“tall” is not an Attribute"),
        ("Eric: WAR WAR END Sorcery Conjuration", "Magic is picked 2 times"),
        ("WAR\tWAR\tEND\tEND\tPattern\tEric", "Put the name first"),
        ("Eric: and", "give five picks"),
        ("Eric", "give five picks"),
    ],
)
def test_a_doubtful_line_is_refused_and_never_guessed_at(line, says):
    [error] = read_paste(f"Corwin: {LIST}\n{line}\nGuard: mortal").errors
    assert error.startswith("Line 2, ")
    assert says in error


@pytest.mark.parametrize("name", ["Guard #1", "Guard #12", "Guard (1)", "Lord Holding", "M*A*S*H"])
@pytest.mark.parametrize("gap", [": ", " ", "\t", " – "])
def test_a_name_may_end_like_part_of_a_list(name, gap):
    assert read(f"{name}: mortal\n{name}{gap}{LIST}") == [
        PastedNPC(name, Sheet(scale=Scale.MORTAL)),
        PastedNPC(name, CORWIN.sheet),
    ]


@pytest.mark.parametrize("gap", [" ", ": ", "\n"])
@pytest.mark.parametrize("between", [" ", ", "])
def test_a_colon_may_follow_a_slot_number(gap, between):
    picks = between.join(f"#{slot}: {pick}" for slot, pick in enumerate(LIST.split(), 1))
    assert read(f"Corwin{gap}{picks}") == [CORWIN]


def test_a_name_before_a_colon_may_have_a_bar_in_it():
    assert read(f"Corwin | Carl: {LIST}") == [PastedNPC("Corwin | Carl", CORWIN.sheet)]


def test_a_numbered_name_with_a_bad_list_is_no_heading():
    [error] = read_paste(f"Guard #1: mortl\nCorwin: {LIST}").errors
    assert error.startswith("Line 1, ")


@pytest.mark.parametrize(
    "text",
    [
        "Name\tWarfare\tPsyche\tStrength\tEndurance\tPattern\nEric\t2\t0\t1\t1\t1",
        "| Amberite | WAR | PSY | STR | END | Pattern |\n|---|\n| Eric | x | | x | x | x |",
        "NPC,Psyche,Warfare\nEric,Amber,Chaos",
    ],
)
def test_a_column_for_each_attribute_is_refused(text):
    [error] = read_paste(text).errors
    assert "Picks need an order" in error


@pytest.mark.parametrize("name", ["**Eric** (King)", "Eric† (King)", "__Eric__ (*King*)"])
def test_marks_within_a_name_are_dropped(name):
    assert read(f"{name} — {LIST}") == [PastedNPC("Eric (King)", CORWIN.sheet)]


@pytest.mark.parametrize("note", ["* dead since Patternfall", "† Dead", "*lost in the war"])
@pytest.mark.parametrize("npc", [f"Eric*: {LIST}", f"* Eric: {LIST}", "Eric (mortal)"])
def test_a_footnote_is_left_out(npc, note):
    assert [each.left_out for each in read_paste(f"{npc}\n{note}").readings] == ["", "A note."]


def test_a_starred_name_among_starred_npcs_is_no_footnote():
    [error] = read_paste(f"* Corwin: {LIST}\n* Eric\n* Guard of the gate (mortal)").errors
    assert error.startswith("Line 2, ")


@pytest.mark.parametrize(
    ("end", "label"),
    [
        (" Holding (Army, navy)", "Army, navy"),
        (" Holding: Arden", "Arden"),
        ("\tHolding\tArden", "Arden"),
        ("\tHolding\tArmy", "Army"),
        ("\tHolding\telder", "Holding"),
        ("\tNorthern Holding (Arden)", "Northern Holding (Arden)"),
    ],
)
def test_the_word_holding_and_its_label_are_one_pick(end, label):
    [npc] = read(f"Julian\tWAR\tEND\tSTR\tPattern{end}")
    assert npc.sheet.picks[4:] == (holding(label),)


def test_a_terminals_colours_are_dropped():
    (npc,) = read_paste("\x1b[1;32mEric\x1b[0m: WAR WAR END END Pattern").npcs
    assert npc.name == "Eric"
