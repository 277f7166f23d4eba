import dataclasses
import re
import time

import pytest
from django.test import Client
from django.urls import reverse

from rpgtools import limits
from rpgtools.campaigns.models import Campaign, User
from rpgtools.web import throttles
from tests.markup import Page
from tests.server import ROOT
from tests.table import words

NEW = {"name": "Ours", "your_name": "Gail", "system": "brawn"}
pytestmark = pytest.mark.django_db


@pytest.fixture
def lower(throttled, monkeypatch):
    def lower(name, most):
        rate = dataclasses.replace(getattr(throttles, name), most=most)
        monkeypatch.setattr(throttles, name, rate)

    return lower


def say(table, seat, message):
    return table.post(seat, table.url("say"), message=message, audience="table", do="send")


def test_a_full_table_can_join_and_talk_from_one_address(table, throttled):
    for number in range(limits.SEATS - 3):
        client = Client()
        client.post(table.campaign.invitation_path, {"your_name": f"Player {number}"})
        message = {"message": "Here", "audience": "table"}
        assert client.post(table.url("say"), message).status_code == 200


def test_one_persons_flood_stops_them_alone_and_only_for_a_while(table, lower, monkeypatch):
    lower("WRITES", 3)
    assert [say(table, table.ann, "Again").status_code for _ in range(3)] == [200] * 3
    refused = say(table, table.ann, "Once more")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60
    assert refused.text == "Too many changes in one minute. Try again in a minute."
    assert "Once more" not in table.page(table.ann)
    assert say(table, table.ben, "I can").status_code == 200
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert say(table, table.ann, "Back").status_code == 200


def test_a_throttled_form_can_be_sent_again_as_it_was(lower, settings):
    lower("CAMPAIGNS", 1)
    Client().post("/", NEW)
    refused = (client := Client()).post("/", {**NEW, "name": "<b>Second"})
    assert refused.status_code == 429
    assert "<b>Second" in words(refused)
    assert Client().post("/", NEW, REMOTE_ADDR="127.0.0.2").status_code == 302
    settings.THROTTLE_SCALE = 2
    (again,) = Page(refused).forms
    client.post(again.action, again.values)
    assert Campaign.objects.filter(name="<b>Second").count() == 1


def test_joining_is_throttled_by_either_kind_of_link(table, lower):
    lower("JOINS", 1)
    assert Client().post(table.ann.link_path).status_code == 302
    assert Client().post(table.ben.link_path).status_code == 429
    assert Client().post(table.campaign.invitation_path, {"your_name": "Cy"}).status_code == 429


def test_dropping_the_cookie_does_not_make_guests_without_end(lower):
    lower("GUESTS", 2)
    for _ in range(3):
        last = Client().post(reverse("new_alone", args=["brawn"]), {"name": "Loner"})
    assert last.status_code == 429
    assert User.objects.count() == 2


def test_trying_many_names_is_throttled_and_no_password_is_echoed(lower):
    lower("PASSWORDS", 2)
    for name in ("ann", "ben", "cy"):
        last = Client().post(reverse("sign_in"), {"username": name, "password": "hunter22"})
    assert last.status_code == 429
    assert "hunter22" not in last.text


def test_an_ipv6_household_is_one_address():
    one, same, other = map(throttles.network_of, ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"])
    assert one == same != other
    assert throttles.network_of("::ffff:127.0.0.2") == "127.0.0.2"


@pytest.mark.parametrize("way_in", ["home", "demo", "import_campaign"])
def test_the_passphrase_guards_every_way_to_make_a_campaign(settings, way_in):
    settings.CREATE_PASSPHRASE = "open sesame"
    refused = Client().post(reverse(way_in), {**NEW, "game": "pickfive"})
    assert refused.status_code == 403
    assert "passphrase" in words(refused)
    assert not Campaign.objects.exists()


def test_the_passphrase_admits_a_browser_until_the_host_changes_it(table, settings):
    settings.CREATE_PASSPHRASE, client = "open sesame", Client()
    assert reverse("passphrase") in Page(client.get("/")).links
    wrong = client.post(reverse("passphrase"), {"passphrase": "open barley"})
    assert "not the passphrase" in words(wrong)
    assert client.post("/", NEW).status_code == 403
    client.post(reverse("passphrase"), {"passphrase": "open sesame"})
    assert [client.post("/", NEW).status_code for _ in range(2)] == [302, 302]
    settings.CREATE_PASSPHRASE = "close sesame"
    assert client.post("/", NEW).status_code == 403
    assert Client().post(table.campaign.invitation_path, {"your_name": "Cy"}).status_code == 302


def test_the_docs_state_every_limit():
    page = (ROOT / "docs/limits.md").read_text().splitlines()
    sizes = {name: size for name, size in vars(limits).items() if name.isupper()}
    sizes |= {name: each.most for name, each in vars(throttles).items() if hasattr(each, "most")}
    assert [name for name, size in sizes.items() if not stated(name, size, page)] == []


def stated(name, size, rows):
    units = [(1, ""), (1_000, " KB"), (1_000_000, " MB"), (1_000_000, " megapixels")]
    ways = [rf" {size // unit:,}{word}(?!,?\d)" for unit, word in units if size % unit == 0]
    return any(f"`{name}`" in row and re.search("|".join(ways), row) for row in rows)
