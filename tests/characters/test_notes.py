"""Notes belong to the seat that wrote them."""

import json

import pytest
from django.urls import reverse

from characters import notes, services
from characters.models import Character
from rpgtools.campaigns import seating
from rpgtools.campaigns.models import Seat
from tests.crawl import body, crawl
from tests.factories import BrawnNPCFactory, BrawnPCFactory, SeatFactory
from tests.markup import Page
from tests.resolution.archive.archives import exported, imported
from tests.table import Table, words

SECRET = "I mean to betray Wren"


def at(name, character):
    return reverse(name, args=[character.uid])


def write(table, seat, character, text):
    assert table.post(seat, at("notes", character), notes=text).status_code == 200


def hand(table, character, seat):
    table.post(table.gm, at("hand_over", character), do=f"hand:{seat.uid if seat else ''}")


def all_pages(table, seat):
    starts = table.url("table"), table.url("cast"), at("sheet", table.ox)
    return "".join(body(response) for _, response in crawl(table.client(seat), *starts))


@pytest.mark.parametrize("claimed", [False, True])
def test_the_next_player_gets_neither_the_notes_nor_deleted_ones(table, claimed):
    write(table, table.ann, table.ox, "A deleted thought")
    write(table, table.ann, table.ox, SECRET)
    hand(table, table.ox, None if claimed else table.ben)
    table.post(table.ben, table.url("new_character"), do=f"claim:{table.ox.uid}")
    theirs = all_pages(table, table.ben)
    assert "Changes to Ox" in theirs
    assert SECRET not in theirs
    assert "deleted thought" not in theirs
    assert f"Your notes on Ox {SECRET}" in words(table.get(table.ann, table.url("cast")))


def test_each_player_has_their_own_and_the_gm_reads_both(table):
    write(table, table.ann, table.ox, SECRET)
    hand(table, table.ox, table.ben)
    write(table, table.ben, table.ox, "Fears geese")
    hand(table, table.ox, table.ann)
    assert SECRET in words(table.get(table.ann, at("sheet", table.ox)))
    assert "geese" not in all_pages(table, table.ann)
    read = words(table.get(table.gm, at("sheet", table.ox)))
    assert f"Ann’s notes {SECRET} Ben’s notes Fears geese" in read


def test_what_a_gm_notes_stays_with_the_gms(table):
    write(table, table.ann, table.ox, "Her own")
    table.do(table.gm, seating.set_role, table.ann, gm=True)
    write(table, table.ann, table.wren, SECRET)
    write(table, table.ann, table.ox, "Still her own")
    table.do(table.gm, seating.set_role, table.ann, gm=False)
    hand(table, table.wren, table.ann)
    assert SECRET in words(table.get(table.gm, at("sheet", table.wren)))
    assert SECRET not in words(table.get(table.ann, at("sheet", table.wren)))
    assert "Still her own" in words(table.get(table.ann, at("sheet", table.ox)))


def test_they_travel_in_their_writers_download_and_nobody_elses(table):
    write(table, table.ann, table.ox, SECRET)
    assert table.get(table.ann, at("download_sheet", table.ox)).json()["notes"] == SECRET
    assert "notes" not in table.get(table.gm, at("download_sheet", table.ox)).json()


@pytest.mark.parametrize("way", ["copy", "bring"])
def test_they_travel_in_their_writers_copy(table, way):
    write(table, table.ann, table.ox, SECRET)
    sequel = Table("brawn")
    seat = SeatFactory(campaign=sequel.campaign)
    seating.hold(seat, table.client(table.ann).user)
    if way == "copy":
        table.post(table.ann, at("copy_sheet", table.ox), do=f"copy:{seat.uid}")
    else:
        table.post(table.ann, sequel.url("new_character"), do=f"bring:{table.ox.uid}")
    copy = sequel.campaign.characters.get()
    assert (notes.of(copy, seat), notes.of(copy, sequel.gm)) == (SECRET, "")


def test_notes_in_a_released_version_are_shown_to_gms_alone(table):
    first = table.ox.versions.get()
    old = {"author_name": "Ann", "summary": "Changed the notes"}
    table.ox.versions.create(**old, data=first.data | {"notes": SECRET})
    hand(table, table.ox, table.ben)
    assert SECRET in words(table.get(table.gm, at("versions", table.ox)))
    assert "notes" not in words(table.get(table.ben, at("versions", table.ox))).lower()


