"""A side scene from its opening to its sharing, on a GM's laptop and two phones."""

from playwright.sync_api import expect

from tests.browser.people import (
    add_npc,
    cards,
    choose,
    form,
    live,
    log,
    press,
    queue,
    ready_made,
    settle,
    tick,
)

TITLE = "The library"


def tabs(page):
    return page.get_by_role("navigation", name="Scenes")


def to_tab(page, name):
    with page.expect_navigation():
        tabs(page).get_by_role("link", name=name).click()
    live(page)


def post(page, text):
    page.get_by_label("Message").fill(text)
    press(page, "Send")
    expect(log(page)).to_contain_text(text)


def open_a_scene(gm, title, player):
    gm.keyboard.press("Escape")
    press(gm, "Open a side scene")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Title").fill(title)
    tick(dialog, player)
    with gm.expect_navigation():
        press(dialog, "Open the scene")
    live(gm)


def the_gm_opens_it(gm, ann):
    open_a_scene(gm, TITLE, "Ann")
    add_npc(gm, "Fiona", button="Add NPC")
    post(gm, "A lamp is lit.")
    press(ann, "Story")
    to_tab(ann, TITLE)
    expect(log(ann)).to_contain_text("A lamp is lit.")


def a_draft_stays_in_its_scene(people, ann):
    ann.get_by_label("Message").fill("I sell them out")
    ann.reload()
    expect(live(ann).get_by_label("Message")).to_be_visible()
    to_tab(ann, "Everyone")
    expect(ann.get_by_label("Message")).to_have_value("")
    expect(log(ann)).not_to_contain_text("A lamp")
    to_tab(ann, TITLE)
    expect(ann.get_by_label("Message")).to_have_value("I sell them out")
    expect(ann.locator("#say")).to_contain_text(TITLE)
    press(ann, "Send")
    expect(log(ann)).to_contain_text("I sell them out")
    people.shot(ann, "side-story-phone")


def a_contest_is_played_there(people, gm, ann):
    press(gm, "Reveal Fiona")
    expect(log(ann)).to_contain_text("Fiona appears")
    choose(gm, "Fiona")
    expect(form(gm)).to_contain_text(f"In {TITLE}")
    people.shot(gm, "side-gm")
    press(ann, "Act")
    expect(cards(ann)).to_contain_text("Fiona")
    people.shot(ann, "side-act-phone")


def mark(page, status):
    dialog = page.get_by_role("dialog")
    dialog.locator("[name=status]").fill(status)
    press(dialog, "Add")


def changes_wait(people, gm, ann, ben):
    press(ann, "Sheet")
    press(ann, "Status of", exact=False)
    mark(ann, "bitten")
    expect(queue(gm)).to_contain_text("Ben will see it")
    people.shot(gm, "side-held")
    expect(cards(ben)).not_to_contain_text("bitten")
    press(queue(gm), "Apply")
    expect(cards(ben)).to_contain_text("bitten")

    gm.locator("#party").get_by_role("button", name="About").click()
    with gm.expect_event("dialog") as asked:
        mark(gm, "pale")
    assert asked.value.message.startswith("Ben is not in the side scene")
    expect(cards(ben)).to_contain_text("pale")


def it_is_shared(people, gm, ben):
    settle(ben)
    for secret in (TITLE, "Fiona", "sell them"):
        assert secret not in ben.content()
    press(gm, "Manage…")
    expect(gm.get_by_role("dialog")).to_contain_text("They will read of Fiona")
    people.shot(gm, "side-manage")
    press(gm, "Share with the table")
    press(ben, "Story")
    with ben.expect_navigation():
        log(ben).get_by_role("link", name=TITLE).click()
    expect(log(ben)).to_contain_text("I sell them out")
    expect(ben.get_by_label("Message")).to_be_hidden()
    people.shot(ben, "side-shared-phone")


def a_newcomer_does_not_get_an_older_draft(gm, ann):
    for title in ("Under the old lighthouse", "The stables at dawn"):
        open_a_scene(gm, title, "Ann")
    press(ann, "Story")
    newest = tabs(ann).get_by_role("link", name="The stables")
    expect(newest.locator(".unread")).to_be_in_viewport(ratio=0.99)
    to_tab(ann, "The stables")
    ann.get_by_label("Message").fill("Ben must never know")
    ann.goto("/")
    press(gm, "Manage…")
    tick(gm.get_by_role("dialog"), "Ben")
    press(gm, "Add to the scene")
    expect(log(gm)).to_contain_text("Ben joins")
    ann.goto(gm.url + "#story")
    expect(ann.locator("#say")).to_contain_text("Ben joined after you began this")
    press(ann, "Send")
    expect(ann.locator("#say")).to_contain_text("Not sent.")


def a_whisper_is_answered_in_kind(gm, ann, ben):
    ann.get_by_label("Message").fill("/gm Is he armed?")
    press(ann, "Send")
    gm.keyboard.press("Escape")
    press(gm, "Whisper back")
    gm.keyboard.type("To the teeth\n")
    expect(log(ann).locator(".secret").last).to_contain_text("To the teeth")
    ben.goto(gm.url)
    expect(log(ben)).to_contain_text("Ben joins")
    expect(log(ben)).not_to_contain_text("teeth")


def test_a_betrayal_in_a_side_scene(people):
    gm = people.gm("Arabian Knights")
    ann = ready_made(people.player("Ann"), "Samira")
    ben = ready_made(people.player("Ben"), "Nasrin")
    the_gm_opens_it(gm, ann)
    a_draft_stays_in_its_scene(people, ann)
    a_contest_is_played_there(people, gm, ann)
    changes_wait(people, gm, ann, ben)
    it_is_shared(people, gm, ben)
    a_newcomer_does_not_get_an_older_draft(gm, ann)
    a_whisper_is_answered_in_kind(gm, ann, ben)
