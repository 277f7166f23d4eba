"""What printed pages say. tests/browser/test_files.py counts their pages."""

from django.test import Client
from django.urls import reverse

from characters.models import Character
from rpgtools.campaigns import games
from tests.factories import BrawnNPCFactory
from tests.table import words


def test_a_blank_sheet_needs_no_sign_in(db):
    for game in games.all_games():
        assert f"A blank {game.name} sheet" in words(Client().get(f"/print/{game.key}/"))
    assert Client().get("/print/chess/").status_code == 404


def test_a_printed_sheet_shows_what_its_reader_may_know(table):
    Character.objects.update(notes="A traitor?", gm_notes="Is the traitor")
    table.ox.player_notes.create(seat=table.ann, text="Owes Wren")
    url = reverse("print_sheet", args=[table.ox.uid])
    for seat in (table.ann, table.gm):  # a GM prints sheets to hand out
        page = words(table.get(seat, url))
        assert "Owes Wren" in page
        assert "traitor" not in page
    assert table.get(table.ben, url).status_code == 404
    table.campaign.open_sheets = True
    table.campaign.save()
    page = words(table.get(table.ben, url))
    assert "Ox" in page
    assert "Owes Wren" not in page


def test_the_party_sheet_is_the_gms(table):
    BrawnNPCFactory(campaign=table.campaign, name="Dalt")
    page = words(table.get(table.gm, table.url("print_party")))
    assert "Ox" in page
    assert "Wren" in page
    assert "Dalt" not in page
    assert table.get(table.ann, table.url("print_party")).status_code == 403
