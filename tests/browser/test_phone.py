"""A player's phone: no blow is missed, and nothing that they need is covered."""

from playwright.sync_api import expect

from tests.browser.people import (
    PHONE,
    add_npc,
    cards,
    choose,
    form,
    in_view,
    live,
    log,
    newest,
    press,
    queue,
    ready_made,
    settle,
    tick,
    unfold,
)
from tests.browser.test_arabian_budgets import (
    SAMIRA,
    attack,
    bring_on,
    guards_attack,
    hits,
    next_round,
    sit_down,
)

GUARDS = ["Guard 1", "Guard 2", "Guard 3", "Captain Rashid"]
SMALL = {"width": 360, "height": 740}


def test_a_fight_on_a_phone(people):
    gm, ann, _ = sit_down(people)
    in_view(cards(ann).get_by_text("Act on your own"))
    people.shot(ann, "phone-empty")
    bring_on(gm, "Guard", "Extra", 3)
    bring_on(gm, "Captain Rashid", "Extra", 1)
    press(gm, "Start rounds")
    expect(form(ann).locator(".primary")).to_have_text("Attack with 7 dice")
    attack(people, ann, "Guard 1", 7, hits(3, 7, tactics=2), hits(1, 3), taps=2)
    people.shot(ann, "phone-attacked")
    nobody = cards(ann).get_by_text("Nobody")
    expect(nobody).to_be_hidden()
    unfold(form(ann), "Something else")
    expect(nobody).to_be_visible()
    unfold(form(ann), "Something else")
    an_aim_is_taken_back_where_it_was_set(ann)
    the_blow_that_hurt_outlasts_three_misses_and_the_round(people, gm, ann)
    a_reader_who_has_scrolled_back_is_told_of_a_blow(people, gm, ann)
    a_crowd_covers_neither_tactics_nor_their_box(people, gm, ann)


def an_aim_is_taken_back_where_it_was_set(ann):
    unfold(form(ann), "More")
    tick(form(ann), "Confused")
    form(ann).get_by_label("A wound after all").click()
    expect(form(ann).get_by_label("A wound after all")).to_have_count(0)
    unfold(form(ann), "More")
    expect(form(ann).get_by_label("To wound")).to_be_checked()
    expect(form(ann).get_by_label("Poisoned knife")).to_be_checked()


def the_blow_that_hurt_outlasts_three_misses_and_the_round(people, gm, ann):
    misses = [hits(0, 3), hits(1, 4)] * 3
    guards_attack(people, gm, GUARDS, SAMIRA, hits(1, 3), hits(0, 4, tactics=1), *misses)
    results = ann.locator(".last-result")
    expect(log(ann)).to_contain_text("Captain Rashid attacks you")
    press(gm, "Apply both")
    in_view(results.get_by_text("You are Bruised"))
    left_out = 4 - results.locator(".roll").count()
    expect(results).to_have_attribute("data-more", f"{left_out} more under Story")
    people.shot(ann, "phone-hurt")
    next_round(gm, 2, ann)
    expect(log(ann)).to_contain_text("Round 2 begins")
    assert ann.locator("#glance.marker").count() == 0
    expect(results.locator("h3")).to_have_text(["Guard 1 attacks you"])
    people.shot(ann, "phone-next-round")
    press(ann, "Sheet")
    people.shot(ann, "phone-sheet")
    press(ann, "Act")
    in_view(results.get_by_text("You are Bruised"))
    expect(log(gm).locator(".pointer a")).to_have_count(0)
    people.shot(gm, "phone-gm")


def a_reader_who_has_scrolled_back_is_told_of_a_blow(people, gm, ann):
    press(ann, "Story")
    people.shot(ann, "phone-story")
    ann.set_viewport_size(SMALL)
    ann.locator("#scroll").evaluate("box => box.scrollTo(0, 0)")
    guards_attack(people, gm, ["Guard 2"], SAMIRA, hits(0, 3), hits(1, 2))
    expect(ann.locator("#glance")).to_contain_text("Guard 2 attacks you")
    people.shot(ann, "phone-scrolled-back")
    handle, header = (newest(ann).locator(each).bounding_box() for each in ("summary", "header"))
    assert handle["y"] <= header["y"]  # it has no line of its own
    press(ann, "Act")
    people.shot(ann, "phone-small")


def a_crowd_covers_neither_tactics_nor_their_box(people, gm, ann):
    add_npc(gm, "Thug", "Players can see them now", button="Add NPC", count=9)
    expect(ann.locator("#on-stage .piece")).to_have_count(13)
    attack(people, ann, "Guard 2", 5, hits(1, 5, tactics=2), hits(1, 3), taps=2)
    for size in (SMALL, PHONE):
        ann.set_viewport_size(size)
        ann.evaluate("scrollTo(0, 0)")
        settle(ann)
        in_view(ann.get_by_role("button", name="Said aloud"))
        people.shot(ann, f"phone-crowd-{size['width']}")
        unfold(ann, "Write…")
        box = ann.get_by_label(f"A flourish for {SAMIRA}").first
        expect(box).to_be_focused()
        expect(ann.locator(".last-result")).to_be_hidden()
        assert box.bounding_box()["y"] + 44 <= form(ann).locator(".bar").bounding_box()["y"]
        people.shot(ann, f"phone-write-{size['width']}")
        unfold(ann, "Write…")


