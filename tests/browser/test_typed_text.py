"""Typed text stays on the device until the server has acknowledged that very text."""

import pytest
from playwright.sync_api import expect

from tests.browser.mishaps import lost_reply, lost_request, slow_reply, unreachable
from tests.browser.people import (
    LAPTOP,
    about,
    add_npc,
    choose,
    form,
    in_view,
    live,
    log,
    menu,
    more,
    onward,
    press,
    queue,
    ready_made,
    settle,
    start_building,
    tick,
    unfold,
)

NOTES, SAY = "**/notes/", "**/say/"
# What a page sends as it closes gets past Playwright's routes: its last save, and a hurried retry.
NO_LAST_SAVE = """() => {
  window.fetch = () => Promise.reject();
  XMLHttpRequest.prototype.send = () => {};
}"""


def notes(page):
    return page.get_by_label("Notes", exact=True)


def message(page):
    return page.get_by_label("Message", exact=True)


def state(page, form="#notes"):
    return page.locator(f"{form} .save-state [aria-live]")


def rescued(page):
    return page.get_by_label("What you typed")


def kept(page):
    """Everything that this browser has stored."""
    return page.evaluate("JSON.stringify(localStorage)")


def stored_notes(page):
    """As the server has them, whatever this device keeps."""
    sheet = page.request.get(page.sheet).text()
    return sheet.split('name="notes"')[1].split(">\n", 1)[1].split("</textarea>")[0]


def eventually_stored(page):
    for _ in range(150):
        if stored := stored_notes(page):
            break
        page.wait_for_timeout(100)
    return stored


@pytest.fixture
def gm(people):
    return people.gm("Brawn")


@pytest.fixture
def ann(people, gm):
    return ready_made(people.player("Ann", LAPTOP), "Ox")


@pytest.fixture
def sheet(ann):
    """Ann at her character's sheet, to which she came from the table."""
    ann.locator("#mine").get_by_role("link", name="Ox").click()
    expect(state(ann)).to_have_text("Saved")
    ann.sheet = ann.url
    return ann


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def save(page, text):
    notes(page).fill(text)
    expect(state(page)).to_have_text("Saved")


def test_notes_typed_offline_say_so_and_are_saved_on_reconnecting(people, sheet):
    sheet.context.set_offline(True)
    notes(sheet).fill("The miller lies.")
    expect(state(sheet)).to_contain_text("Not saved yet")
    people.shot(sheet, "notes-offline")
    sheet.context.set_offline(False)
    expect(state(sheet)).to_have_text("Saved")
    assert stored_notes(sheet) == "The miller lies."
    assert "miller" not in kept(sheet)


def test_unsaved_notes_outlive_a_reload_and_a_visit_elsewhere(sheet):
    with unreachable(sheet.context, NOTES):
        notes(sheet).fill("The miller lies.")
        sheet.evaluate(NO_LAST_SAVE)
        sheet.reload()
        expect(notes(sheet)).to_have_value("The miller lies.")
        expect(state(sheet)).to_contain_text("Not saved yet")
        sheet.evaluate(NO_LAST_SAVE)
        sheet.goto("/healthz")
    assert stored_notes(sheet) == ""
    sheet.goto("/")
    assert eventually_stored(sheet) == "The miller lies."


def test_notes_are_saved_by_a_page_that_is_left_at_once(sheet):
    notes(sheet).fill("The miller lies.")
    sheet.goto("/healthz")  # which has no script that could save them
    assert eventually_stored(sheet) == "The miller lies."


