"""A player opens anyone they have met, and learns nothing more than they knew."""

import pytest

from characters import disclosure, services
from resolution.posts import changes
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Seat
from tests.characters.test_notes import all_pages, at, hand
from tests.factories import BrawnNPCFactory
from tests.resolution.archive.archives import exported, imported
from tests.table import read_by, words

NOTE = "Lied about the ferry"


@pytest.fixture
def luke(table):
    npc = BrawnNPCFactory(campaign=table.campaign, name="Lucrezio", alias="Rinaldo")
    texts = {"description": "Red hair", "alias_description": "A hooded pedlar", "notes": "Hush"}
    table.post(table.gm, at("notes", npc), texts)
    return npc


def opened(table, seat, uid):
    return table.get(seat, table.url("person", uid))


def note(table, seat, uid, text=NOTE):
    return table.post(seat, table.url("person_notes", uid), {"person-notes": text})


def test_it_shows_what_is_public_and_the_entries_that_the_reader_saw(table, luke):
    table.contest(table.gm, [table.ox, luke])
    with table.changing(luke) as act, act.within(None):
        services.add_status(act, luke, "limping")
    page = words(opened(table, table.ann, luke.alias_uid))
    for said in ("A hooded pedlar", "Ox against Rinaldo", "Rinaldo is marked “limping”"):
        assert said in page
    everything = all_pages(table, table.ann)
    assert [each for each in ("Lucrezio", "Red hair", "Hush", luke.uid) if each in everything] == []


def test_nobody_opens_or_writes_on_someone_they_have_not_met(table, luke):
    lurker = BrawnNPCFactory(campaign=table.campaign, hidden=True)
    for uid in (luke.uid, lurker.uid, lurker.alias_uid, table.wren.alias_uid, "nobody"):
        assert opened(table, table.ann, uid).status_code == 404
        assert note(table, table.ann, uid).status_code == 404
    assert opened(table, table.gm, lurker.uid).url == lurker.get_absolute_url()


def test_notes_are_for_their_writer_and_the_gm(table, luke):
    before = Seat.objects.get(pk=table.ben.pk).revision
    for uid, character in ((luke.alias_uid, luke), (table.wren.uid, table.wren)):
        note(table, table.ann, uid)
        assert NOTE in words(opened(table, table.ann, uid))
        assert f"Ann’s notes {NOTE}" in words(table.get(table.gm, at("sheet", character)))
    assert Seat.objects.get(pk=table.ben.pk).revision == before
    assert NOTE not in all_pages(table, table.ben)
    hand(table, table.wren, table.ann)
    assert NOTE in words(table.get(table.ann, at("sheet", table.wren)))


def test_neither_notes_nor_a_description_link_two_false_names(table, luke):
    first = luke.alias_uid
    note(table, table.ann, first)
    with table.changing(luke):
        disclosure.set_alias(luke, "The ferryman")
    second = words(opened(table, table.ann, luke.alias_uid))
    assert [each for each in (NOTE, "pedlar", "Rinaldo") if each in second] == []
    assert NOTE in words(opened(table, table.ann, first))
    assert luke.gm_notes == "Hush\n\nAs Rinaldo: A hooded pedlar"


def test_after_an_unmasking_the_earlier_notes_are_on_the_true_page(table, luke):
    note(table, table.ann, luke.alias_uid)
    with table.changing(luke) as act:
        disclosure.unmask(act, luke)
    page = words(opened(table, table.ann, luke.uid))
    assert f"Your notes on Rinaldo {NOTE}" in page
    assert "Red hair" in page


def test_notes_outlast_hiding_renaming_and_deleting_and_tell_of_none(table, luke):
    uid = luke.alias_uid
    note(table, table.ann, uid)
    with table.changing(luke):
        disclosure.hide(luke)
    hidden = words(opened(table, table.ann, uid)), read_by(table.ann, "cast")
    with table.changing(luke):
        disclosure.set_alias(luke, "Nobody")
    table.do(table.gm, services.delete, luke)
    assert (words(opened(table, table.ann, uid)), read_by(table.ann, "cast")) == hidden
    ann = imported(exported(table.campaign)).campaign.seats.get(name="Ann")
    assert f"Your notes on Rinaldo {NOTE}" in read_by(ann, "cast")


def test_a_description_is_public_and_travels_in_the_sheet_file(table):
    table.post(table.ann, at("notes", table.ox), description="Broad,\n<i>slow</i>")
    assert "Broad, <i>slow</i>" in words(opened(table, table.ben, table.ox.uid))
    file = table.get(table.gm, at("download_sheet", table.ox)).json()
    assert table.do(table.gm, services.create, file=file).description == "Broad,\n<i>slow</i>"


def test_their_posts_are_listed_as_they_now_stand(table):
    first, second = (table.say(table.ann, text) for text in ("Frist", "Regretted"))
    table.say(table.ann, "Whispered", GM_ONLY)
    table.do(table.ann, changes.edit, first, "First")
    table.do(table.ann, changes.retract, second)
    page = words(opened(table, table.ben, table.ox.uid))
    assert "What you have seen of them Ox: First " in page
    assert [each for each in ("Frist", "Regretted", "Whispered") if each in page] == []
