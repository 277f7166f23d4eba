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
