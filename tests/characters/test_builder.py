import pytest
from django.test import Client
from django.urls import reverse

from characters.models import Character
from tests.markup import Page
from tests.table import Table, words


def step(character, key):
    return reverse("build", args=[character.uid, key])


def opened(table, seat, url, form=0):
    """A form's values as a tab that opens it now would hold them."""
    return [f for f in Page(table.get(seat, url)).forms if "base" in f.values][form].values


@pytest.fixture
def draft(table):
    table.post(table.ann, table.url("new_character"), do="blank", name="Elk")
    return Character.objects.get(name="Elk")


def test_a_draft_is_there_on_another_device(table, draft):
    table.post(table.ann, step(draft, "brawn"), brawn=3)
    del table.clients[table.ann]
    assert opened(table, table.ann, step(draft, "brawn"))["brawn"] == ["3"]


def test_an_illegal_sheet_is_saved_but_stays_a_draft(table, draft):
    assert "Brawn runs from 1 to 5" in words(table.post(table.ann, step(draft, "brawn"), brawn=9))
    assert "stays a draft" in words(table.post(table.ann, step(draft, "review"), do="finish"))
    draft.refresh_from_db()
    assert (draft.body.brawn, draft.stage) == (9, "draft")
    table.send(table.gm, [draft])
    assert not table.campaign.contests.exists()


def test_bad_input_is_named_and_kept(table, draft):
    answer = table.post(table.ann, step(draft, "brawn"), brawn="lots", do="go:review")
    assert answer.status_code == 422
    assert "whole number from 0 to 99" in words(answer)
    assert Page(answer).forms[0].values["brawn"] == ["lots"]


def test_an_earlier_step_shows_what_is_wrong_in_later_ones_once_they_are_begun(table, draft):
    assert "Brawn runs" not in words(table.get(table.ann, step(draft, "who")))
    table.post(table.ann, step(draft, "brawn"), brawn=9)
    assert "Brawn runs" in words(table.get(table.ann, step(draft, "who")))


def test_two_tabs_that_edit_different_fields_both_win(table, draft):
    one = two = opened(table, table.ann, step(draft, "who"))
    table.post(table.ann, step(draft, "who"), one, concept="A wanderer")
    table.post(table.ann, step(draft, "who"), two, name="Moose")
    draft.refresh_from_db()
    assert (draft.name, draft.concept) == ("Moose", "A wanderer")


def test_a_step_with_a_conflict_is_not_left(table, draft):
    one = two = opened(table, table.ann, step(draft, "who"))
    table.post(table.ann, step(draft, "who"), one, name="Moose")
    answer = table.post(table.ann, step(draft, "who"), two, name="Stag", do="finish")
    assert "changed elsewhere to “Moose”" in words(answer)


def test_an_unapproved_legal_sheet_plays_and_its_first_contest_locks_it(table, draft):
    table.post(table.ann, step(draft, "brawn"), brawn=3)
    table.send(table.ann, [draft])
    assert "Elk: Brawn" in table.page(table.ben)
    assert "reopen the sheet" in words(table.post(table.ann, step(draft, "brawn"), brawn=5))
    assert (
        table.post(table.ann, reverse("notes", args=[draft.uid]), notes="Free").status_code == 200
    )
    table.post(table.gm, reverse("reopen_sheet", args=[draft.uid]))
    assert "Brawn 5" in words(table.post(table.ann, step(draft, "brawn"), brawn=5))


def test_a_submitted_sheet_waits_for_the_gm(table, draft):
    table.post(table.ann, step(draft, "brawn"), brawn=3)
    table.post(table.ann, step(draft, "review"), do="finish")
    assert "Ann submits this sheet" in table.page(table.gm)
    table.post(table.gm, reverse("approve_sheet", args=[draft.uid]))
    assert "submits" not in table.page(table.gm)
    assert "is approved" in table.page(table.ann)


def test_an_exception_plays_with_its_breaches_in_view(table, draft):
    approve = reverse("approve_sheet", args=[draft.uid])
    table.post(table.ann, step(draft, "brawn"), brawn=9)
    assert "as an exception" in words(table.post(table.gm, approve, do="approve"))
    assert table.post(table.ann, approve, do="approve:exception").status_code == 403
    table.post(table.gm, approve, do="approve:exception")
    assert "exception to these rules Brawn runs" in words(
        table.get(table.ann, draft.get_absolute_url())
    )
    table.send(table.ann, [draft])
    assert "Brawn 9" in table.history(table.ann)


def test_the_history_says_who_changed_what(table):
    table.post(table.gm, step(table.ox, "brawn"), brawn=1)
    page = words(table.get(table.ann, reverse("versions", args=[table.ox.uid])))
    assert "Changed: Brawn Gail" in page
    assert "Brawn: 4 → 1" in page


def test_a_character_built_alone_is_checked_again_when_brought_along(db):
    browser, table = Client(), Table("brawn")
    browser.post("/build/brawn/", {"do": "blank", "name": "Stray"})
    alone = Character.objects.get()
    browser.post(step(alone, "brawn"), {"brawn": 9})
    assert "Stray" in words(browser.get("/"))
    assert Client().get(alone.get_absolute_url()).status_code == 404
    page = browser.post(table.campaign.invitation_path, {"your_name": "Cy"}, follow=True)
    assert "Bring Stray" in words(page)
    page = browser.post(table.url("new_character"), {"do": f"bring:{alone.uid}"}, follow=True)
    assert "does not fit this campaign’s rules" in words(page)
    assert table.campaign.characters.get().seat.name == "Cy"


def test_nobody_can_bring_along_someone_elses_character(table):
    other = Table("brawn")
    answer = other.post(other.ann, other.url("new_character"), do=f"bring:{table.ox.uid}")
    assert answer.status_code == 404
