"""Building and keeping an Arabian Knights character on a phone."""

from playwright.sync_api import expect

from tests.browser.people import (
    about,
    chip,
    log,
    onward,
    press,
    settle,
    start_building,
    submit,
    taps,
    tick,
)


def test_a_player_builds_in_five_steps_and_the_gm_keeps_the_sheet(people):
    gm = people.gm("Arabian Knights")
    ann = people.player("Ann")
    start_building(ann, "Zahra")
    counter = ann.locator("#step-bar")
    rank_the_functions(people, ann, counter)
    choose_and_invent_specializations(people, ann, counter)
    choose_a_vocation_advantages_and_gear(people, ann, counter)
    onward(ann, "Review")
    expect(ann.get_by_text("This sheet follows every rule")).to_be_visible()
    submit(ann)
    the_gm_approves_whips_and_marks_an_injury(gm, ann)


def rank_the_functions(people, ann, counter):
    expect(counter).to_contain_text("0 of 6 ranked")
    ann.wait_for_load_state()
    tick(ann.get_by_role("group", name="Fight"), "3")
    expect(counter).to_contain_text("1 of 6 ranked")
    press(ann, "Normal", exact=False)
    expect(counter).to_contain_text("Normal array")
    people.shot(ann, "arabian-functions")


def choose_and_invent_specializations(people, ann, counter):
    onward(ann, "Specializations")
    tick(ann, "Stealth", "Climbing", "Locks", "Stamina", "Recover", "Deception", "Haggling")
    tick(ann, "Alchemy", "Search", "Knives", "Parry")
    expect(ann.get_by_role("group", name="Fight: 2 of 3")).to_contain_text("choose 1 more")
    settle(ann)
    ann.reload()
    expect(chip(ann, "Parry")).to_be_checked()
    ann.get_by_text("Invent a Specialization").click()
    ann.get_by_label("Name of your Specialization").fill("Whips")
    tick(ann, "Fight")
    press(ann, "Add it")
    expect(counter).to_contain_text("12 of 12 chosen")
    people.shot(ann, "arabian-specializations", full_page=True)


def choose_a_vocation_advantages_and_gear(people, ann, counter):
    onward(ann, "Vocation")
    ann.get_by_role("radio", name="Assassin").check()
    tick(ann, "Forgery", "Poisons")
    expect(counter).to_contain_text("Assassin: 2 of 2")
    people.shot(ann, "arabian-vocation", full_page=True)

    onward(ann, "Advantages")
    ann.get_by_role("textbox", name="Advantage 1").fill("Soundless step")
    ann.get_by_role("textbox", name="Advantage 2").fill("Up the wall")
    expect(counter).to_contain_text("2 of 2 written")
    expect(ann.get_by_role("textbox", name="Advantage 2")).to_be_focused()
    people.shot(ann, "arabian-advantages")

    onward(ann, "Gear")
    press(ann, "Knife Concealed", exact=False)
    ann.get_by_text("Change Knife").click()
    press(ann, "Raise Concealed")
    expect(counter).to_contain_text("3 of 5 points")
    people.shot(ann, "arabian-gear", full_page=True)


def the_gm_approves_whips_and_marks_an_injury(gm, ann):
    press(gm, "Approve Whips")
    expect(ann.locator("#log")).to_contain_text("approves Zahra’s Specialization, Whips")
    settle(gm)
    with taps(gm, at_most=2):
        press(about(gm, "Zahra"), "Injured")
        expect(gm.locator("#party")).to_contain_text("Injured −4")
    expect(log(gm)).to_contain_text("Zahra is Injured")
    expect(ann.locator("#mine")).to_contain_text("3 − 4 for conditions")
