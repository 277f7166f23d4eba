"""Faults that users of similar tools have reported, each tried in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.mishaps import no_word_of_arrival
from tests.browser.people import (
    LAPTOP,
    People,
    choose,
    live,
    log,
    menu,
    more,
    ready_made,
    settle,
    story,
)


def say(page, text):
    story(page)
    page.get_by_label("Message", exact=True).fill(text)
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.get_by_label("Message", exact=True)).to_have_value("")


def seated(people, size=LAPTOP):
    gm, ann = people.gm("Brawn"), people.player("Ann", size)
    return gm, ready_made(ann, "Ox")


def test_typing_focus_and_scroll_survive_updates(people):
    gm, ann = seated(people)
    for number in range(14):
        say(gm, f"Line {number}")
    expect(log(ann)).to_contain_text("Line 13")
    ann.get_by_label("Message", exact=True).fill("Half a thought ")
    more(ann)
    title = ann.get_by_label("What are you trying?")
    title.press_sequentially("Lift the ")
    expect(ann.locator(".fresh")).to_have_count(0)
    ann.locator("#scroll").evaluate("column => column.scrollTop = 100")
    place = log(ann).get_by_text("Line 5").bounding_box()["y"]

    people.player("Ben")
    gm.get_by_role("button", name="+ Add").click()
    gm.get_by_role("dialog").get_by_label("NPC name").fill("Troll")
    gm.get_by_label("Players can see them now").check()
    gm.get_by_role("button", name="Add NPC").click()
    expect(ann.locator("#cast")).to_contain_text("Troll")
    settle(ann)

    ann.keyboard.type("gate")
    expect(title).to_have_value("Lift the gate")
    expect(ann.get_by_label("Message", exact=True)).to_have_value("Half a thought ")
    assert log(ann).get_by_text("Line 5").bounding_box()["y"] == pytest.approx(place, abs=2)


def test_a_double_tap_and_a_retry_each_have_one_effect(people):
    gm, ann = seated(people)
    roll, rolls = (
        ann.get_by_role("button", name="Roll", exact=True),
        log(gm).get_by_text("Ox: Brawn"),
    )
    roll.dblclick(delay=60)
    say(ann, "Once")
    expect(log(gm)).to_contain_text("Once")
    expect(rolls).to_have_count(1)

    # The roll arrives, but its answer is lost on the way back.
    no_word_of_arrival(ann)
    ann.route("**/contest/", lambda route: (route.fetch(), route.abort()), times=1)
    roll.click()
    expect(ann.get_by_role("alert")).to_contain_text("did not answer")
    roll.click()
    say(ann, "Twice")
    expect(log(gm)).to_contain_text("Twice")
    expect(rolls).to_have_count(2)

    roll.click()
    expect(rolls).to_have_count(3)


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up(people):
    gm, ann = people.gm("Brawn"), people.player("Ann")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    ann.evaluate(hide, True)
    expect(ann.locator("#connection")).to_have_text("Paused")
    say(gm, "While you were out")
    expect(log(ann)).not_to_contain_text("While you were out")
    ann.evaluate(hide, False)
    expect(log(ann).get_by_text("While you were out")).to_have_count(1)

    menu(gm, "People")
    gm.get_by_role("button", name="Remove").click()
    expect(ann.get_by_role("heading", name="Nothing here")).to_be_visible()


def test_times_are_in_the_readers_zone(people):
    people.gm("Brawn")
    page = people.open(people.invitation, timezone_id="Asia/Kathmandu", locale="en-GB")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Join").click()
    time = log(live(page)).locator("time").first
    hours, minutes = map(int, time.get_attribute("datetime")[11:16].split(":"))
    local = (hours * 60 + minutes + 345) % 1440
    expect(time).to_contain_text(f"{local // 60}:{local % 60:02}")


def test_pages_say_when_the_server_is_down_and_catch_up_after_a_restart(browser, site):
    server = site().start()
    people = People(browser, server)
    try:
        gm, ann = people.gm("Brawn"), people.player("Ann")
        say(gm, "Before")
        expect(log(ann)).to_contain_text("Before")
        ann.route("**/stream/*", lambda route: route.fulfill(status=502))
        server.stop()
        expect(ann.locator("#connection")).to_have_text("Reconnecting")
        gm.get_by_label("Message", exact=True).fill("During")
        gm.get_by_role("button", name="Send", exact=True).click()
        expect(gm.get_by_role("alert")).to_contain_text("The server did not answer")
        expect(gm.get_by_label("Message", exact=True)).to_have_value("During")

        server.start()
        gm.get_by_role("button", name="Send", exact=True).click()
        expect(log(gm)).to_contain_text("During")
        ann.unroute("**/stream/*")
        expect(log(live(ann)).locator(".post .written")).to_have_text(["Before", "During"])
    finally:
        people.close()
        server.stop()
    assert people.errors == []


def test_an_answer_for_a_form_that_has_gone_is_dropped(people):
    gm, ann = seated(people)
    choose(gm, "Ox")
    gm.get_by_role("button", name="Ask 1 player").click()
    expect(ann.locator("#queue")).to_contain_text("asks you")
    settle(ann)
    held = []
    ann.route("**/contest/*/", lambda route: held.append((route, route.fetch())), times=1)
    ann.locator("#queue").get_by_role("button", name="Raise Bonus").click()
    while not held:
        ann.wait_for_timeout(20)
    gm.get_by_role("button", name="Withdraw the request").click()
    expect(ann.locator("#queue")).not_to_contain_text("asks you")
    held[0][0].fulfill(response=held[0][1])
    settle(ann)
    assert people.errors == []
    expect(ann.locator("#queue")).not_to_contain_text("asks you")
