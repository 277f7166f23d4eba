from characters.pickfive import rules
from characters.pickfive.store import sheet_of
from rpgtools import limits
from tests.factories import PickFiveNPCFactory
from tests.table import words

LINES = "Corwin: WAR WAR END END Pattern\r\nGate guard\tmortal"


def test_pasted_npcs_start_hidden_and_off_stage(pickfive):
    pickfive.post(pickfive.gm, pickfive.url("pickfive:paste"), lines=LINES, do="add")
    corwin, guard = pickfive.campaign.characters.order_by("pk")
    assert sheet_of(corwin) == rules.EXAMPLES[0].sheet
    assert (guard.name, sheet_of(guard).scale) == ("Gate guard", "mortal")
    assert (corwin.in_scene, guard.in_scene) == (False, False)
    assert "Gate guard" in words(pickfive.get(pickfive.gm, pickfive.url("cast")))
    assert "Gate guard" not in words(pickfive.get(pickfive.ann, pickfive.url("cast")))


def test_shown_npcs_keep_their_picks_secret(pickfive):
    pickfive.post(pickfive.gm, pickfive.url("pickfive:paste"), lines=LINES, do="add", shown="on")
    cast = words(pickfive.get(pickfive.ann, pickfive.url("cast")))
    assert "Corwin" in cast
    assert "Warfare" not in cast
    assert "Mortal" not in cast


def test_a_bad_line_adds_nobody_and_keeps_the_text(pickfive):
    response = pickfive.post(
        pickfive.gm, pickfive.url("pickfive:paste"), lines=f"\n{LINES}\nEric: WAR", do="add"
    )
    assert response.status_code == 422
    assert "Line 4, “Eric: WAR”" in words(response)
    assert "Corwin: WAR WAR END END Pattern" in words(response)
    assert not pickfive.campaign.characters.exists()


def test_a_paste_that_overfills_the_cast_adds_nobody(pickfive, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    assert "limit" in words(
        pickfive.post(pickfive.gm, pickfive.url("pickfive:paste"), lines=LINES, do="add")
    )
    assert not pickfive.campaign.characters.exists()


def test_a_quick_npc_takes_a_name_a_scale_and_perhaps_a_list(pickfive):
    def add(**fields):
        sent = {f"quick-{name}": value for name, value in fields.items()}
        return pickfive.post(pickfive.gm, pickfive.url("quick_npc"), sent, do="add")

    add(name="Guard", scale="mortal")
    add(name="King", scale="elder", picks="war war end end pattern")
    assert "has 1; add 4 more" in words(add(name="Page", picks="WAR"))
    assert [sheet_of(npc) for npc in pickfive.campaign.characters.order_by("pk")] == [
        rules.Sheet(scale=rules.Scale.MORTAL),
        rules.Sheet(rules.EXAMPLES[0].sheet.picks, scale=rules.Scale.ELDER),
    ]


def test_the_preview_shows_good_and_bad_lines_and_adds_nobody(pickfive):
    PickFiveNPCFactory(campaign=pickfive.campaign, example="Corwin")
    lines = f"NPCs\n{LINES}\n<b>Ann</b>: WAR, WAR, END, END, Fleet\nEric: WAR"
    response = pickfive.post(pickfive.gm, pickfive.url("pickfive:paste"), lines=lines)
    said = words(response)
    assert "3 NPCs, and 1 line to put right." in said
    assert "Line 1, “ NPCs ”, is left out." in said
    assert "Pattern Someone in the cast has this name already." in said
    assert "<b>Ann</b> Warfare Warfare Endurance Endurance Fleet Holding" in said
    assert "Line 5: Eric: WAR The list takes exactly 5 picks" in said
    assert pickfive.campaign.characters.count() == 1


def test_a_ready_made_npc_takes_the_name_scale_and_number_chosen_above_it(pickfive):
    def add(**fields):
        sent = {f"quick-{name}": value for name, value in fields.items()}
        return pickfive.post(pickfive.gm, pickfive.url("quick_npc"), sent, do="ready:Corwin")

    add(name="Twin", scale="elder", count=2)
    add()
    assert "A ready-made NPC has a list" in words(add(picks="PSY PSY PSY PSY PSY"))
    cast = pickfive.campaign.characters.order_by("pk")
    assert [(npc.name, sheet_of(npc).scale) for npc in cast] == [
        ("Twin 1", "elder"),
        ("Twin 2", "elder"),
        ("Corwin", "peer"),
    ]
    assert {sheet_of(npc).picks for npc in cast} == {rules.EXAMPLES[0].sheet.picks}
