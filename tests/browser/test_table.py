"""The shared table, played with the tiny test system."""

from playwright.sync_api import expect

from tests.browser.people import (
    add_npc,
    cards,
    chip,
    choose,
    log,
    press,
    queue,
    settle,
    start_building,
    submit,
    taps,
    unfold,
)


def build(page, name, brawn):
    start_building(page, name)
    for _ in range(brawn):
        press(page, "Raise Brawn")
    press(page, "Next: Review")
    return submit(page)


def test_an_evening(people):
    gm = people.gm("Brawn", "The Long Haul")
    people.shot(gm, "gm-empty")
    ann = people.player("Ann")
    people.shot(ann, "player-empty")
    build(ann, "Ox", 4)
    ben = build(people.player("Ben"), "Wren", 2)
    press(gm, "Approve Ox")
    expect(log(ann)).to_contain_text("Ox’s sheet is approved")
    ann_rolls_in_one_tap(people, gm, ann, ben)
    the_gm_asks_everyone_and_acts_for_ox(people, gm, ann, ben)
    wren_ties_with_a_troll_and_the_gm_rules(people, gm, ann, ben)
    the_tie_is_voided_to_be_redone(people, gm, ann)


def ann_rolls_in_one_tap(people, gm, ann, ben):
    people.server.dice([5])
    with taps(ann, 1):
        press(ann, "Roll")
    for page in (gm, ann, ben):
        expect(log(page)).to_contain_text("Success")
    expect(log(ann)).to_contain_text("Brawn 4")
    expect(log(ben)).not_to_contain_text("Brawn 4")
    people.shot(ann, "player-rolled")


def the_gm_asks_everyone_and_acts_for_ox(people, gm, ann, ben):
    press(gm, "Everyone")
    press(gm, "Ask 2 players")
    expect(queue(gm)).to_contain_text("Waiting for Wren")
    people.shot(gm, "gm-asked")
    people.shot(ben, "player-asked")
    press(queue(ben), "Roll")
    expect(queue(gm)).not_to_contain_text("Waiting for Wren")
    press(gm, "Act for Ox")
    press(queue(gm), "Roll")
    expect(queue(ann)).not_to_contain_text("asks you")


def wren_ties_with_a_troll_and_the_gm_rules(people, gm, ann, ben):
    add_npc(gm, "Troll", button="Add NPC")
    press(gm, "Reveal Troll")
    choose(ben, "Troll")
    settle(ben)
    press(ben, "Roll")
    expect(queue(ben)).to_contain_text("Waiting for the GM")
    press(gm, "Settle")
    people.server.dice([3], [3])
    people.shot(gm, "gm-settling")
    press(queue(gm), "Roll")
    expect(log(ben)).to_contain_text("Evenly matched")
    unfold(gm, "Rule on it")
    press(gm, "Troll wins")
    expect(log(ann)).to_contain_text("Troll wins")


def the_tie_is_voided_to_be_redone(people, gm, ann):
    log(gm).get_by_role("button", name="Options for this entry").last.click()
    people.shot(gm, "gm-dialog")
    press(gm, "Void and redo")
    expect(log(ann).locator(".entry.voided .note.voided")).to_contain_text("Troll wins")
    expect(chip(cards(gm), "Wren")).to_be_checked()
    people.shot(gm, "gm-table")
