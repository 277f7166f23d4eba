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


def the_gm_opens_it(people, gm, ann):
    press(gm, "Open a side scene")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Title").fill(TITLE)
    tick(dialog, "Ann")
    people.shot(gm, "side-opening")
    with gm.expect_navigation():
        press(dialog, "Open the scene")
    add_npc(live(gm), "Fiona", button="Add NPC")
    post(gm, "A lamp is lit.")
    press(ann, "Story")
    to_tab(ann, TITLE)
    expect(log(ann)).to_contain_text("A lamp is lit.")


def a_draft_stays_in_its_scene(people, ann):
    ann.get_by_label("Message").fill("I sell them out")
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
    expect(ben.get_by_role("button", name="Send", exact=True)).to_be_disabled()
    people.shot(ben, "side-shared-phone")


def test_a_betrayal_in_a_side_scene(people):
    gm = people.gm("Arabian Knights")
    ann = ready_made(people.player("Ann"), "Samira")
    ben = ready_made(people.player("Ben"), "Nasrin")
    the_gm_opens_it(people, gm, ann)
    a_draft_stays_in_its_scene(people, ann)
    a_contest_is_played_there(people, gm, ann)
    changes_wait(people, gm, ann, ben)
    it_is_shared(people, gm, ben)
