"""A lost phone, and each way of shutting it out."""

from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.test import Client
from django.urls import reverse

from rpgtools.campaigns import seating
from rpgtools.campaigns.models import Device
from rpgtools.web.user_agents import describe
from tests.factories import PASSWORD, CampaignFactory, UserFactory, gm_of
from tests.markup import Page
from tests.table import words

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
DEVICES = "/account/devices/"


@pytest.fixture
def ann(table):
    return UserFactory(account=True, holds=[table.ann])


def signed_in(user, agent=FIREFOX, browser=None):
    browser = browser or Client(headers={"User-Agent": agent})
    browser.post(reverse("sign_in"), {"username": user.username, "password": PASSWORD})
    return browser


def by_link(seat, browser=None):
    browser = browser or Client(headers={"User-Agent": IPHONE})
    seat.refresh_from_db()
    browser.post(seat.link_path)
    return browser


def is_in(browser, seat):
    return (
        browser.get(reverse("poll", args=[seat.campaign.uid]), {"seat": seat.uid}).status_code
        == 200
    )


def sign_out_buttons(browser):
    return [button for form in Page(browser.get(DEVICES)).forms for button in form.buttons]


def replace_link(browser, seat):
    return browser.post(reverse("link", args=[seat.campaign.uid, seat.uid]))


def change_password(browser, **more):
    change = {"password": PASSWORD, "new_password": "the pattern at rebma", **more}
    return words(browser.post(reverse("account"), change, follow=True))


def test_a_person_sees_the_devices_of_their_account_and_of_their_seat_link(table, ann):
    laptop = signed_in(ann)
    signed_in(ann, "Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Mobile Safari/537.36")
    by_link(table.ann)
    by_link(table.ben)
    said = words(laptop.get(DEVICES))
    assert "Firefox on Linux This device" in said
    assert "Chrome on Android" in said
    assert "Safari on an iPhone Holds your seat as Ann in The Test" in said
    assert len(sign_out_buttons(laptop)) == 2


def test_a_sign_out_that_is_sent_again_is_reported_once(ann):
    laptop, _ = signed_in(ann), signed_in(ann)
    press = {"do": f"end:{Device.objects.latest('pk').uid}", "key": "once"}
    laptop.post(DEVICES, press)
    assert words(laptop.post(DEVICES, press, follow=True)).count("That device is signed out.") == 1


def test_a_device_that_was_signed_out_from_elsewhere_is_told_until_it_signs_in(table, ann):
    laptop, phone = signed_in(ann), signed_in(ann)
    laptop.post(DEVICES, {"do": f"end:{Device.objects.latest('pk').uid}"})
    assert not is_in(phone, table.ann)  # which takes its session cookie away
    assert "This device was signed out" in words(phone.get(table.url("table")))
    assert "signed out" not in words(phone.get("/join/mistyped/"))
    assert "Nothing here" in words(Client().get(table.url("table")))
    assert "Nothing here" in words(signed_in(ann, browser=phone).get("/c/mistyped/"))


def test_ending_one_device_leaves_the_others(table, ann):
    laptop, tablet, lost = signed_in(ann), signed_in(ann), signed_in(ann)
    latest, _ = sign_out_buttons(laptop)
    laptop.post(DEVICES, {"do": latest})
    assert [is_in(each, table.ann) for each in (laptop, tablet, lost)] == [True, True, False]


def test_a_device_that_came_by_link_cannot_come_back_by_it_and_keeps_its_other_seats(table, ann):
    laptop, phone, old_link = signed_in(ann), by_link(table.ann), table.ann.link_path
    elsewhere = gm_of(CampaignFactory())
    by_link(elsewhere, phone)
    laptop.post(DEVICES, {"do": sign_out_buttons(laptop)[0]})
    assert phone.post(old_link).status_code == 404
    assert not is_in(phone, table.ann)
    assert is_in(phone, elsewhere)


def test_a_guest_can_end_the_chat_apps_browser_that_they_joined_in(table):
    in_chat_app, safari = table.client(table.ann), by_link(table.ann)
    safari.post(DEVICES, {"do": sign_out_buttons(safari)[0]})
    assert [is_in(each, table.ann) for each in (in_chat_app, safari)] == [False, True]