def test_a_networks_own_page_acknowledges_nothing(sheet):
    sheet.route(NOTES, lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"), times=1)
    save(sheet, "The miller lies.")
    assert stored_notes(sheet) == "The miller lies."


def test_ones_own_text_is_no_conflict_after_a_lost_or_slow_reply(sheet):
    with lost_reply(sheet, NOTES):
        notes(sheet).fill("One.")
    save(sheet, "One. Two.")
    with slow_reply(sheet, NOTES) as arrived:
        notes(sheet).fill("One. Two. Three.")
        arrived()
        sheet.keyboard.type(" Four.")
        expect(state(sheet)).to_have_text("Saving…")
    expect(state(sheet)).to_have_text("Saved")
    assert stored_notes(sheet) == "One. Two. Three. Four."

    with lost_reply(sheet, NOTES):
        notes(sheet).fill("A slip")
    save(sheet, "One. Two. Three. Four.")
    assert stored_notes(sheet) == "One. Two. Three. Four."


def test_a_live_update_leaves_half_typed_notes_and_their_caret_alone(gm, sheet):
    about(gm, "Ox")
    gm.get_by_label("Add a status").fill("limping")
    with unreachable(sheet, NOTES):
        notes(sheet).fill("The lies.")
        notes(sheet).evaluate("field => field.setSelectionRange(4, 4)")
        press(gm, "Add")
        expect(sheet.locator("#main")).to_contain_text("limping")
        sheet.keyboard.type("miller ")
    expect(state(sheet)).to_have_text("Saved")
    assert stored_notes(sheet) == "The miller lies."


def test_a_descriptor_typed_offline_is_saved_on_reconnecting(people):
    page = people.open("/build/notamber/")
    start_building(page, "Odo")
    onward(page, "Descriptors")
    page.context.set_offline(True)
    page.get_by_label("Descriptor 1").fill("Honest face")
    expect(state(page, "#builder")).to_have_text("Not saved yet. Trying again…")
    people.shot(page, "builder-offline")
    page.context.set_offline(False)
    expect(page.locator("#step-bar")).to_contain_text("Descriptors: 1 of 3")
    expect(state(page, "#builder")).to_have_text("Saved")


def test_a_conflict_stands_until_its_writer_chooses(people, sheet):
    save(sheet, "At the river.")
    save(second_tab(sheet), "At the river.\nFerry costs two.")
    notes(sheet).fill("At the river.\nBring")
    expect(sheet.get_by_role("alert")).to_contain_text("Ferry costs two.")
    with sheet.expect_response(NOTES):
        sheet.keyboard.type(" rope.")
    expect(state(sheet)).to_have_text("Not saved yet")
    assert stored_notes(sheet) == "At the river.\nFerry costs two."
    people.shot(sheet, "notes-conflict")

    sheet.reload()
    sheet.get_by_label("Keep both").click()
    expect(notes(sheet)).to_have_value("At the river.\nFerry costs two.\nBring rope.")
    expect(state(sheet)).to_have_text("Saved")
    assert stored_notes(sheet) == "At the river.\nFerry costs two.\nBring rope."


def test_a_slow_reply_that_brings_the_other_text_hides_no_conflict(sheet):
    sheet.get_by_label("Concept").focus()  # or a live update would bring the other text first
    save(second_tab(sheet), "Ferry costs two.")
    with slow_reply(sheet, NOTES) as arrived:
        sheet.get_by_label("Concept").fill("A carter")
        arrived()
        notes(sheet).fill("Bring rope.")
    expect(sheet.get_by_role("alert")).to_contain_text("Ferry costs two.")
    assert stored_notes(sheet) == "Ferry costs two."

    menu(sheet, "People")
    expect(rescued(sheet)).to_have_value("Bring rope.")


def test_a_message_outlives_a_lost_request_and_a_reload_with_its_audience(gm, ann):
    unfold(ann, "Seen by")
    tick(ann.locator("#say"), "The GM only")
    message(ann).fill("I pocket the ring")
    with lost_request(ann, SAY):
        press(ann, "Send")
    ann.reload()
    expect(message(ann)).to_have_value("I pocket the ring")
    expect(ann.locator("#say-to summary")).to_contain_text("the GM only")
    press(ann, "Send")
    expect(queue(gm)).to_contain_text("A private note from Ann")
    expect(message(ann)).to_have_value("")
    assert "ring" not in kept(ann)


def test_what_is_typed_while_a_message_is_on_its_way_starts_the_next(gm):
    with slow_reply(gm, SAY) as arrived:
        message(gm).press_sequentially("First\n")
        arrived()
        gm.keyboard.type("Sec")
    expect(message(gm)).to_have_value("Sec")
    gm.keyboard.type("ond\n")
    expect(log(gm).get_by_text("Second", exact=True)).to_be_visible()


def test_a_message_that_waits_its_turn_is_sent_as_it_was_pressed(gm):
    with slow_reply(gm, SAY) as arrived:
        message(gm).press_sequentially("One\n")
        arrived()
        gm.keyboard.type("Two\nTwofold secret")
        expect(message(gm)).to_have_value("Twofold secret")
    expect(log(gm).get_by_text("Two", exact=True)).to_be_visible()
    settle(gm)
    expect(message(gm)).to_have_value("Twofold secret")
    expect(log(gm)).not_to_contain_text("secret")


def test_messages_that_fail_come_back_in_order(gm):
    held = []
    gm.route(SAY, lambda route: held.append(route))
    message(gm).press_sequentially("One\nTwo\nThr")
    assert r"One\\nTwo\\nThr" in kept(gm)
    gm.route(SAY, lambda route: route.abort())
    held[0].abort()
    expect(message(gm)).to_have_value("One\nTwo\nThr")


def test_a_draft_stays_with_its_open_tab_and_goes_from_every_tab_once_sent(gm):
    message(gm).fill("I stab the vizier")
    tab = second_tab(gm)
    expect(message(live(tab))).to_have_value("")
    expect(message(gm)).to_have_value("I stab the vizier")
    message(tab).fill("I stab the vizier")
    press(gm, "Send")
    expect(message(tab)).to_have_value("")
    assert "vizier" not in kept(tab)


@pytest.mark.parametrize("next_page", ["home", "sheet"])
def test_a_save_on_leaving_is_made_once(people, sheet, next_page):
    phone = people.open("/healthz", storage_state={"cookies": sheet.context.cookies()})
    notes(sheet).fill("The miller lies.")
    sheet.goto("/healthz")
    assert eventually_stored(sheet) == "The miller lies."
    phone.goto(sheet.sheet)
    save(phone, "")
    with sheet.expect_response(NOTES):
        sheet.goto({"home": "/", "sheet": sheet.sheet}[next_page])
    settle(sheet)
    assert stored_notes(sheet) == ""
    assert "miller" not in kept(sheet)


def test_an_unsaved_change_of_spacing_outlives_a_reload(sheet):
    save(sheet, "a\nb")
    with unreachable(sheet.context, NOTES):
        notes(sheet).fill("a\n\nb")
        sheet.evaluate(NO_LAST_SAVE)
        sheet.reload()
        expect(notes(sheet)).to_have_value("a\n\nb")


def test_view_as_neither_shows_a_seats_drafts_nor_takes_typing(gm, ann):
    seat = ann.locator("body").get_attribute("data-seat")
    message(ann).fill("A secret")
    gm.evaluate("drafts => Object.assign(localStorage, JSON.parse(drafts))", kept(ann))
    gm.goto(f"{gm.url}?as={seat}")
    expect(message(live(gm))).not_to_be_editable()
    expect(message(gm)).to_have_value("")
    gm.locator("#mine").get_by_role("link", name="Ox").click()
    expect(notes(gm)).not_to_be_editable()


def test_starting_a_contest_again_asks_before_it_discards_words(gm, ann):
    asked = []
    gm.on("dialog", lambda dialog: asked.append(dialog.message))
    choose(gm, "Ox")
    more(gm)
    form(gm).get_by_label("What happens").fill("The gate groans")
    press(gm, "Start again")
    assert asked == ["Discard what you have typed here?"]


def test_a_device_that_is_signed_out_says_so_and_drops_its_drafts(people, gm):
    laptop = people.open("/healthz", storage_state={"cookies": gm.context.cookies()})
    message(gm).fill("A secret")
    laptop.goto("/account/")
    laptop.get_by_label("Username").fill("gail-signs-out")
    laptop.get_by_label("Password").fill("a long walk in shadow")
    press(laptop, "Make my account")
    laptop.goto("/account/")
    press(laptop, "Sign out")
    gm.reload()
    expect(gm.get_by_role("heading", level=1)).to_have_text("This device was signed out")
    people.shot(gm, "signed-out")
    assert "A secret" not in kept(gm)


def test_the_enter_that_confirms_an_input_method_sends_nothing(gm):
    message(gm).fill("にほん")
    message(gm).dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})
    settle(gm)
    expect(message(gm)).to_have_value("にほん")


