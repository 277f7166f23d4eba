"""One text or setting, open in two places."""

import json

import pytest
from django.urls import reverse

from rpgtools import limits
from tests.markup import Page
from tests.table import Table, words


class Tab:
    """A MergingForm as one browser tab holds it."""

    def __init__(self, table, seat, url, form_id):
        self.table, self.seat, self.form_id = table, seat, form_id
        self.read(table.get(seat, url))

    def read(self, response):
        forms = (f for f in Page(response).forms if f.attributes.get("id") == self.form_id)
        self.form, self.says = next(forms, None), words(response)

    def send(self, do="", *, reply_lost=False, **changed):
        response = self.table.post(self.seat, self.form.action, self.form.pressing(do, **changed))
        if not reply_lost:
            self.read(response)

    def choice(self, field, way):
        name = f"{field}-keep"
        return {name: next(value for value in self.form.options[name] if value.startswith(way))}


def notes_tab(table):
    return Tab(table, table.ann, table.ox.get_absolute_url(), "notes")


def notes(table):
    return "".join(note.text for note in table.ann.notes.all())


@pytest.fixture
def late(table):
    """A tab whose notes have just met another's."""
    table.post(table.ann, reverse("notes", args=[table.ox.uid]), notes="River\nEnd")
    early, late = notes_tab(table), notes_tab(table)
    early.send(notes="River\nFerry\nEnd")
    late.send(notes="River\nRope\nEnd")
    return late


def test_a_conflict_shows_both_texts_and_typing_on_overwrites_nothing(table, late):
    assert "changed elsewhere to “River Ferry End”" in late.says
    assert late.form.values["notes"] == ["River\nRope\nEnd"]
    late.send(notes="River\nRope and oars\nEnd")
    assert "changed elsewhere" in late.says
    assert notes(table) == "River\nFerry\nEnd"


@pytest.mark.parametrize(
    ("way", "kept"),
    [
        ("both", "River\nFerry\nRope\nEnd"),
        ("mine", "River\nRope\nEnd"),
        ("theirs", "River\nFerry\nEnd"),
    ],
)
def test_the_writer_chooses_what_stays(table, late, way, kept):
    late.send(**late.choice("notes", way))
    assert notes(table) == kept
    assert late.form.values["notes"] == [kept]
    assert "changed elsewhere" not in late.says


def test_a_choice_does_not_overwrite_a_text_that_its_maker_has_not_seen(table, late):
    notes_tab(table).send(notes="Newer still")
    late.send(**late.choice("notes", "mine"))
    assert "changed elsewhere to “Newer still”" in late.says
    assert notes(table) == "Newer still"


def test_keeping_both_doubles_nothing_that_lies_between_two_changes(table):
    middle = "\n".join(f"Paragraph {number}, which nobody changes." for number in range(20))
    notes_tab(table).send(notes=f"Top\n{middle}\nOld\nLast\nEnd")
    early, late = notes_tab(table), notes_tab(table)
    early.send(notes=f"Top, by Ann\n{middle}\nLast\nEnd\nHers")
    late.send(notes=f"First\nTop\n{middle}\nOld\nLast, by me\nEnd\nMine")
    assert "someone wrote “Top, by Ann … Hers” and took out “Old”" in late.says
    late.send(**late.choice("notes", "both"))
    assert notes(table) == f"First\nTop, by Ann\n{middle}\nLast, by me\nEnd\nHers\nMine"


def test_both_are_not_offered_where_they_would_not_fit(table):
    early, late = notes_tab(table), notes_tab(table)
    early.send(notes="a" * limits.NOTES)
    late.send(notes="b")
    assert "Keep mine" in late.says
    assert "Keep both" not in late.says


def test_a_save_whose_reply_was_lost_is_ones_own(table):
    tab = notes_tab(table)
    tab.send(notes="One. ", reply_lost=True)
    tab.send(notes="One. Two.", tried=json.dumps({"notes": [["One. "]]}))
    assert notes(table) == "One. Two."


def test_a_save_that_was_overtaken_undoes_nothing(table):
    tab = notes_tab(table)
    tab.send(notes="One. Two.", tried=json.dumps({"notes": [["One."]]}), reply_lost=True)
    tab.send(notes="One.")
    assert notes(table) == "One. Two."


def test_a_tick_whose_reply_was_lost_can_be_taken_back(table):
    tab = Tab(table, table.gm, table.url("settings"), "general-settings")
    was, name = table.campaign.open_sheets, "campaign-open_sheets"
    other = [] if was else ["on"]
    tab.send("save", reply_lost=True, **{name: other})
    tab.send("save", tried=json.dumps({name: [other]}))
    table.campaign.refresh_from_db()
    assert table.campaign.open_sheets == was


@pytest.mark.parametrize("tried", ["[]", "{", '{"notes": 3}', '{"notes": [3, [{}], []]}'])
def test_nonsense_for_what_was_tried_is_ignored(table, tried):
    notes_tab(table).send(notes="Kept", tried=tried)
    assert notes(table) == "Kept"


def test_of_two_gms_who_save_one_setting_the_second_is_warned(db):
    table = Table("arabian")
    one, two = (Tab(table, table.gm, table.url("settings"), "rules-settings") for _ in range(2))
    one.send(tier="2")
    two.send(tier="3", items_per_roll="2")
    one.send("save")
    two.send("save")
    assert "changed elsewhere to “Tier 2”" in two.says
    assert "Items in one roll" not in table.history(table.gm)

    two.send(**two.choice("tier", "mine"))
    two.send("save")
    assert "Tier of play: Tier 3; Items in one roll: 2" in table.history(table.gm)
