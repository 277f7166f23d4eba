"""Accounts, and what people see when the server cannot save."""

import resource
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, People, live, log

PASSWORD = "a long walk in shadow"


def enter(page, button, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name=button).click()


def test_an_account_carries_a_campaign_to_another_device(people):
    laptop = people.gm("Brawn", "The Long Haul", LAPTOP)
    laptop.goto("/")
    laptop.get_by_role("link", name="Account").click()
    enter(laptop, "Make my account", "Gail", "short")
    expect(laptop.get_by_role("alert")).to_contain_text("at least 8")
    people.shot(laptop, "account-sign-up")
    enter(laptop, "Make my account", "Gail", PASSWORD)
    expect(laptop.get_by_role("status")).to_contain_text("account is ready")

    phone = people.open("/")
    phone.get_by_role("link", name="Sign in").click()
    people.shot(phone, "account-sign-in")
    enter(phone, "Sign in", "gail", PASSWORD)
    phone.get_by_role("link", name="The Long Haul").click()
    live(phone).get_by_role("button", name="Story", exact=True).click()
    phone.get_by_label("Message", exact=True).fill("An unsent secret")
    phone.goto("/account/")
    assert "unsent secret" in phone.evaluate("JSON.stringify(localStorage)")
    people.shot(phone, "account-own")
    phone.get_by_role("link", name="Delete my account").click()
    expect(phone.get_by_text("You are its only GM")).to_be_visible()
    people.shot(phone, "account-delete")
    phone.go_back()
    phone.get_by_role("button", name="Sign out").click()
    expect(phone.get_by_role("status")).to_have_text("Signed out.")
    expect(phone.get_by_text("The Long Haul")).to_have_count(0)
    phone.wait_for_load_state()
    assert "unsent secret" not in phone.evaluate("JSON.stringify(localStorage)")


@contextmanager
def full_disk(server):
    """The system refuses the server's every write to a file."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield "cannot write to its disk"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def lost_database(server):
    database = server.data_dir / "rpgtools.sqlite3"
    away = database.rename(server.data_dir / "away")
    database.mkdir()
    yield "cannot reach its database"
    database.rmdir()
    away.rename(database)


@pytest.fixture
def people_of_a_frail_server(browser, site):
    with site() as server:
        people = People(browser, server)
        yield people
        people.close()


def test_a_server_that_cannot_save_says_so_and_keeps_what_was_typed(people_of_a_frail_server):
    people = people_of_a_frail_server
    gm = people.gm("Brawn")
    for number, fault in enumerate([lost_database, full_disk][: 1 + (sys.platform == "linux")]):
        name, message = f"Ann <{number}>", f"Do not lose message {number}"
        ann = people.open(people.invitation)
        ann.get_by_label("Your name").fill(name)
        gm.get_by_label("Message").fill(message)
        with fault(people.server) as cause:
            ann.get_by_role("button", name="Join").click()
            gm.get_by_role("button", name="Send").click()
            expect(ann.get_by_role("main")).to_contain_text(cause)
            expect(gm.locator("#failure")).to_contain_text(cause)
        expect(ann.get_by_role("main")).to_contain_text(name)
        expect(gm.get_by_label("Message")).to_have_value(message)
        people.shot(ann, "error-keeps-input")

        ann.get_by_role("button", name="Send it again").click()
        gm.get_by_role("button", name="Send").click()
        for page in (gm, live(ann)):
            expect(log(page).get_by_text(message)).to_have_count(1)
            expect(log(page).get_by_text(f"{name} joins")).to_have_count(1)
