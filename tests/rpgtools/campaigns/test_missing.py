"""An address that leads nowhere says why, to those who may know."""

from django.test import Client

from rpgtools.campaigns import seating
from tests.factories import BrawnNPCFactory
from tests.table import words


def test_every_address_of_a_deleted_campaign_says_so(table):
    links = [table.campaign.invitation_path, table.ann.link_path]
    pages = [table.url("table"), table.url("history"), table.ox.get_absolute_url()]
    ann = table.client(table.ann)
    table.post(table.gm, table.url("delete_campaign"), name="The Test")
    for address in links + pages:
        answer = ann.get(address)
        assert answer.status_code == 404
        assert "This campaign has been deleted" in words(answer)
        assert "The Test" not in words(answer)


def test_a_stranger_cannot_tell_a_campaign_from_nothing(table):
    assert Client().get(table.url("table")).text == Client().get("/c/nothing/").text


def test_a_gm_viewing_as_a_player_is_told_why_a_sheet_is_not_there(table):
    sheet = BrawnNPCFactory(campaign=table.campaign, hidden=True).get_absolute_url()
    said = words(table.get(table.gm, sheet, **{"as": table.ann.uid}))
    assert "This tab views the table as Ann" in said
    assert table.get(table.ann, sheet).text == table.get(table.ann, "/sheet/nothing/").text


def test_a_gm_who_switched_seats_in_another_tab_is_told_so(table):
    sheet = BrawnNPCFactory(campaign=table.campaign, hidden=True).get_absolute_url()
    seating.hold(table.ann, table.client(table.gm).user)
    assert "You are acting as Ann" in words(table.get(table.gm, sheet))


def test_viewing_as_someone_who_has_left_says_so(table):
    table.do(table.gm, seating.remove, table.ann)
    said = words(table.get(table.gm, table.url("table"), **{"as": table.ann.uid}))
    assert "no longer a player’s" in said


def test_another_systems_page_is_not_blamed_on_the_gms_seat(table):
    assert "Nothing here" in words(table.get(table.gm, table.url("pickfive:ladder")))


def test_the_address_of_a_form_is_no_blank_page(table):
    answer = table.get(table.gm, table.url("new_page"))
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert "That is not a page" in words(answer)
    assert "Back to the table" in words(answer)