def test_a_hit_outlasts_ties_and_an_allys_roll_covers_only_the_masthead(people):
    gm, ann, ben = sit_down(people)
    bring_on(gm, "Guard", "Extra", 4)
    press(gm, "Start rounds")
    expect(form(ann).locator(".primary")).to_have_text("Attack with 7 dice")
    attack(people, ann, "Guard 1", 7, hits(3, 7, tactics=2), hits(0, 3), taps=2)
    expect(ben.locator("#glance")).to_contain_text("attacks Guard 1")
    glance, name = (ben.locator(each).bounding_box() for each in ("#glance", ".mine .name"))
    assert glance["y"] + glance["height"] <= name["y"]
    people.shot(ben, "phone-glance")
    guards = [f"Guard {number}" for number in (2, 3, 4)]
    guards_attack(people, gm, guards, SAMIRA, *[hits(0, 3), hits(0, 4)] * 3)
    expect(log(ann)).to_contain_text("Guard 4 attacks you")
    in_view(ann.locator(".last-result").get_by_text("You win, 3 to 0"))
    people.shot(ann, "phone-ties")


def test_a_blow_that_finds_no_room_beside_a_loss_is_held_up(people):
    gm, ann, _ = sit_down(people)
    bring_on(gm, "Guard", "Extra", 3)
    press(gm, "Start rounds")
    ann.set_viewport_size({"width": 360, "height": 560})
    guards_attack(people, gm, ["Guard 1"], SAMIRA, hits(1, 3), hits(0, 4))
    results = ann.locator(".last-result h3")
    expect(results).to_have_text(["Guard 1 attacks you"])
    guards_attack(people, gm, ["Guard 2"], SAMIRA, hits(0, 3), hits(1, 4))
    expect(ann.locator("#glance")).to_contain_text("Guard 2 attacks you")
    expect(results).to_have_text(["Guard 1 attacks you"])
    people.shot(ann, "phone-no-room")


def open_the_sheets(gm):
    """So that the players' streams share one read of the log."""
    table = gm.url
    gm.goto(table + "settings/")
    toggle = gm.get_by_label("Players can read each other")
    toggle.check()
    with gm.expect_navigation():
        toggle.locator("xpath=ancestor::form").locator(".primary").click()
    gm.goto(table)
    live(gm)


def test_a_player_sees_their_own_twist_after_an_allys(people):
    gm = people.gm("NotAmber")
    open_the_sheets(gm)
    names = ["Isaude Marrow", "Brannoch Tull"]
    ann, ben = map(ready_made, map(people.player, ["Ann", "Ben"]), names)
    add_npc(gm, "Bandit", "Players can see them now", button="Add NPC", count=3)
    choose(gm, *names, "Bandit 1", "Bandit 2", "Bandit 3")
    press(gm, "Ask 2 players")
    for page in (ann, ben):
        queue(page).get_by_label("Your goal").fill("Pocket the ruby and hold the gate until dawn")
        tick(queue(page), "Fire", exact=False)
        queue(page).locator(".primary").click()
    press(queue(gm), "Settle")
    press(queue(gm), "Publish", exact=False)
    for page, name, faces in zip((ann, ben), names, ([1, 1], [3, 3]), strict=True):
        press(queue(gm), f"Call a roll for {name}")
        people.server.dice(faces)
        press(page, "Roll the twist")
        expect(newest(page).locator(".note", has_text=name)).to_have_count(1)
    expect(newest(ann)).to_contain_text("major opportunity")
    for page, result in ((ann, "major complication"), (ben, "major opportunity")):
        twists = page.locator(".last-result .note:visible")
        expect(twists).to_contain_text([result])
        expect(twists).to_have_count(1)
        expect(twists).to_be_in_viewport(ratio=0.99)
    people.shot(ben, "phone-own-twist")
    press(ann, "Story")
    ann.get_by_role("textbox", name="Message").fill("The gate is ours.")
    press(ann, "Send")
    expect(ben.locator("#glance")).to_contain_text("The gate is ours.")
    expect(ben.locator("#glance .face")).to_be_hidden()  # it would lie over the words
    people.shot(ben, "phone-post")


def test_a_pick_five_sheet_fits_one_screen(people):
    gm = people.gm("Pick Five")
    ann = ready_made(people.player("Ann"), "Corwin")
    add_npc(gm, "Cousin", "Players can see them now", button="Add NPC", count=2)
    press(ann, "Sheet")
    expect(ann.locator(".top-five small").nth(1)).to_contain_text("Twice picked")
    in_view(ann.get_by_role("button", name="Your notes on Cousin 2"))
    in_view(ann.get_by_label("Your diary"))
    expect(ann.locator("#mine textarea:visible")).to_have_count(1)
    people.shot(ann, "phone-pickfive-sheet")
