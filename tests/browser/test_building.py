"""A newcomer on a phone builds a character from what the builder says."""

from playwright.sync_api import expect

from tests.browser.people import live, onward, press, settle, submit, taps, tick, unfold


def arrive(people, system):
    gm = people.gm(system)
    page = people.player("Ann")
    press(page, "Start building")
    expect(page.get_by_role("heading", level=1)).to_have_text("Who they are")
    page.wait_for_load_state()
    return gm, page


def tap_examples_around_own_words(people, page):
    press(page, "Perrin Vale")
    concept = page.get_by_label("Concept")
    press(page, "A duellist with debts")
    press(page, "A runaway court scholar")
    expect(concept).to_have_value("A runaway court scholar")
    concept.fill("My own")
    press(page, "A duellist with debts")
    expect(page.locator("#failure")).to_contain_text("Your own words stay")
    expect(concept).to_have_value("My own")
    page.get_by_label("Who would they drop everything to help?").fill("Their twin")
    expect(page.get_by_label("Known for")).to_have_value("")
    people.shot(page, "building-who", full_page=True)
    onward(page, "Stats")
    onward(page, "Descriptors")
    for text in ("Duellist", "Duellist", "Cat burglar", "Born at court"):
        press(page, text)
    expect(page.locator("#step-bar")).to_contain_text("Descriptors: 3 of 3")
    people.shot(page, "building-descriptors", full_page=True)


def be_surprised_after_being_asked(people, page):
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    onward(page, "Powers")
    onward(page, "Review")
    for _ in range(2):
        press(page, "Surprise me")
        expect(page.locator("#appraisal")).to_contain_text("At their very best")
        settle(page)
        page.reload()
    assert [message[:18] for message in asked] == ["Replace this build"]
    people.shot(page, "building-review", full_page=True)


def write_notes_on_the_sheet_tab(people, gm, page):
    press(page, "Sheet")
    unfold(page, "Notes on this sheet")
    page.locator("#mine [data-slot]").first.scroll_into_view_if_needed()
    unfold(page, "Who they are")
    expect(page.get_by_label("Who would they drop everything")).to_have_value("Their twin")
    notes = page.get_by_label("Notes", exact=True)
    notes.fill("Trust nobody")
    press(gm, "+ Add")
    gm.get_by_label("NPC name").fill("The ferryman")
    tick(gm, "Players can see them now")
    gm.get_by_label("NPC name").press("Enter")
    expect(page.get_by_role("button", name="Your notes on The ferryman")).to_be_attached()
    expect(notes).to_be_focused()
    expect(page.locator("#mine .save-state").first).to_contain_text("Saved")
    people.shot(page, "building-sheet-tab", full_page=True)


def write_notes_on_someone_met(people, page):
    press(page, "Your notes on The ferryman")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Your notes").fill("Overcharges")
    settle(page)
    expect(dialog.locator(".save-state")).to_contain_text("Saved")
    page.reload()
    press(live(page), "Party")
    with taps(page, 1):
        press(page, "About The ferryman")
        expect(dialog.get_by_label("Your notes")).to_have_value("Overcharges")
    people.shot(page, "building-met")


def test_from_the_invitation_to_the_table(people):
    gm, page = arrive(people, "NotAmber")
    tap_examples_around_own_words(people, page)
    be_surprised_after_being_asked(people, page)
    submit(page)
    write_notes_on_the_sheet_tab(people, gm, page)
    write_notes_on_someone_met(people, page)
