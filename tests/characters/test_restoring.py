"""Restore takes the build back, and nothing else, after saying what it will change."""

from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.urls import reverse

from characters import differences, systems
from characters.files import sheet_file
from characters.models import Character
from tests.factories import PCFactory
from tests.factories.characters import ready_made_sheet
from tests.markup import Page
from tests.table import Table, words


def at(name, character, *more):
    return reverse(name, args=[character.uid, *more])


def preview(table, character):
    first = character.versions.earliest("pk")
    return table.get(table.gm, at("restore_preview", character, first.uid), htmx=True)


def press(table, dialog, seat=None):
    (form,) = Page(dialog).forms
    return table.post(seat or table.gm, form.action, form.pressing(*form.buttons))


def rebuild(table, brawn):
    table.post(table.gm, at("build", table.ox, "brawn"), brawn=brawn)


def test_the_gm_is_shown_the_change_and_only_the_build_goes_back(table):
    rebuild(table, 1)
    table.post(table.ann, at("notes", table.ox), notes="Owes Wren", known_for="Ploughing")
    table.post(table.ann, at("add_status", table.ox), do="status:winded")
    dialog = preview(table, table.ox)
    assert "stay as they are. Brawn: 1 → 4 Restore the build" in words(dialog)
    assert press(table, dialog, table.ann).status_code == 403
    press(table, dialog)
    file = table.get(table.ann, at("download_sheet", table.ox)).json()
    kept = {"brawn": 4, "notes": "Owes Wren", "known_for": "Ploughing", "statuses": ["winded"]}
    assert {key: file[key] for key in kept} == kept
    assert "Brawn: 1 → 4" in words(table.get(table.ann, at("versions", table.ox)))
    assert "nothing to restore" in words(preview(table, table.ox))


def test_it_does_nothing_if_the_sheet_has_changed_since_the_gm_looked(table):
    rebuild(table, 1)
    dialog = preview(table, table.ox)
    rebuild(table, 2)
    assert "now Brawn: 2 → 4, not Brawn: 1 → 4" in words(press(table, dialog))
    assert Character.objects.get(pk=table.ox.pk).body.brawn == 2


def test_the_gm_is_warned_of_a_build_that_breaks_a_rule(table):
    giant = PCFactory(seat=table.ann, brawn=9, draft=True)
    table.post(table.ann, at("build", giant, "brawn"), brawn=3)
    assert "will then not fit the rules Brawn runs" in words(preview(table, giant))


def test_its_label_gives_a_moment_for_the_browser_to_put_in_its_own_zone(table):
    table.ox.versions.update(created=datetime(2025, 12, 31, 23, 30, tzinfo=UTC))
    rebuild(table, 1)
    press(table, preview(table, table.ox))
    label = 'Restored the build of <time datetime="2025-12-31T23:30:00+00:00">'
    page = " ".join(table.get(table.ann, at("versions", table.ox)).content.decode().split())
    assert label in page

    as_released = "Restored the version of 31 December, 23:30:00 UTC"
    when = datetime(2026, 1, 2, tzinfo=UTC)
    restore = table.ox.versions.exclude(restored_from=None)
    restore.update(summary=as_released, restored_from=None, created=when)
    page = " ".join(table.get(table.ann, at("versions", table.ox)).content.decode().split())
    assert label in page


def test_a_version_that_was_damaged_in_an_archive_is_refused(table):
    rebuild(table, 1)
    first = table.ox.versions.earliest("pk")
    table.ox.versions.filter(pk=first.pk).update(data={"brawn": "plenty"})
    assert "can’t be read" in words(preview(table, table.ox))
    assert table.get(table.gm, at("versions", table.ox)).status_code == 200


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_each_system_says_what_differs_in_words_and_goes_back(db, system):
    table = Table(system)
    pc = PCFactory(seat=table.ann, example=0)
    before = sheet_file.dump(pc)
    with table.changing(pc, "Rebuilt"):
        systems.get(system).from_file(pc, ready_made_sheet(system, 1))
    lines = differences.between(system, before, sheet_file.dump(pc))
    assert lines
    assert [line for line in lines if set(line) & set("#›{}[]_")] == []
    press(table, preview(table, pc))
    assert sheet_file.dump(Character.objects.get(pk=pc.pk)) == before