@pytest.mark.parametrize("field", ["gm_notes", "notes"])
def test_a_gms_notes_leave_no_trace_for_the_player(table, field):
    before = Seat.objects.get(pk=table.ann.pk).revision, table.ox.versions.count()
    table.post(table.gm, at("notes", table.ox), {field: "Doomed"})
    assert getattr(Character.objects.get(pk=table.ox.pk), field) == "Doomed"
    assert (Seat.objects.get(pk=table.ann.pk).revision, table.ox.versions.count()) == before


def test_a_change_that_only_its_player_can_see_refreshes_only_their_page(table):
    before = dict(Seat.objects.values_list("name", "revision"))
    table.post(table.gm, at("notes", table.ox), concept="A ploughman")
    changed = [seat.name for seat in Seat.objects.all() if seat.revision != before[seat.name]]
    assert sorted(changed) == ["Ann", "Gail"]


def test_an_uploaded_sheets_notes_are_its_uploaders(table):
    yak = BrawnPCFactory(seat=table.ann, name="Yak", notes=SECRET)
    with table.changing(yak) as act:
        services.hand_to(act, yak, table.ben)
    assert SECRET not in json.dumps(list(yak.versions.values_list("data")))
    assert [notes.of(yak, seat) for seat in (table.ann, table.ben, table.gm)] == [SECRET, "", ""]


def test_an_npc_has_one_box_which_stays_out_of_files_and_off_paper(table):
    npc, text = BrawnNPCFactory(campaign=table.campaign), f"{SECRET} {'x' * 40_000}"
    write(table, table.gm, npc, text)
    page = table.get(table.gm, at("sheet", npc)).text
    assert (page.count(f"{text}</textarea>"), 'name="gm_notes"' in page) == (1, False)
    assert words(table.get(table.gm, at("character_tools", npc))).count(SECRET) == 1
    for name in ("download_sheet", "print_sheet", "versions"):
        assert SECRET not in table.get(table.gm, at(name, npc)).text
    npc.refresh_from_db()
    assert notes.of(table.do(table.gm, services.duplicate, npc), table.gm) == text
    copy = imported(exported(table.campaign))
    assert notes.of(copy.campaign.characters.get(name=npc.name), copy) == text


def test_the_notes_in_a_released_npcs_file_go_into_that_box(table):
    npc = BrawnNPCFactory(campaign=table.campaign, notes=SECRET)
    assert SECRET in words(table.get(table.gm, at("sheet", npc)))


def test_the_sheet_tab_fetches_the_same_notes_under_ids_of_its_own(table):
    tab = at("notes", table.ox) + "?tab"
    assert f'hx-get="{tab}"' in table.get(table.ann, table.url("table")).text
    saved = table.post(table.ann, tab, notes=SECRET).text
    assert f'id="id_{table.ox.uid}_notes"' in saved
    assert SECRET in table.get(table.ann, at("notes", table.ox), htmx=True, tab="").text
    assert SECRET in words(table.get(table.ann, at("sheet", table.ox)))


def test_a_cards_dialog_saves_the_gms_notes_and_nothing_else(table):
    npc = BrawnNPCFactory(campaign=table.campaign, concept="A troll")
    pc = BrawnPCFactory(seat=table.ann, concept="An ox", notes="Her own")
    for character, box in ((npc, "notes"), (pc, "gm_notes")):
        address, concept = at("notes", character) + "?dialog", character.concept
        dialog = Page(table.get(table.gm, at("character_tools", character)))
        (form,) = (each for each in dialog.forms if each.action == address)
        table.post(table.gm, address, form.values | {f"gm-{box}": SECRET})
        character.refresh_from_db()
        assert character.concept == concept
    assert (notes.of(npc, table.gm), pc.gm_notes) == (SECRET, SECRET)
    assert notes.of(pc, table.ann) == "Her own"
    for name in ("character_tools", "notes"):
        assert SECRET in table.get(table.gm, at(name, pc), htmx=True, dialog="").text
        assert SECRET not in table.get(table.ann, at(name, pc), htmx=True, dialog="").text


def test_a_gm_has_one_box_on_a_pc_unless_it_came_with_notes(table):
    def boxes(response):
        return [name for name in ("gm_notes", "notes") if f'name="{name}"' in response.text]

    assert boxes(table.get(table.gm, at("sheet", table.ox))) == ["gm_notes"]
    assert boxes(table.post(table.gm, at("notes", table.ox), gm_notes="Doomed")) == ["gm_notes"]
    table.ox.update(notes=SECRET)
    sheet = table.get(table.gm, at("sheet", table.ox))
    assert f"Notes that came with the sheet {SECRET}" in words(sheet)
    assert boxes(table.post(table.gm, at("notes", table.ox), notes="")) == ["gm_notes", "notes"]
    assert boxes(table.get(table.ann, at("sheet", table.ox))) == ["notes"]
