import re

import pytest
from django.test import Client
from django.urls import reverse

from characters import services
from rpgtools import limits
from rpgtools.campaigns import seating
from rpgtools.campaigns.access import viewing_as
from rpgtools.campaigns.models import Campaign, Holding, User
from tests.factories import BrawnNPCFactory, CampaignFactory, gm_of
from tests.markup import Page
from tests.table import Table, client_for, read_by, words

KEY = "0123456789abcdef01234567"


def test_one_form_leads_to_a_table_with_its_invitation(db):
    form = {"name": "砂の夜", "your_name": "ليلى", "system": "brawn"}
    page = Client().post("/", form, follow=True)
    assert "Invite link" in words(page)
    assert "砂の夜" in words(page)
    assert Campaign.objects.get().invitation_path in page.content.decode()


def test_a_bad_campaign_form_names_the_rule_and_keeps_what_was_typed(db):
    page = Client().post("/", {"name": "x" * 61, "your_name": "Gail"})
    assert "60 characters at most; you have 61" in words(page)
    assert "Choose one." in words(page)
    assert "x" * 61 in page.content.decode()
    assert not Campaign.objects.exists()
    assert not User.objects.exists()


def test_a_double_tap_makes_one_campaign_and_one_seat_even_without_a_cookie(db):
    for _ in range(2):
        form = {"name": "Once", "your_name": "Gail", "system": "brawn", "key": KEY}
        assert "Invite link" in words(Client().post("/", form, follow=True))
    campaign = Campaign.objects.get()
    for _ in range(2):
        form = {"your_name": "Ann", "key": KEY[::-1]}
        assert "Ann joins" in words(Client().post(campaign.invitation_path, form, follow=True))
    assert campaign.seats.count() == 2


def test_opening_a_link_changes_nothing(table):
    before = (User.objects.count(), Holding.objects.count())
    for link in (table.campaign.invitation_path, table.ann.link_path):
        page = Client().get(link)
        assert "The Test" in words(page)
    assert (User.objects.count(), Holding.objects.count()) == before


def test_a_name_that_is_taken_points_to_the_seat_link(table):
    page = Client().post(table.campaign.invitation_path, {"your_name": "ÁNN"})
    assert "already called ÁNN" in words(page)
    assert "open your seat link in this browser, or ask the GM for it" in words(page)


def test_whoever_has_just_joined_is_offered_their_seat_link_until_they_have_used_it(table):
    in_chat_app = Client()
    page = in_chat_app.post(table.campaign.invitation_path, {"your_name": "Cy"}, follow=True)
    link = table.campaign.seats.get(name="Cy").link_path
    assert link in page.text
    Client().post(link)
    assert link not in in_chat_app.get(table.url("table")).text


def test_a_full_table_says_so(table, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 3)
    stranger, known = (
        words(Client().post(table.campaign.invitation_path, {"your_name": name}))
        for name in ("Cy", "Ann")
    )
    assert "table is full" in stranger
    assert "open your seat link" in known


def test_a_seat_link_gives_that_seat_and_nothing_else(table):
    elsewhere = Table("brawn", "Elsewhere")
    seating.hold(elsewhere.gm, table.client(table.ann).user)
    gm = table.client(table.gm)
    assert "Your sheet" in words(gm.post(table.ann.link_path, follow=True))
    assert gm.get(elsewhere.url("table")).status_code == 404
    gm.post(table.url("switch"), {"do": f"sit:{table.gm.uid}"})
    assert "+ Add" in table.page(table.gm)


def test_replacing_a_seat_link_shuts_out_the_lost_device(table):
    lost, old_link = client_for(table.ann), table.ann.link_path
    table.post(table.ann, table.url("link", table.ann.uid))
    assert lost.get(table.url("table")).status_code == 404
    assert "has been replaced" in words(Client().post(old_link))
    assert "Your sheet" in table.page(table.ann)


def test_a_player_cannot_get_anothers_link(table):
    assert table.get(table.ben, table.url("link", table.ann.uid)).status_code == 404
    assert table.ann.token in table.get(table.gm, table.url("link", table.ann.uid)).content.decode()


def test_replacing_the_invitation_keeps_the_seats(table):
    old = table.campaign.invitation_path
    table.post(table.gm, table.url("invite"))
    assert Client().get(old).status_code == 404
    assert "Your sheet" in table.page(table.ann)


def test_a_removed_player_is_out_and_their_story_stays(table):
    table.say(table.ann, "I was here")
    table.client(table.ann)
    table.post(table.gm, table.url("remove_seat", table.ann.uid))
    assert table.get(table.ann, table.url("table")).status_code == 404
    assert "I was here" in table.page(table.gm)
    assert "Ox No player" in table.page(table.gm)


