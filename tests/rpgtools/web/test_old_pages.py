"""A page left open from release 0.1.0 posts many buttons to one address."""

import pytest
from django.urls import reverse

from characters.models import Character
from characters.views.tools import OLD_BUTTONS
from resolution.demo import campaigns
from tests.crawl import HTMX, undone
from tests.factories import BrawnNPCFactory, BrawnPCFactory
from tests.markup import Page
from tests.table import client_for, read_by, words


def dialog_of(character):
    return reverse("character_tools", args=[character.uid])


def cast_after(table, seat, url, button):
    columns = ("name", "stage", "seat", "hidden", "in_scene", "alias", "retired", "statuses__text")
    table.client(seat)  # made outside the rollback, or it would lose its session
    with undone():
        alias = "A stranger" if button == "alias" else ""
        table.post(seat, url, do=button, status="muddy", alias=alias)
        return list(Character.objects.order_by("pk", "statuses").values_list(*columns))


def test_each_button_of_a_characters_dialog_does_the_same_at_the_old_address(table):
    draft = BrawnPCFactory(seat=table.ann, draft=True)
    spy = BrawnNPCFactory(campaign=table.campaign, hidden=True)
    ghost = BrawnNPCFactory(campaign=table.campaign, hidden=False)
    Character.objects.filter(pk=ghost.pk).update(alias="A chill", retired=True, in_scene=False)
    table.ox.statuses.create(text="bruised")
    untouched, pressed = cast_after(table, table.gm, dialog_of(spy), "nothing"), set()

    dialogs = [(table.ann, draft), *((table.gm, each) for each in (draft, table.ox, spy, ghost))]
    for seat, character in dialogs:
        forms = Page(table.get(seat, dialog_of(character), htmx=True)).forms
        for action, button in [(form.action, button) for form in forms for button in form.buttons]:
            if button.startswith("reveal:"):  # to one player, which release 0.1.0 did not offer
                continue
            after = cast_after(table, seat, action, button)
            assert after != untouched, button
            assert cast_after(table, seat, dialog_of(character), button) == after, button
            pressed.add(button.split(":")[0])
    assert pressed == set(OLD_BUTTONS)


def test_the_old_address_gives_a_player_none_of_the_gms_buttons(table):
    assert table.post(table.ann, dialog_of(table.ox), do="retire").status_code == 403


def test_a_button_that_is_gone_asks_for_a_reload(table):
    assert "Reload it" in words(table.post(table.gm, dialog_of(table.ox), do="polish"))


def test_a_seat_is_changed_at_the_old_address(table):
    table.post(table.gm, table.url("change_seat", table.ann.uid), do="promote")
    assert "Ann GM" in words(table.get(table.gm, table.url("people")))


@pytest.mark.django_db
def test_a_round_begins_at_the_old_address():
    gm = campaigns.play("arabian").gm
    url = reverse("arabian:pace", args=[gm.campaign.uid])
    client_for(gm).post(url, {"do": "round:1"}, headers=HTMX)
    assert "Round 1" in read_by(gm)
