"""A contest's button does what the form showed, for no wider an audience than was chosen."""

import pytest

from characters import services
from resolution.models import Contest
from rpgtools.campaigns import seating
from tests.factories import BrawnPCFactory
from tests.markup import Page
from tests.table import words


def drawn(table, seat, *form, **more):
    return Page(table.send(seat, *form, do="", **more)).forms[0]


def press(table, seat, form, button, **changed):
    return words(table.post(seat, form.action, form.pressing(button, **changed)))


def test_a_choice_that_the_form_had_not_shown_yet_rolls_nothing(table):
    form = drawn(table, table.ann, [table.ox])
    said = press(table, table.ann, form, "send", **{f"{table.ox.uid}-bonus": 2})
    assert "now Brawn 4 + bonus 2 + a die, not Brawn 4 + bonus 0 + a die." in said
    assert not Contest.objects.exists()


@pytest.mark.parametrize("button", ["send", "again"])
def test_an_audience_that_the_form_had_not_shown_yet_sees_nothing(table, button):
    table.send(table.ann, [table.ox])
    form = drawn(table, table.ann, [table.ox], audience="gm")
    said = press(table, table.ann, form, button, audience="table")
    assert "“Seen by” is now the whole table, not only Ann and the GM." in said
    assert Contest.objects.count() == 1


@pytest.mark.parametrize("button", ["send", "again"])
@pytest.mark.parametrize("audience", [[], "everybody"])
def test_a_contest_without_an_audience_is_not_sent(table, button, audience):
    table.send(table.ann, [table.ox])
    answer = table.send(table.ann, [table.ox], do=button, audience=audience)
    assert "Choose who sees this." in words(answer)
    assert Contest.objects.count() == 1


def test_a_reader_who_has_been_removed_stays_ticked_and_holds_the_contest_back(table):
    table.do(table.gm, seating.remove, table.ben)
    form = drawn(table, table.ann, [table.ox], audience="chosen", readers=[table.ben.uid])
    assert form.values["readers"] == [table.ben.uid]
    assert "no longer a player here" in press(table, table.ann, form, "send")
    assert not Contest.objects.exists()


def test_the_audience_is_remembered_while_nobody_is_chosen(table):
    empty = drawn(table, table.gm, [], audience="gm", blind="on")
    answer = table.post(table.gm, empty.action, empty.values, lineup=f"+{table.wren.uid}")
    assert "only the GM , and by whoever you ask; the result by the GM alone" in words(answer)


def test_a_request_goes_to_no_more_players_than_its_button_said(table):
    form = drawn(table, table.gm, [table.ox])
    both = f"+{table.ox.uid} &{table.wren.uid}"
    assert "“Players to ask” is now 2, not 1." in press(table, table.gm, form, "ask", lineup=both)
    assert not Contest.objects.exists()


def test_a_sheet_that_no_longer_matches_its_card_is_not_approved(table):
    elk = BrawnPCFactory(seat=table.ben, draft=True)
    services.submit(elk)
    form = Page(table.get(table.gm, table.url("table"))).form_with("approve")
    table.post(table.ben, f"{elk.get_absolute_url()}build/brawn/", brawn=9)
    said = press(table, table.gm, form, "approve")
    assert "“Breach” is now Brawn runs from 1 to 5, not none." in said


@pytest.mark.parametrize("shown", ["", "[]", "[" * 9999, r'{"\ud800": 1}'], ids=range(4))
def test_nonsense_for_what_was_shown_rolls_nothing(table, shown):
    assert table.send(table.ann, [table.ox], shown=shown).status_code == 409
    assert not Contest.objects.exists()
