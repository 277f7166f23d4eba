"""An action that is sent again under its key, because the reply was lost."""

from django.test import Client

from characters.models import Character
from tests.crawl import HTMX
from tests.table import words


def test_it_leads_where_the_first_try_led(table):
    url = table.url("new_character")
    first, again = (table.post(table.ann, url, do="ready:Ox", key="once") for _ in range(2))
    assert again["HX-Redirect"] == first["HX-Redirect"]
    assert table.ann.characters.count() == 2  # one from before


def test_it_does_not_pass_for_done_if_the_first_try_was_turned_down(table):
    sent = {"do": "say", "message": "Psst", "audience": "chosen", "key": "once"}
    table.post(table.ann, table.url("say"), sent)
    again = table.post(table.ann, table.url("say"), sent)
    assert again.status_code == 409
    assert "not all of it was accepted" in words(again)


def test_a_newcomer_whose_cookie_was_lost_with_the_reply_gets_their_character(db):
    sent = {"do": "ready:Ox", "key": "once"}
    Client().post("/build/brawn/", sent, headers=HTMX)
    browser = Client()
    for _ in range(2):
        led_to = browser.post("/build/brawn/", sent, headers=HTMX)["HX-Redirect"]
    assert browser.get(led_to).status_code == 200
    assert Character.objects.filter(owner=browser.session["_auth_user_id"]).count() == 1
