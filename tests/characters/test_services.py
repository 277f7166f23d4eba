from django.urls import reverse

from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns.audiences import GM_ONLY
from tests.factories import BrawnNPCFactory, PCFactory
from tests.markup import Page
from tests.table import words


def press(table, seat, character, action, **more):
    return table.post(seat, reverse(action, args=[character.uid]), **more)


def source(table, seat):
    return table.get(seat, table.url("table")).content.decode()


def test_new_npcs_start_hidden_and_several_are_numbered(table):
    form = {"quick-name": "Guard", "quick-count": 3, "quick-brawn": 3}
    table.post(table.gm, table.url("add_to_scene"), form, do="add")
    assert all(f"Guard {number}" in table.page(table.gm) for number in (1, 2, 3))
    assert "Guard" not in source(table, table.ann)


def test_public_numbering_skips_no_number_for_hidden_npcs(table):
    form = {"quick-name": "Guard", "quick-count": 2}
    table.post(table.gm, table.url("add_to_scene"), form, do="add")
    table.post(table.gm, table.url("add_to_scene"), {**form, "quick-shown": "on"}, do="add")
    assert "Guard 1" in table.page(table.ann)
    assert "Guard 3" not in table.page(table.ann)


def test_revealing_an_npc_does_not_open_its_numbers(table):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Troll", brawn=5, hidden=True)
    press(table, table.gm, npc, "reveal_npc")
    assert "Troll appears" in table.page(table.ann)
    assert "Brawn 5" in table.page(table.gm)
    assert "Brawn 5" not in table.page(table.ann)
    assert table.get(table.ann, npc.get_absolute_url()).status_code == 404


def test_a_false_name_hides_the_true_name_and_its_id_until_unmasked(table):
    npc = BrawnNPCFactory(
        campaign=table.campaign, name="Luke", known_for="Luke's luck", alias="Rinaldo"
    )
    table.contest(table.gm, [table.ox, npc])
    assert "Ox against Rinaldo" in table.page(table.ann)
    assert "Ox against Luke" in table.page(table.gm)
    assert "Luke" not in source(table, table.ann)
    assert npc.uid not in source(table, table.ann)
    press(table, table.gm, npc, "unmask_npc")
    assert "Rinaldo is really Luke" in table.page(table.ann)
    assert "Ox against Rinaldo" in table.page(table.ann)


def test_sheets_are_private_until_the_gm_opens_them_and_notes_stay_so(table):
    table.post(table.ann, reverse("notes", args=[table.ox.uid]), notes="Mine")
    table.post(table.gm, reverse("notes", args=[table.ox.uid]), gm_notes="Doomed")
    url = table.ox.get_absolute_url()
    assert table.get(table.ben, url).status_code == 404
    table.post(table.gm, table.url("settings"), {"campaign-open_sheets": "on"}, do="save")
    assert "Brawn 4" in words(table.get(table.ben, url))
    assert "Mine" not in words(table.get(table.ben, url))
    assert "Mine" in words(table.get(table.ann, url))
    assert "Doomed" not in words(table.get(table.ann, url))
    assert "Doomed" in words(table.get(table.gm, url))
    table.post(table.ann, reverse("notes", args=[table.ox.uid]), gm_notes="Blessed")
    assert Character.objects.get(pk=table.ox.pk).gm_notes == "Doomed"


def test_statuses_come_and_go_and_are_limited(table, monkeypatch):
    press(table, table.ann, table.ox, "add_status", status="<b>cursed</b>")
    assert "Ox is marked “<b>cursed</b>”" in table.page(table.ben)
    monkeypatch.setattr(limits, "STATUSES", 1)
    assert "clear one first" in words(
        press(table, table.ann, table.ox, "add_status", do="status:winded")
    )
    press(table, table.gm, table.ox, "clear_status", do=f"clear:{table.ox.statuses.get().uid}")
    assert not table.ox.statuses.exists()


