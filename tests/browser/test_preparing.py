"""A GM prepares an evening on a phone, and runs it."""

from playwright.sync_api import expect

from tests.browser.people import (
    LAPTOP,
    PHONE,
    about,
    budget,
    cards,
    in_view,
    live,
    log,
    press,
    ready_made,
    settle,
    taps,
    tick,
)

COURT = ["Fiona", "Dalt", "Luke", "Émile", *(f"Courtier {n}" for n in range(1, 15))]
GUARDS = [f"Guard {n}" for n in range(1, 23)]


def test_an_evening_is_prepared_and_run(people):
    gm = people.gm("Pick Five", size=PHONE)
    ann, ben = people.player("Ann"), people.player("Ben")
    ready_made(ann, "Corwin")
    table = gm.url
    forty_npcs_are_pasted_and_wait_off_stage(people, gm, table)
    they_are_found_and_dealt_with_together(people, gm)
    gm.goto(f"{table}scenes/")
    a_side_scene_is_written(gm)
    the_feast_is_written(people, gm)
    the_scenes_are_put_in_order(people, gm)
    expect(ann.locator("body")).not_to_contain_text("feast")
    gm.goto(table)
    the_feast_starts_in_two_taps(people, live(gm), ann)
    notes_are_a_tap_away(people, gm)
    the_side_scene_starts_for_ben_alone(gm, ann, ben)
    gm.goto(table)
    a_plain_scene_keeps_who_comes_along(people, live(gm), ann)


def on_both(people, gm, name):
    people.shot(gm, f"preparing-{name}-phone")
    gm.set_viewport_size(LAPTOP)
    people.shot(gm, f"preparing-{name}-laptop")
    gm.set_viewport_size(PHONE)


def showing(gm):
    return gm.locator("#cast-npcs li:visible")


def forty_npcs_are_pasted_and_wait_off_stage(people, gm, table):
    for names, tag in ((COURT, "court"), (GUARDS, "watch")):
        gm.goto(f"{table}cast/")
        gm.get_by_role("link", name="Paste NPCs").click()
        gm.locator("[name=lines]").fill("\n".join(f"{name}: mortal" for name in names))
        gm.get_by_label("Tags").fill(tag)
        press(gm, "Add NPCs")
        gm.wait_for_url("**/cast/")
    expect(showing(gm)).to_have_count(40)
    expect(gm.get_by_label("Off stage 40")).to_be_attached()
    on_both(people, gm, "cast")


def they_are_found_and_dealt_with_together(people, gm):
    gm.get_by_label("Find in the cast").fill("emile")
    expect(showing(gm)).to_have_count(1)
    gm.get_by_label("Find in the cast").fill("")
    with taps(gm, 3):
        tick(gm, "#watch 22")
        press(gm, "Choose all shown")
        expect(gm.get_by_text("22 chosen")).to_be_in_viewport()
        on_both(people, gm, "chosen")
        press(gm, "Into the scene")
    expect(gm.get_by_label("In the scene 22")).to_be_attached()
    expect(gm.locator("#chosen-bar")).to_be_hidden()
    expect(showing(gm)).to_have_count(22)

    tick(gm, "All", "Choose Fiona", "Choose Dalt")
    press(gm, "Tag and more…")
    gm.get_by_label("Add tags").fill("royals")
    on_both(people, gm, "several")
    press(gm, "Tag")
    expect(gm.get_by_label("#royals 2")).to_be_attached()
    expect(gm.locator("#chosen-bar")).to_be_hidden()


def add_scene(gm, title, text):
    gm.get_by_label("Prepare a scene").fill(title)
    press(gm, "Add")
    gm.get_by_label("Text to read out").fill(text)


