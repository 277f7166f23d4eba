"""Cookies ignore ports, so every site on a host sees the others'."""

import re

from django.conf import settings
from django.test import Client

from tests.server import Server
from tests.table import words
from tests.visitor import Visitor


def token_in(page):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]


def test_a_guest_stays_signed_in_to_a_site_and_to_a_copy_of_it_on_another_port(site, tmp_path):
    with site() as first:
        assert first.command("backup", tmp_path / "site.zip").returncode == 0
        gm = Visitor(first.port)
        gm.create()
        copy = Server(tmp_path / "copy")
        assert copy.command("restore", tmp_path / "site.zip").returncode == 0
        with copy:
            same_browser = Visitor(copy.port)
            same_browser.cookies = gm.cookies
            same_browser.create()
            assert same_browser.get(same_browser.table).status == 200
        assert gm.say("Still here").status == 200


def test_a_cookie_of_the_released_version_signs_in_and_moves_to_todays_name(table):
    key = table.client(table.gm).session.session_key
    browser = Client()
    browser.cookies["rpgtools_session"] = key
    page = browser.get(table.url("table"))
    assert "+ Add" in words(page)
    assert page.cookies[settings.SESSION_COOKIE_NAME].value == key


def test_a_page_that_was_open_during_the_upgrade_can_still_send(table):
    browser, token = Client(enforce_csrf_checks=True), "a" * 32
    browser.cookies["rpgtools_session"] = table.client(table.gm).session.session_key
    browser.cookies["rpgtools_csrf"] = token
    browser.post(table.url("scene"), {"scene": "The docks"}, headers={"X-CSRFToken": token})
    assert "The docks" in table.page(table.ann)


def test_another_sites_cookies_are_left_alone(db):
    browser = Client()
    theirs = {"rpgtools_session", "rpgtools_session_12345678", "rpgtools_csrf", "messages"}
    browser.cookies.load(dict.fromkeys(theirs, "a" * 32))
    form = {"name": "Ours", "your_name": "Gail", "system": "brawn"}
    assert "Invite link" in words(browser.post("/", form, follow=True))
    assert {browser.cookies[name].value for name in theirs} == {"a" * 32}


def test_an_invitation_outlasts_becoming_a_guest_in_another_tab(table):
    browser, invitation = Client(enforce_csrf_checks=True), table.campaign.invitation_path
    joining = {"csrfmiddlewaretoken": token_in(browser.get(invitation)), "your_name": "Cy"}
    demo = {"csrfmiddlewaretoken": token_in(browser.get("/")), "game": "pickfive", "do": "gm"}
    assert browser.post("/demo/", demo).status_code == 302
    assert "Cy joins" in words(browser.post(invitation, joining, follow=True))