def test_a_character_can_be_handed_on_claimed_and_retired(table):
    press(table, table.gm, table.ox, "hand_over", do=f"hand:{table.ben.uid}")
    assert table.get(table.ann, table.ox.get_absolute_url()).status_code == 404
    press(table, table.gm, table.ox, "hand_over", do="hand:")
    claim = f"claim:{table.ox.uid}"
    assert claim in Page(table.get(table.ann, table.url("table"))).form_with("blank").buttons
    table.post(table.ann, table.url("new_character"), do=claim)
    assert table.post(table.ben, table.url("new_character"), do=claim).status_code == 404
    press(table, table.gm, table.ox, "retire_character")
    assert "Build your character" in table.page(table.ann)
    assert "Retired" in words(table.get(table.ben, table.url("cast")))


def test_a_duplicate_is_hidden_and_has_the_same_sheet(table):
    press(
        table,
        table.gm,
        BrawnNPCFactory(campaign=table.campaign, name="Wolf"),
        "duplicate_character",
    )
    copy = Character.objects.get(name="Wolf 2")
    assert copy.hidden
    assert copy.body.brawn == 3


def test_only_what_has_never_played_can_be_deleted(table):
    assert "retire but not delete" in words(press(table, table.ann, table.ox, "delete_character"))
    spare = PCFactory(seat=table.ann, name="Spare", blank=True, draft=True)
    press(table, table.ann, spare, "delete_character")
    assert not Character.objects.filter(name="Spare").exists()


def test_a_reopened_character_who_has_played_cannot_be_deleted(table):
    table.contest(table.ann, [table.ox])
    table.contest(table.gm, [table.wren], audience=GM_ONLY)
    for character in (table.ox, table.wren):
        press(table, table.gm, character, "reopen_sheet")
    assert "has been in play" in words(press(table, table.ann, table.ox, "delete_character"))
    # A refusal would tell of the secret contest.
    press(table, table.ben, table.wren, "delete_character")
    assert list(table.campaign.characters.all()) == [table.ox]


def test_a_duplicate_that_anyone_can_claim_has_none_of_its_players_notes(table):
    table.post(table.ann, reverse("notes", args=[table.ox.uid]), notes="I mean to betray Wren")
    press(table, table.gm, table.ox, "duplicate_character")
    copy = Character.objects.get(name="Ox 2")
    assert (copy.notes, copy.player_notes.count()) == ("", 0)


def reveal_form(table, npc):
    return Page(table.get(table.gm, reverse("character_tools", args=[npc.uid]))).form_with("reveal")


def test_reveal_uses_the_false_name_that_is_typed_above_it(table):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", hidden=True)
    form = reveal_form(table, luke)
    refused = table.post(table.gm, form.action, form.pressing("reveal", alias="R" * 61))
    assert "60 characters at most" in words(refused)
    assert "appears" not in table.page(table.ann)
    table.post(table.gm, form.action, form.pressing("reveal", alias="Rinaldo"))
    assert "Rinaldo appears" in table.page(table.ann)
    assert "Luke" not in source(table, table.ann)


def test_reveal_keeps_a_false_name_that_was_set_after_its_dialog_opened(table):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", hidden=True)
    form = reveal_form(table, luke)
    press(table, table.gm, luke, "set_alias", alias="Rinaldo")
    table.post(table.gm, form.action, form.pressing("reveal"))
    assert "Rinaldo appears" in table.page(table.ann)


def test_a_duplicate_and_a_file_keep_the_false_name(table):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", alias="Rinaldo")
    press(table, table.gm, luke, "duplicate_character")
    copy = Character.objects.get(name="Luke 2")
    press(table, table.gm, copy, "reveal_npc")
    assert "Luke" not in source(table, table.ann)
    assert copy.alias_uid != luke.alias_uid
    file = table.get(table.gm, reverse("download_sheet", args=[luke.uid])).json()
    assert file["false_name"] == "Rinaldo"
