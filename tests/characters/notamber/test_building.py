import pytest
from django.urls import reverse

from characters.files import sheet_file
from characters.notamber import store
from characters.notamber.examples import EXAMPLES
from characters.visibility import Cast
from rpgtools.refusal import Refusal
from tests.factories import NotAmberNPCFactory, NotAmberPCFactory
from tests.markup import Page
from tests.table import Table, words

HEAD = {"format": "rpgtools-sheet", "version": 1, "system": "notamber"}


@pytest.fixture
def notamber(db):
    """A NotAmber campaign in which nobody has a character yet."""
    return Table("notamber")


def step(character, key):
    return reverse("build", args=[character.uid, key])


def sheet(notamber, character):
    return Cast(notamber.gm).by_uid[character.uid]


def change_settings(notamber, do="save", **values):
    url = notamber.url("settings")
    drawn = Page(notamber.get(notamber.gm, url)).form_with("save").values
    return notamber.post(notamber.gm, f"{url}?part=rules", {**drawn, **values}, do=do)


def cast_page(table):
    return words(table.get(table.gm, table.url("cast")))


def test_a_draft_is_saved_and_counted_but_cannot_be_submitted(notamber):
    pc = NotAmberPCFactory(seat=notamber.ann, blank=True, draft=True)
    assert "7 points left" in words(notamber.post(notamber.ann, step(pc, "stats"), fire=7))
    assert "1 point over" in words(notamber.post(notamber.ann, step(pc, "stats"), air=10))
    assert "stays a draft" in words(notamber.post(notamber.ann, step(pc, "review"), do="finish"))
    refused = notamber.post(notamber.ann, step(pc, "stats"), fire="1", water="many")
    assert words(refused).count("Give a whole number from 2 to 99") == 2
    assert list(store.sheet_of(sheet(notamber, pc)).stats.values()) == [7, 10, 2, 2]


def test_descriptors_keep_their_lines_and_repeats_are_named(notamber):
    pc = NotAmberPCFactory(seat=notamber.ann, blank=True, draft=True)
    url = step(pc, "descriptors")
    notamber.post(notamber.ann, url, descriptor_1="盗賊", descriptor_3="Quiet")
    drawn = Page(notamber.get(notamber.ann, url)).form_with("go:powers").values
    assert [drawn[f"descriptor_{n}"] for n in (1, 2, 3)] == [["盗賊"], [""], ["Quiet"]]
    assert "bad_stuff" not in drawn
    assert "is there twice" in words(notamber.post(notamber.ann, url, descriptor_2="QUIET"))
    assert "80 characters at most" in words(notamber.post(notamber.ann, url, descriptor_2="x" * 81))


def test_two_tabs_lose_neither_edit(notamber):
    pc = NotAmberPCFactory(seat=notamber.ann, blank=True, draft=True)
    url = step(pc, "powers")
    drawn = Page(notamber.get(notamber.ann, url)).form_with("go:review").values
    assert "Power 2" in words(notamber.post(notamber.ann, url, drawn, power_1="Flight"))
    clash = notamber.post(notamber.ann, url, drawn, power_1="Second sight")
    assert "changed elsewhere to “Flight”" in words(clash)
    assert 'value="Second sight"' in clash.content.decode()


def test_a_quick_npc_is_fleshed_out_and_lowering_its_tier_discards_nothing(notamber):
    notamber.post(
        notamber.gm, notamber.url("add_to_scene"), {"quick-name": "Bandit", "quick-tier": 3}
    )
    npc = notamber.campaign.characters.get()
    assert "Tier 3 · 6 at their job" in notamber.page(notamber.gm)
    three = {f"descriptor_{n}": text for n, text in enumerate(["Sly", "Fast", "Mean"], 1)}
    notamber.post(notamber.gm, step(npc, "descriptors"), three, fleshed_out="on")
    notamber.post(notamber.gm, step(npc, "stats"), earth=30)
    assert "at most 2 descriptors" in words(notamber.post(notamber.gm, step(npc, "tier"), tier=2))
    assert "Tier 2 · Sly · Fast · Mean · Earth ♣ 30" in cast_page(notamber)


def test_a_setting_says_what_it_will_flag_and_takes_nothing_off_a_sheet(notamber):
    pc = NotAmberPCFactory(seat=notamber.ann, example="Isaude Marrow")
    before = store.sheet_of(sheet(notamber, pc))
    preview = change_settings(notamber, do="", capped="on", cap=7)
    assert "Isaude Marrow will be flagged. Fire ♠ is 8" in words(preview)
    assert "Breaks a rule" not in notamber.page(notamber.gm)
    change_settings(notamber, capped="on", cap=7)
    assert "Breaks a rule" in notamber.page(notamber.gm)
    assert store.sheet_of(sheet(notamber, pc)) == before


def test_a_cap_that_nobody_could_build_under_is_refused(notamber):
    assert "raise the cap to 5" in words(change_settings(notamber, capped="on", cap=4))
    change_settings(notamber, capped="on", cap=5)
    assert "raise the cap to 6" in words(change_settings(notamber, points=13))


def test_bad_stuff_stays_on_the_sheet_when_the_option_goes_off(notamber):
    change_settings(notamber, bad_stuff="on")
    pc = NotAmberPCFactory(seat=notamber.ann, bad_stuff="Cursed")
    change_settings(notamber, bad_stuff=[])
    page = words(notamber.get(notamber.ann, pc.get_absolute_url()))
    assert "Cursed Bad Stuff" in page
    assert "it is off" in page


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_a_ready_made_character_is_legal_and_round_trips(notamber, example):
    assert sheet_file.check({**HEAD, **example}) == []
    pc = NotAmberPCFactory(seat=notamber.ann, blank=True, **example)
    npc = NotAmberNPCFactory(campaign=notamber.campaign, tier=None, **example)
    assert sheet_file.dump_for(pc, notamber.ann) == {**HEAD, **example}
    assert sheet_file.check(sheet_file.dump(npc)) == []


def test_a_tier_on_a_player_characters_file_is_refused():
    with pytest.raises(Refusal, match="only NPCs have one"):
        sheet_file.check({**HEAD, "name": "Bandit", "tier": 3})


def test_a_ready_made_npc_takes_the_tier_chosen_above_it(notamber):
    sent = {"quick-name": "The cousin", "quick-tier": 2}
    notamber.post(notamber.gm, notamber.url("quick_npc"), sent, do="ready:Isaude Marrow")
    page = cast_page(notamber)
    assert "The cousin" in page
    assert "Tier 2 · Roof runner · Disowned heiress · Fire ♠ 8" in page