def test_a_closed_dialog_and_its_other_buttons_keep_what_was_typed(gm, ann):
    about(gm, "Ox")
    gm.get_by_label("Add a status").fill("limping")
    press(gm, "Approve the sheet")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    about(gm, "Ox")
    expect(gm.get_by_role("button", name="Approve the sheet")).to_have_count(0)
    expect(gm.get_by_label("Add a status")).to_have_value("limping")
    press(gm, "Add")
    expect(gm.locator("#party")).to_contain_text("limping")
    assert "limping" not in kept(gm)


@pytest.mark.parametrize("reloaded", [False, True])
def test_the_gms_words_outlive_the_form_that_a_player_answers(people, gm, ann, reloaded):
    choose(gm, "Ox")
    press(gm, "Ask 1 player")
    press(gm, "Act for Ox")
    more(queue(gm))
    queue(gm).get_by_label("What happens").fill("The gate groans")
    if reloaded:
        gm.reload()
    press(queue(ann), "Roll")
    expect(rescued(gm)).to_have_value("The gate groans")
    people.shot(gm, "rescued")
    gm.reload()
    expect(rescued(gm)).to_have_value("The gate groans")
    press(gm, "Discard")
    expect(rescued(gm)).to_have_count(0)
    assert "groans" not in kept(gm)


