"""Pages stay true on any network, and for as long as their seat and their device are."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, People, connected, live, log, menu, press, settle
from tests.browser.test_pitfalls import say, seated
from tests.factories import PASSWORD

PROXIES = {
    "refuses": lambda route: route.fulfill(status=404, body="No route"),
    "buffers": lambda route: None,
}
# As when a phone changes networks: the stream is still open, and nothing comes through it.
MUTE = """
const listen = EventSource.prototype.addEventListener;
EventSource.prototype.addEventListener = function (name, handle) {
  listen.call(this, name, (event) => window.muted?.(name) || handle(event));
};
"""


def another_tab(page, address):
    tab = page.context.new_page()
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.goto(address)
    return tab


def sheet_of(page):
    return page.locator("#mine h3 a").get_attribute("href")


@pytest.mark.parametrize("proxy", PROXIES)
def test_behind_a_proxy_a_page_polls_until_the_stream_works_again(people, proxy):
    gm, ann = people.gm("Brawn"), people.player("Ann")
    ann.route("**/stream/*", PROXIES[proxy])
    ann.reload()
    say(gm, "Can you\N{NO-BREAK SPACE}hear me?")
    expect(log(ann)).to_contain_text("hear me?")
    connected(ann, "polling")

    ann.unroute("**/stream/*")
    connected(ann)
    ann.route("**/news/*", lambda route: route.abort())
    say(gm, "And now?")
    expect(log(ann).locator(".post .written")).to_have_text(["Can you hear me?", "And now?"])


def test_with_neither_stream_nor_polling_ones_own_results_come_with_the_replies(people):
    _, ann = seated(people)
    for address in ("**/stream/*", "**/news/*"):
        ann.route(address, PROXIES["refuses"])
    ann.reload()
    expect(ann.locator("#connection")).to_have_text("Reconnecting")
    press(ann, "Roll")
    expect(log(ann).get_by_text("Ox: Brawn")).to_have_count(1)
    press(ann, "Status of Ox")
    ann.get_by_role("dialog").get_by_role("textbox").fill("winded -->")
    ann.keyboard.press("Enter")
    expect(log(ann)).to_contain_text("winded -->")
    expect(ann.get_by_role("dialog")).to_be_hidden()


def test_ones_own_action_finds_out_a_stream_that_has_gone_silent(people):
    gm = people.gm("Brawn")
    gm.add_init_script(MUTE)
    gm.reload()
    connected(gm).evaluate("() => { window.muted = () => true }")
    say(gm, "Anyone?")
    expect(log(gm)).to_contain_text("Anyone?")
    connected(gm, "polling")


def test_a_stream_that_a_buffer_lets_through_just_once_is_not_trusted(people):
    def only_while_streaming(route):
        trusted = ann.locator("#connection").get_attribute("data-state") == "live"
        route.continue_() if trusted else route.abort()

    gm, ann = people.gm("Brawn"), people.player("Ann")
    ann.add_init_script(f"{MUTE} window.muted = (name) => name !== 'ready';")
    for address in ("**/stream/*", "**/news/*"):
        ann.route(address, PROXIES["refuses"])
    ann.reload()
    say(gm, "Stuck in the buffer")
    ann.route("**/news/*", only_while_streaming)
    ann.unroute("**/stream/*")
    expect(log(ann)).to_contain_text("Stuck in the buffer")


def test_every_page_of_a_campaign_is_live(people):
    gm = people.gm("Arabian Knights")
    ann = people.player("Ann")
    ann.locator("#start button.card").first.click()
    press(ann, "Submit and play")
    table, sheet = live(ann).url, sheet_of(ann)
    cast, history, shop = (
        another_tab(ann, at) for at in (f"{table}cast/", f"{table}history/", f"{sheet}experience/")
    )
    ann.goto(sheet)
    connected(ann).get_by_label("Notes").press_sequentially("The ferry ")

    gm.goto(sheet)
    press(gm, "Status and more")
    gm.get_by_role("dialog").locator("#new-status").get_by_role("textbox").fill("soaked")
    gm.keyboard.press("Enter")
    for page in (ann, cast, history):
        expect(page.get_by_role("main")).to_contain_text("soaked")
    ann.keyboard.type("costs two.")
    expect(ann.get_by_label("Notes")).to_have_value("The ferry costs two.")

    gm.goto(f"{table}experience/")
    gm.get_by_role("spinbutton").fill("7")
    gm.get_by_role("button", name="Award").click()
    expect(shop.get_by_role("main")).to_contain_text("7 to spend")


def test_a_sheets_notes_and_the_campaigns_name_follow_other_tabs(people):
    gm, ann = seated(people)
    here, there = (connected(another_tab(ann, sheet_of(ann))) for _ in range(2))
    there.get_by_label("Notes").fill("Ferry costs two.")
    expect(here.get_by_label("Notes")).to_have_value("Ferry costs two.")

    menu(gm, "Settings")
    gm.get_by_label("Campaign name").fill("The Crossing")
    press(gm, "Save campaign")
    for page in (ann, here):
        expect(page.get_by_role("banner")).to_contain_text("The Crossing")


def test_an_update_leaves_a_forms_errors_and_a_pages_message(people):
    gm = people.gm("Brawn")
    menu(gm, "Settings")
    press(gm, "Save campaign")
    expect(gm.get_by_role("main")).to_contain_text("saved.")
    connected(gm).get_by_label("Campaign name").fill("x" * 61)
    press(gm, "Save campaign")
    expect(gm.get_by_role("alert")).to_contain_text("60 characters at most")
    with gm.expect_response(lambda response: response.request.method == "GET"):
        people.player("Ann")
    settle(gm)
    expect(gm.get_by_role("alert")).to_contain_text("60 characters at most")
    expect(gm.get_by_role("main")).to_contain_text("saved.")


def test_a_replaced_invitation_leaves_every_screen_that_showed_it(people):
    gm = people.gm("Brawn")
    card, dialog = gm.get_by_label("Invite link"), another_tab(gm, gm.url)
    menu(dialog, "Invite")
    people.player("Ann")  # the card is folded, and kept for latecomers
    menu(gm, "Invite")
    press(gm, "Replace the invitation")
    expect(gm.get_by_label("Link to share")).not_to_have_value(people.invitation)
    new = gm.get_by_label("Link to share").input_value()
    expect(card).to_have_value(new)
    expect(dialog.get_by_label("Link to share")).to_have_value(new)


def test_after_a_restore_an_open_table_shows_the_restored_log(browser, site, tmp_path):
    with site() as server:
        people = People(browser, server)
        gm = people.gm("Brawn")
        for text in ("First", "Second"):
            say(gm, text)
        assert server.command("backup", tmp_path / "site.zip").returncode == 0
        say(gm, "Undone")
        expect(log(gm)).to_contain_text("Undone")
        server.stop()
        assert server.command("restore", tmp_path / "site.zip").returncode == 0
        server.start()
        expect(log(gm).locator(".post .written")).to_have_text(["First", "Second"])
        people.close()


def test_view_as_holds_in_its_own_tab_and_no_other(people):
    gm, _ = seated(people)
    other = another_tab(gm, gm.url)
    menu(gm, "View as…")
    press(gm, "Ann")
    for link in ("Cast", "History"):
        connected(gm).get_by_label("Campaign", exact=True).get_by_role("link", name=link).click()
        gm.wait_for_url(f"**/{link.lower()}/?as=*")
    connected(gm).get_by_role("search").locator("[name=q]").press("Enter")
    gm.wait_for_url("**/history/?*q=*")
    expect(gm.locator(".banner")).to_contain_text("Viewing as Ann")

    menu(other, "Settings")
    expect(other.get_by_role("heading", level=1)).to_have_text("Settings")
    press(gm, "Back to the GM’s view")
    expect(gm.get_by_role("button", name="+ Add")).to_be_visible()


def test_deleting_a_campaign_tells_its_open_pages_and_takes_the_gm_home(people):
    gm, ann = seated(people)
    sheet = connected(another_tab(ann, sheet_of(ann)))
    gm.goto(f"{gm.url}delete/")
    connected(gm).get_by_label("To be sure").fill("The Test")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("main")).to_contain_text("The Test has been deleted.")
    for page in (ann, sheet):
        expect(page.get_by_role("heading", level=1)).to_have_text("This campaign has been deleted")


def test_someone_who_joins_in_a_chat_app_takes_their_seat_along_and_ends_the_old_device(people):
    people.gm("Brawn")
    in_chat_app = people.player("Ann")
    people.shot(in_chat_app, "just-joined")
    safari = people.seat(in_chat_app.get_by_label("Your seat link").input_value())
    in_chat_app.route("**/stream/*", PROXIES["refuses"])
    in_chat_app.reload()
    connected(in_chat_app, "polling")

    safari.goto("/account/devices/")
    people.shot(safari, "devices")
    safari.get_by_role("button", name="Sign out").click()
    expect(safari.get_by_role("main")).to_contain_text("That device is signed out.")
    expect(in_chat_app.get_by_role("heading", level=1)).to_have_text("Nothing here")


def test_an_invitation_outlasts_signing_in_from_another_tab(people):
    gm = people.gm("Brawn")
    gm.goto("/account/")
    ann = people.open(people.invitation)
    for page, button in [
        (gm, "Make my account"),
        (another_tab(ann, "/account/sign-in/"), "Sign in"),
    ]:
        page.get_by_label("Username").fill("two tabs")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, button)
        expect(page.get_by_text("Your campaigns")).to_be_visible()
    ann.get_by_label("Your name").fill("Ann")
    press(ann, "Join")
    expect(log(ann)).to_contain_text("Ann joins")


def test_without_scroll_anchoring_a_new_card_does_not_move_the_message_box(people):
    gm, ann = seated(people, LAPTOP)
    gm.set_viewport_size({"width": 390, "height": 500})
    gm.evaluate("document.body.style.overflowAnchor = 'none'")  # as in Safari
    press(gm, "Story")
    box = gm.get_by_label("Message", exact=True)
    box.press_sequentially("Half a")
    settle(gm)
    place = box.bounding_box()["y"]
    ann.locator("#say-to summary").click()
    ann.locator("#say").get_by_label("The GM only").check()
    say(ann, "A private note")
    expect(gm.locator("#queue")).to_contain_text("A private note")
    assert box.bounding_box()["y"] == pytest.approx(place, abs=2)
