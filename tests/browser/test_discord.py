"""Connecting Discord, against a stand-in."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, live, press, queue
from tests.discord import StandIn, error
from tests.server import Server, eventually, own_database


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def server(copy_of_first_start, discord):
    more = {"RPGTOOLS_DISCORD_URL": discord.url, **own_database()}
    with Server(copy_of_first_start(), **more) as server:
        yield server


def connect(page, address):
    page.get_by_label("Discord webhook").fill(address)
    press(page, "Connect")


def status(page):
    return page.locator("#discord-panel").get_by_role("status")


def a_wrong_address_is_explained(people, gm):
    connect(gm, "https://discord.com/channels/1/2")
    expect(gm.get_by_text("That is not a Discord webhook’s address")).to_be_visible()
    people.shot(gm, "discord-refused")


def the_gm_connects_and_sees_a_test_arrive(people, gm, channel):
    connect(gm, channel.address)
    expect(status(gm)).to_contain_text("Nothing has been delivered yet")
    kept = gm.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    assert channel.token not in gm.content() + kept
    press(gm, "Send a test")
    expect(status(gm)).to_contain_text("Last delivery")
    people.shot(gm, "discord-connected")


def a_player_connects_their_own(people, ann, channel):
    table = ann.url
    ann.set_viewport_size(PHONE)
    ann.goto(f"{table}people/")
    people.shot(ann, "discord-people")
    ann.get_by_role("link", name="Discord").click()
    people.shot(ann, "discord-seat")
    connect(ann, channel.address)
    expect(status(ann)).to_contain_text("Connected by Ann")
    ann.set_viewport_size(LAPTOP)
    ann.goto(table)
    live(ann)


def a_dead_webhook_shows_at_the_table(people, gm, ann, channel):
    channel.script.append(error(404, 10015, "Unknown Webhook"))
    gm.goto(ann.url)
    live(gm)
    ann.get_by_label("Message", exact=True).fill("Is anyone there?")
    press(ann, "Send")
    expect(queue(gm)).to_contain_text("no longer exists")
    people.shot(gm, "discord-notice")
    queue(gm).get_by_role("link", name="The table’s Discord channel").click()
    gm.set_viewport_size(PHONE)
    status(gm).scroll_into_view_if_needed()
    people.shot(gm, "discord-stopped")
    press(gm, "Resume")
    eventually(lambda: "Is anyone there?" in channel.texts[-1])


def test_connecting_discord(people, discord):
    tables, anns = discord.channel(), discord.channel()
    gm, ann = people.gm("NotAmber", size=LAPTOP), people.player("Ann", LAPTOP)
    gm.goto(f"{ann.url}settings/")
    a_wrong_address_is_explained(people, gm)
    the_gm_connects_and_sees_a_test_arrive(people, gm, tables)
    a_player_connects_their_own(people, ann, anns)
    a_dead_webhook_shows_at_the_table(people, gm, ann, tables)
    press(gm, "Disconnect")
    expect(gm.get_by_label("Discord webhook")).to_be_empty()
    assert anns.requests == []