def test_each_text_that_has_lost_its_field_is_shown_and_discarded_apart(gm, ann):
    choose(gm, "Ox")
    press(gm, "Ask 1 player")
    press(gm, "Act for Ox")
    more(queue(gm))
    queue(gm).get_by_label("What happens").fill("The gate groans")
    queue(gm).get_by_label("Title", exact=True).fill("Heave")
    press(queue(ann), "Roll")
    expect(gm.locator("#rescued summary")).to_have_text("Unsent text (2)")
    in_view(rescued(gm).last)
    press(gm, "Menu")
    in_view(gm.locator(".menu").get_by_role("link", name="People"))
    press(gm, "Menu")
    gm.get_by_role("button", name="Discard").first.click()
    expect(rescued(gm)).to_have_value("Heave")


def test_a_new_co_gm_keeps_what_they_were_typing(gm, ann):
    message(ann).fill("Half a thought")
    more(ann)
    ann.get_by_label("What are you trying?").fill("Lift the gate")
    menu(gm, "People")
    press(gm, "Make co-GM")
    expect(ann.locator(".menu")).to_contain_text("Settings")
    expect(message(ann)).to_have_value("Half a thought")
    expect(rescued(ann)).to_have_value("Lift the gate")
    choose(live(ann), "Ox")
    expect(ann.get_by_label("Title", exact=True)).to_have_value("Lift the gate")
    expect(rescued(ann)).to_have_count(0)


def test_drafts_go_with_their_seat(people, gm):
    ann = people.player("Ann", LAPTOP)
    message(ann).fill("A secret")
    ann.goto("/")
    assert "A secret" in kept(ann)
    ann.go_back()
    menu(ann, "People")
    press(ann, "Leave")
    expect(ann.get_by_text("You have left")).to_be_visible()
    ann.wait_for_load_state()
    assert "A secret" not in kept(ann)


def test_a_twist_put_off_until_later_keeps_its_words(people):
    gm = people.gm("NotAmber")
    add_npc(gm, "Bandit", button="Add to a contest")
    tick(form(gm), "It just succeeds", "Call the twist roll on a success")
    people.server.dice([1, 1])
    press(form(gm), "Publish")
    press(queue(gm), "Roll")
    words = queue(gm).locator("[name=words]")
    unfold(queue(gm), "Tell it")
    words.fill("The rope frays")
    press(gm, "Later")
    expect(words).to_be_hidden()
    unfold(queue(gm), "Tell it")
    expect(words).to_have_value("The rope frays")


def test_saving_one_part_of_the_settings_keeps_the_other_as_it_was_left(people):
    gm = people.gm("Arabian Knights")
    menu(gm, "Settings")
    tick(gm, "Tier 2")
    gm.get_by_label("Campaign name").fill("Al-Haran")
    press(gm, "Save campaign")
    expect(gm.get_by_text("Campaign saved.")).to_be_visible()
    expect(gm.get_by_label("Tier 2")).to_be_checked()
    expect(state(gm, "#rules-settings")).to_have_text("Not saved yet")
    expect(gm.get_by_text("If you save this")).to_be_visible()
    people.shot(gm, "settings-unsaved", full_page=True)
    press(gm, "Discard")
    expect(gm.get_by_label("Tier 1")).to_be_checked()
    expect(gm.get_by_label("Campaign name")).to_have_value("Al-Haran")