def test_nobody_can_end_a_device_that_is_not_theirs(table, ann):
    laptop, *others = signed_in(ann), signed_in(ann), by_link(table.ann)
    for button in sign_out_buttons(laptop):
        table.client(table.ben).post(DEVICES, {"do": button})
    assert [is_in(each, table.ann) for each in others] == [True, True]


def test_replacing_ones_link_signs_out_the_accounts_other_devices_too(table, ann):
    laptop, lost, linked = signed_in(ann), signed_in(ann), by_link(table.ann)
    replace_link(laptop, table.ann)
    assert [is_in(each, table.ann) for each in (laptop, lost, linked)] == [True, False, False]


@pytest.mark.parametrize("signs_in_first", [True, False])
def test_a_lost_phone_does_not_follow_its_account_back_into_the_seat(table, ann, signs_in_first):
    lost = signed_in(ann)
    replace_link(table.client(table.gm), table.ann)
    assert not is_in(lost, table.ann)
    if signs_in_first:
        new_phone = by_link(table.ann, signed_in(ann))
    else:
        new_phone = signed_in(ann, browser=by_link(table.ann))
    assert not is_in(lost, table.ann)
    assert "signed out 1 other device" in words(new_phone.get(table.url("table")))
    assert is_in(signed_in(ann), table.ann)


def test_a_gm_who_replaces_a_link_signs_nobody_out_of_other_campaigns(table, ann):
    elsewhere = gm_of(CampaignFactory())
    laptop = by_link(elsewhere, signed_in(ann))
    replace_link(table.client(table.gm), table.ann)
    assert is_in(laptop, elsewhere)


def test_a_new_password_signs_out_devices_that_came_by_link(table, ann):
    laptop, lost, old_link = signed_in(ann), by_link(table.ann), table.ann.link_path
    assert "other devices are signed out" in change_password(laptop)
    assert lost.post(old_link).status_code == 404
    assert [is_in(each, table.ann) for each in (laptop, lost)] == [True, False]
    assert "This device" in words(laptop.get(DEVICES))
    assert sign_out_buttons(laptop) == []


def test_a_new_password_can_leave_them_in_and_then_says_so(table, ann):
    laptop, tablet = signed_in(ann), by_link(table.ann)
    assert "except those that came by a link" in change_password(laptop, keep_shared="on")
    assert is_in(tablet, table.ann)


def test_a_player_is_no_device_of_a_gm_who_opened_their_link(table):
    gail = UserFactory(account=True, holds=[table.gm])
    phone = table.client(table.ann)
    seating.hold(table.ann, gail)
    laptop = signed_in(gail)
    assert sign_out_buttons(laptop) == []
    change_password(laptop)
    assert is_in(phone, table.ann)


def test_a_phone_that_was_lost_before_the_upgrade_can_be_ended(table, ann, monkeypatch):
    laptop, lost = signed_in(ann), signed_in(ann)
    Device.objects.all().delete()  # as the released version left it
    with monkeypatch.context() as restoring:
        restoring.setattr(settings, "SECRET_KEY", "the key of the site that a restore replaces")
        migration = "rpgtools.campaigns.migrations.0005_devices_of_earlier_sessions"
        import_module(migration).list_devices(apps, None)
    assert "An unknown browser" in words(laptop.get(DEVICES))
    laptop.post(DEVICES, {"do": sign_out_buttons(laptop)[0]})
    assert [is_in(each, table.ann) for each in (laptop, lost)] == [True, False]


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("Mozilla/5.0 (iPhone; like Mac OS X) CriOS/126 Safari/604.1", "Chrome on an iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/126 Safari/537.36 Edg/126", "Edge on Windows"),
        ("Mozilla/5.0 (Linux; Android 14; wv) Chrome/126", "An app’s browser on Android"),
        ("<b>curl</b>", ""),
    ],
)
def test_browsers_are_named(agent, name):
    assert describe(agent) == name