def a_side_scene_is_written(gm):
    add_scene(gm, "The cellar", "It is damp down here.")
    tick(gm, "A side scene", "Ben")
    expect(gm.locator("#starting")).to_contain_text("only Ben and the GM")
    press(gm, "New NPC…")
    gm.get_by_label("NPC name").fill("A rat-catcher")
    tick(gm, "Reveal them as the scene starts")
    press(gm, "Add NPC")
    expect(gm.locator("#starting")).to_contain_text("Seen: A rat-catcher")
    gm.get_by_role("link", name="All scenes").click()


def the_feast_is_written(people, gm):
    add_scene(gm, "The feast", "Every chair is taken **but one**.")
    gm.get_by_label("GM’s notes").fill("The wine is *poisoned*.")
    press(gm, "Add from the cast…")
    tick(gm, "#royals")
    press(gm, "Choose all shown")
    people.shot(gm, "preparing-picker-phone")
    press(gm, "Add to the scene’s cast")
    press(gm, "Seen at the start: Fiona")
    expect(gm.locator("#starting")).to_contain_text("Seen: Fiona")
    expect(gm.locator("#prepared .save-state")).to_contain_text("Saved")
    gm.reload()
    expect(gm.get_by_label("GM’s notes")).to_have_value("The wine is *poisoned*.")
    on_both(people, gm, "scene")
    scene = gm.url
    press(gm, "Fiona")
    gm.get_by_role("link", name="Open the sheet").click()
    gm.locator("#notes").get_by_label("GM’s notes").fill("She brought the wine.")
    expect(gm.locator("#notes .save-state")).to_contain_text("Saved")
    gm.goto(scene)
    gm.get_by_role("link", name="All scenes").click()


def the_scenes_are_put_in_order(people, gm):
    press(gm, "Move The feast up")
    expect(gm.locator("#coming h3")).to_have_text(["The feast", "The cellar"])
    on_both(people, gm, "list")


def the_feast_starts_in_two_taps(people, gm, ann):
    with budget(gm, 2):
        press(gm, "New scene…")
        in_view(gm.get_by_text("Hidden: Dalt"))
        on_both(people, gm, "starting")
        press(gm, "Start The feast")
        expect(gm.locator("#on-stage .name")).to_have_text(["Dalt", "Fiona"])
    in_view(gm.locator("#glance").get_by_text("Every chair is taken"))
    expect(log(ann)).to_contain_text("Every chair is taken but one.")
    expect(ann.locator("#on-stage .name")).to_have_text(["Fiona"])
    assert not any(secret in ann.content() for secret in ("Dalt", "poisoned", "royals", "cellar"))
    on_both(people, gm, "running")


def notes_are_a_tap_away(people, gm):
    gm.reload()
    with budget(live(gm), 1):
        press(gm, "Notes for this scene")
        in_view(gm.locator("#notes-to-read").get_by_text("poisoned"))
    people.shot(gm, "preparing-notes-phone")
    gm.keyboard.press("Escape")
    with budget(gm, 1):
        in_view(about(gm, "Fiona").get_by_text("She brought the wine."))
    gm.keyboard.press("Escape")
    gm.set_viewport_size(LAPTOP)
    in_view(cards(gm).get_by_text("poisoned"))


def the_side_scene_starts_for_ben_alone(gm, ann, ben):
    press(gm, "Open a side scene")
    press(gm, "Start The cellar")
    gm.wait_for_url("**/?side=*")
    expect(log(gm)).to_contain_text("A rat-catcher appears.")
    expect(ben.locator("#scene-tabs")).to_contain_text("The cellar")
    settle(ann)
    assert "cellar" not in ann.content()


def a_plain_scene_keeps_who_comes_along(people, gm, ann):
    press(gm, "New scene…")
    gm.get_by_label("Name of the next scene").fill("The garden")
    tick(gm.get_by_role("dialog"), "Dalt hidden")
    people.shot(gm, "preparing-plain-laptop")
    press(gm, "Start scene")
    expect(gm.locator("#on-stage .name")).to_have_text(["Dalt"])
    expect(ann.locator("#on-stage")).to_have_count(0)
    expect(gm.locator("#open-notes")).to_have_count(0)
