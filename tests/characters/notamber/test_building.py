import pytest
from django.urls import reverse

from characters.files import sheet_file
from characters.notamber import store
from characters.notamber.examples import EXAMPLES
from characters.visibility import Cast
from rpgtools.refusal import Refusal
from tests.markup import Page
from tests.table import Table, words

HEAD = {"format": "rpgtools-sheet", "version": 1, "system": "notamber"}


@pytest.fixture
def table(db):
    return Table("notamber")


def step(character, key):
    return reverse("build", args=[character.uid, key])


def sheet(table, character):
    return Cast(table.gm).by_uid[character.uid]


def change_settings(table, do="save", **values):
    url = table.url("settings")
    drawn = Page(table.get(table.gm, url)).form_with("save").values
    return table.post(table.gm, f"{url}?part=rules", {**drawn, **values}, do=do)


def test_a_draft_is_saved_and_counted_but_cannot_be_submitted(table):
    pc = table.pc(table.ann, {"name": "Tamsin"}, approved=False)
    assert "7 points left" in words(table.post(table.ann, step(pc, "stats"), fire=7))
    assert "1 point over" in words(table.post(table.ann, step(pc, "stats"), air=10))
    assert "stays a draft" in words(table.post(table.ann, step(pc, "review"), do="finish"))
    refused = table.post(table.ann, step(pc, "stats"), fire="1", water="many")
    assert words(refused).count("Give a whole number from 2 to 99") == 2
    assert list(store.sheet_of(sheet(table, pc)).stats.values()) == [7, 10, 2, 2]


def test_descriptors_keep_their_lines_and_repeats_are_named(table):
    pc = table.pc(table.ann, {"name": "Tamsin"}, approved=False)
    url = step(pc, "descriptors")
    table.post(table.ann, url, descriptor_1="盗賊", descriptor_3="Quiet")
    drawn = Page(table.get(table.ann, url)).form_with("go:powers").values
    assert [drawn[f"descriptor_{n}"] for n in (1, 2, 3)] == [["盗賊"], [""], ["Quiet"]]
    assert "bad_stuff" not in drawn
    assert "is there twice" in words(table.post(table.ann, url, descriptor_2="QUIET"))
    assert "80 characters at most" in words(table.post(table.ann, url, descriptor_2="x" * 81))


def test_two_tabs_lose_neither_edit(table):
    pc = table.pc(table.ann, {"name": "Tamsin"}, approved=False)
    url = step(pc, "powers")
    drawn = Page(table.get(table.ann, url)).form_with("go:review").values
    assert "Power 2" in words(table.post(table.ann, url, drawn, power_1="Flight"))
    clash = table.post(table.ann, url, drawn, power_1="Second sight")
    assert "changed elsewhere to “Flight”" in words(clash)
    assert 'value="Second sight"' in clash.content.decode()


def test_a_quick_npc_is_fleshed_out_and_lowering_its_tier_discards_nothing(table):
    table.post(table.gm, table.url("quick_npc"), {"quick-name": "Bandit", "quick-tier": 3})
    npc = table.campaign.characters.get()
    assert "Tier 3 · 6 at their job" in table.page(table.gm)
    three = {f"descriptor_{n}": text for n, text in enumerate(["Sly", "Fast", "Mean"], 1)}
    table.post(table.gm, step(npc, "descriptors"), three)
    table.post(table.gm, step(npc, "stats"), earth=30)
    assert "at most 2 descriptors" in words(table.post(table.gm, step(npc, "tier"), tier=2))
    assert "Tier 2 · Sly · Fast · Mean · Earth ♣ 30" in table.page(table.gm)


def test_a_setting_says_what_it_will_flag_and_takes_nothing_off_a_sheet(table):
    pc = table.pc(table.ann, EXAMPLES[0])
    before = store.sheet_of(sheet(table, pc))
    preview = change_settings(table, do="", capped="on", cap=7)
    assert "Isaude Marrow will be flagged. Fire ♠ is 8" in words(preview)
    assert "Breaks a rule" not in table.page(table.gm)
    change_settings(table, capped="on", cap=7)
    assert "Breaks a rule" in table.page(table.gm)
    assert store.sheet_of(sheet(table, pc)) == before


def test_a_cap_that_nobody_could_build_under_is_refused(table):
    assert "raise the cap to 5" in words(change_settings(table, capped="on", cap=4))
    change_settings(table, capped="on", cap=5)
    assert "raise the cap to 6" in words(change_settings(table, points=13))


def test_bad_stuff_stays_on_the_sheet_when_the_option_goes_off(table):
    change_settings(table, bad_stuff="on")
    pc = table.pc(table.ann, {**EXAMPLES[0], "bad_stuff": "Cursed"})
    change_settings(table, bad_stuff=[])
    page = words(table.get(table.ann, pc.get_absolute_url()))
    assert "Cursed Bad Stuff" in page
    assert "it is off" in page


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_a_ready_made_character_is_legal_and_round_trips(table, example):
    assert sheet_file.check({**HEAD, **example}) == []
    assert sheet_file.dump(table.pc(table.ann, example)) == {**HEAD, **example}
    assert sheet_file.check(sheet_file.dump(table.npc(example))) == []


def test_a_tier_on_a_player_characters_file_is_refused():
    with pytest.raises(Refusal, match="only NPCs have one"):
        sheet_file.check({**HEAD, "name": "Bandit", "tier": 3})
