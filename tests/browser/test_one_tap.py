"""One tap has one effect, whatever becomes of its reply."""

import pytest
from playwright.sync_api import expect

from tests.browser.mishaps import (
    double_click,
    double_tap,
    lost_reply,
    lost_request,
    no_word_of_arrival,
    slow_reply,
    unreachable,
)
from tests.browser.people import (
    add_npc,
    cards,
    choose,
    form,
    log,
    onward,
    press,
    queue,
    ready_made,
    settle,
    start_building,
    tick,
    unfold,
)

CONTEST, SAY = "**/contest/", "**/say/"


def button(scope, name):
    return scope.get_by_role("button", name=name).first


def said(page, text):
    """Count what was logged, once everything that was sent before this has been."""
    settle(page)
    page.reload()
    return log(page).get_by_text(text).count()


@pytest.fixture
def gm(people):
    return people.gm("Arabian Knights")


@pytest.fixture
def ann(people, gm):
    return ready_made(people.player("Ann"), "Samira the Moth")


def test_a_roll_is_made_once_through_every_mishap(people):
    gm = people.gm("Brawn")
    ann = ready_made(people.player("Ann"), "Ox")
    roll, rolls = button(form(ann), "Roll"), log(gm).get_by_text("Ox: Brawn")
    with double_tap(roll):
        expect(rolls).to_have_count(1)
        settle(ann)
    with double_click(roll):
        expect(rolls).to_have_count(2)
        settle(ann)
    with lost_request(ann, CONTEST):
        roll.click()
    expect(ann.get_by_role("alert")).to_contain_text("did not answer")
    roll.click()
    expect(rolls).to_have_count(3)
    settle(ann)
    with slow_reply(ann, CONTEST) as arrived:
        roll.click()
        arrived()
        expect(roll).to_have_attribute("aria-busy", "true")
        roll.click()
        expect(ann.get_by_text("Still waiting for the server.")).to_be_visible()
    expect(roll).not_to_have_attribute("aria-busy", "true")
    assert said(ann, "Ox: Brawn") == 4


def test_a_message_whose_reply_was_lost_is_sent_once_even_after_a_reload(people):
    gm = people.gm("Brawn")
    message = gm.get_by_label("Message", exact=True)
    message.fill("Only once")
    no_word_of_arrival(gm)
    with lost_reply(gm, SAY):
        press(gm, "Send")
    gm.reload()
    press(gm, "Send")
    expect(gm.get_by_text("That had already gone through")).to_be_visible()
    expect(message).to_have_value("")
    assert said(gm, "Only once") == 1


def test_a_press_whose_reply_was_lost_is_found_out_and_the_next_one_counts(people):
    gm = people.gm("Brawn")
    message = gm.get_by_label("Message", exact=True)
    message.fill("Again")
    with unreachable(gm, "**/arrived/*/"):
        with lost_reply(gm, SAY):
            press(gm, "Send")
        expect(message).to_have_value("Again")
    expect(gm.locator("#failure")).to_have_text("That went through after all.")
    expect(message).to_have_value("")
    gm.wait_for_timeout(1000)  # for which the key outlasts the warning
    message.fill("Again")
    press(gm, "Send")
    expect(log(gm).get_by_text("Again")).to_have_count(2)


def test_a_pick_that_never_arrived_says_so(people):
    page = people.open("/build/pickfive/")
    start_building(page, "Zed")
    pick, state = page.locator('[value="add:Warfare"]'), page.locator(".save-state [aria-live]")
    with lost_request(page, "**/sheet/**"):
        pick.click()
    expect(page.get_by_role("alert")).to_contain_text("that was not done")
    expect(state).to_have_text("Last tap not saved")
    people.shot(page, "pick-not-made")
    pick.click()
    expect(page.locator("#top-five")).to_contain_text("Warfare")
    expect(state).to_have_text("Saved")


def test_a_roll_that_spent_an_advantage_is_not_made_again(people, ann):
    tick(form(ann), "Fight 3", "Standard 2")
    advantage = form(ann).locator("[name$=-active]")
    advantage.check()
    settle(ann)
    people.server.dice([1] * 5)
    no_word_of_arrival(ann)
    with lost_reply(ann, CONTEST):
        press(form(ann), "Roll 5 dice")
    expect(advantage).to_have_count(0)
    press(form(ann), "Roll 3 dice")
    expect(ann.get_by_text("That had already gone through")).to_be_visible()
    people.shot(ann, "repeated")
    assert said(ann, "Failure") + said(ann, "Success") == 1


def test_a_ready_made_character_is_made_once(people):
    page = people.open("/build/arabian/")
    no_word_of_arrival(page)
    with lost_reply(page, "**/build/arabian/"):
        press(page, "Samira the Moth", exact=False)
    press(page, "Samira the Moth", exact=False)
    expect(page.get_by_role("heading", level=1)).to_have_text("Review")
    page.goto("/")
    expect(page.get_by_text("Samira the Moth")).to_have_count(1)


def test_a_second_tap_does_not_press_what_the_first_has_put_under_the_finger(people, gm, ann):
    press(gm, "Award experience…")
    gm.locator("#award").get_by_role("spinbutton").fill("30")
    press(gm.locator("#award"), "Award")
    expect(log(ann)).to_contain_text("earns 30 experience")
    press(ann, "Sheet")
    ann.get_by_role("link", name="Spend experience").click()
    ann.wait_for_load_state()
    with double_tap(button(ann, "to rank 2 for 10")):
        expect(ann.get_by_text("20 to spend")).to_be_visible()
    settle(ann)
    expect(ann.get_by_text("20 to spend")).to_be_visible()


def test_a_double_tap_removes_one_item_and_turns_one_page(people):
    page = people.open("/build/arabian/")
    press(page, "Samira the Moth", exact=False)
    press(page, "Gear", exact=False)
    page.wait_for_url("**/gear/")
    press(page, "Spear", exact=False)
    remove = page.get_by_role("button", name="Remove")
    settle(page)
    carried = remove.count()
    with double_click(remove.first):
        expect(remove).to_have_count(carried - 1)
    settle(page)
    assert remove.count() == carried - 1

    with double_click(button(page, "Back")):
        page.wait_for_url("**/advantages/")
    onward(page, "Gear")


def test_a_double_tap_applies_one_harm(people, gm):
    add_npc(gm, "Guard", button="Add NPC", count=3)
    press(gm, "Start rounds")
    skip = queue(gm).get_by_role("button", name="Skip", include_hidden=True)
    for count, target in enumerate(("Guard 2", "Guard 3"), 1):
        people.server.dice([5, 5, 5], [1, 2, 3])
        choose(gm, "Guard 1", target)
        press(cards(gm), f"Switch sides: {target}")
        press(form(gm), "Attack")
        expect(skip).to_have_count(count)
    unfold(queue(gm), "Change")
    with double_tap(queue(gm).get_by_role("button", name="Apply Injured").first):
        expect(cards(gm)).to_contain_text("Injured")
    settle(gm)
    expect(cards(gm).get_by_text("Injured")).to_have_count(1)


def test_a_stepper_counts_every_quick_tap(people):
    page = people.open("/odds/?pool=5&target=3")
    with double_tap(button(page, "Raise Pool")):
        pass
    expect(page.get_by_role("spinbutton", name="Pool", exact=True)).to_have_value("7")