@pytest.mark.parametrize(("action", "verb"), [("remove_seat", "remove"), ("set_role", "demote")])
def test_the_last_gm_cannot_go_until_there_is_another(table, action, verb):
    url = table.url(action, table.gm.uid)
    assert "needs a GM" in words(table.post(table.gm, url, do=verb))
    table.post(table.gm, table.url("set_role", table.ann.uid), do="promote")
    assert table.post(table.gm, url, do=verb).status_code == 200
    assert "+ Add" in table.page(table.ann)


def test_the_only_gm_is_not_offered_what_would_be_refused(table):
    alone = read_by(table.gm, "people")
    assert "Make player" not in alone
    assert "Leave" not in alone
    assert alone.count("Make co-GM Remove") == 2
    assert "You are the only GM" in alone
    assert "Leave" in read_by(table.ben, "people")
    assert "only GM" not in read_by(table.ben, "people")
    table.post(table.gm, table.url("set_role", table.ann.uid), do="promote")
    shared = read_by(table.gm, "people")
    assert "Make player Leave" in shared
    assert "only GM" not in shared


@pytest.mark.parametrize("name", ["people", "cast", "arabian:award", "pickfive:ladder"])
def test_a_page_that_waits_for_players_offers_the_invitation(db, name):
    gm = gm_of(CampaignFactory(system=name.rpartition(":")[0] or "brawn"))
    page = client_for(gm).get(reverse(name, args=[gm.campaign.uid])).text
    invite = reverse("invite", args=[gm.campaign.uid])
    assert re.search(rf'hx-get="{invite}"[^>]*>Invite players<', page)


def test_an_empty_cast_offers_a_player_no_invitation(db):
    said = read_by(Table("brawn").ann, "cast")
    assert "No player characters yet. Build the first." in said
    assert "Invite" not in said


def test_a_player_cannot_promote_themselves(table):
    answer = table.post(table.ann, table.url("set_role", table.ann.uid), do="promote")
    assert answer.status_code == 403


def test_view_as_shows_a_players_table_and_is_read_only(table):
    BrawnNPCFactory(campaign=table.campaign, name="Lurker", hidden=True)
    assert "Lurker" in table.page(table.gm)
    address = table.post(table.gm, table.url("switch"), do=f"watch:{table.ann.uid}")["HX-Redirect"]
    viewed = words(table.client(table.gm).get(address))
    assert "Viewing as Ann" in viewed
    assert "Lurker" not in viewed
    assert "Lurker" in table.page(table.gm)  # in another tab
    as_ann = viewing_as(table.url("say"), table.ann)
    assert "read-only" in words(table.post(table.gm, as_ann, do="say", message="Boo"))


def test_view_as_is_read_only_for_a_gm_who_holds_that_seat_too_and_lasts_through_a_redirect(table):
    seating.hold(table.ann, table.client(table.gm).user)
    with table.changing(table.ox) as act:
        services.approve(act, table.ox)
    builder = viewing_as(f"/sheet/{table.ox.uid}/build/who/", table.ann)
    page = table.client(table.gm).get(builder, follow=True)
    assert page.redirect_chain == [(viewing_as(table.ox.get_absolute_url(), table.ann), 302)]
    assert "Viewing as Ann" in words(page)


def test_a_player_cannot_view_as_anyone(table):
    assert (
        table.post(table.ann, table.url("switch"), do=f"watch:{table.ben.uid}").status_code == 404
    )
    for seat in (table.ben, table.gm):
        assert table.get(table.ann, table.url("table"), seat=seat.uid).status_code == 404
        assert table.get(table.ann, table.url("table"), **{"as": seat.uid}).status_code == 404


def test_scenes_and_game_sessions_group_the_log(table):
    table.post(table.gm, table.url("scene"), do="scene", scene="The docks")
    first = table.say(table.ann, "Fog")
    table.post(table.gm, table.url("scene"), do="end", session="Arrival")
    second = table.say(table.ann, "Dawn")
    assert (str(first.session), str(first.scene)) == ("Session 1: Arrival", "The docks")
    assert (str(second.session), second.scene) == ("Session 2", None)
    assert "Give the scene a name" in words(table.post(table.gm, table.url("scene"), do="scene"))


def test_two_gms_end_one_game_session_between_them(table):
    table.do(table.gm, seating.set_role, table.ben, gm=True)
    url = table.url("session")
    ends = [
        Page(table.get(gm, url, htmx=True)).forms[0].buttons[-1] for gm in (table.gm, table.ben)
    ]
    table.post(table.gm, url, do=ends[0])
    assert "ended already" in words(table.post(table.ben, url, do=ends[1]))
    assert table.campaign.sessions.count() == 2


def test_the_home_page_lists_only_sheets_that_will_open(table):
    browser = table.client(table.ann)
    seating.hold(table.ben, browser.user)
    sheets = [link for link in Page(browser.get("/")).links if link.startswith("/sheet/")]
    assert sheets
    assert {browser.get(link).status_code for link in sheets} == {200}
