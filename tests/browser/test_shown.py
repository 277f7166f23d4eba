"""A button does what it said, or nothing, and the page then says what it would do."""

from playwright.sync_api import expect

from tests.browser.mishaps import slow_reply, unreachable
from tests.browser.people import (
    LAPTOP,
    choose,
    form,
    log,
    menu,
    more,
    press,
    queue,
    ready_made,
    settle,
    tick,
    unfold,
)

CONTEST = "**/contest/"


def roll(page):
    return form(page).locator("[value=send]")


def test_no_other_pool_is_rolled_than_the_one_on_the_button(people):
    gm = people.gm("Arabian Knights")
    ann = ready_made(people.player("Ann"), "Samira the Moth")
    tick(form(ann), "Fight 3", "Standard 2")
    expect(roll(ann)).to_have_text("Roll 3 dice")
    settle(ann)
    more(form(ann))
    with slow_reply(ann, CONTEST) as arrived:
        form(ann).get_by_role("spinbutton", name="Circumstance").fill("2")
        ann.keyboard.press("Enter")
        arrived()
        roll(ann).click(force=True)  # it is dimmed, as it is out of date
    expect(ann.get_by_role("alert")).to_contain_text("now Roll 5 dice, not Roll 3 dice")
    expect(roll(ann)).to_have_text("Roll 5 dice")
    people.shot(ann, "refused")

    with unreachable(ann, CONTEST):
        tick(form(ann), "Knives")
        expect(ann.get_by_role("alert")).to_contain_text("not up to date")
    expect(roll(ann)).to_have_text("Roll 6 dice")
    expect(ann.get_by_role("alert")).to_have_count(0)
    roll(ann).click()
    expect(log(gm).get_by_text("Fight, Standard 2")).to_have_count(1)
    expect(log(gm)).to_contain_text("= 6 dice")


def test_an_audience_that_was_changed_offline_is_shown_before_anything_is_sent(people):
    gm = people.gm("Brawn")
    seen_by = gm.locator("#say-to summary")
    seen_by.click()
    tick(gm.locator("#say"), "The GM only")
    expect(seen_by).to_contain_text("the GM only")
    gm.context.set_offline(True)
    tick(gm.locator("#say"), "The whole table")
    expect(gm.get_by_role("alert")).to_contain_text("not up to date")
    gm.context.set_offline(False)
    expect(seen_by).to_contain_text("the whole table")


def test_a_message_goes_to_the_audience_that_has_just_been_ticked(people):
    gm, ann = people.gm("Brawn"), people.player("Ann", LAPTOP)
    ann.get_by_label("Message", exact=True).fill("Psst")
    unfold(ann, "Seen by")
    with slow_reply(ann, "**/say/") as arrived:
        tick(ann.locator("#say"), "The GM only")
        arrived()
        ann.get_by_role("button", name="Send").click(force=True)
        tick(ann.locator("#say"), "The whole table")  # for the next message
    expect(queue(gm)).to_contain_text("A private note from Ann")
    expect(ann.locator("#say-to summary")).to_contain_text("the whole table")
    expect(ann.get_by_label("Message", exact=True)).to_have_value("")


def test_a_whisper_to_a_player_who_has_been_removed_is_held_back(people):
    gm, ann = people.gm("Brawn"), people.player("Ann", LAPTOP)
    people.player("Ben")
    unfold(ann, "Seen by")
    tick(ann.locator("#say"), "Chosen players", "Ben")
    ann.get_by_label("Message", exact=True).fill("Psst")
    menu(gm, "People")
    press(gm.get_by_role("listitem").filter(has_text="Ben"), "Remove")
    expect(ann.locator("#say-to summary")).to_contain_text("nobody yet")
    press(ann, "Send")
    expect(ann.get_by_role("alert")).to_contain_text("no longer a player here")
    expect(ann.get_by_label("Message", exact=True)).to_have_value("Psst")
    people.shot(ann, "reader-gone")


def test_the_gm_types_on_in_the_form_while_the_player_answers_it(people):
    gm = people.gm("Pick Five")
    players = [people.player(name) for name in ("Ann", "Ben")]
    for page in players:
        page.locator("#start [value^=ready]").first.click()
        press(page, "Submit and play")
        page.wait_for_url(gm.url)
    choose(gm, "Corwin", "Corwin (2)")
    form(gm).get_by_role("radio", name="Warfare").check()
    press(gm, "Ask 2 players")
    gm.get_by_role("button", name="Act for").first.click()
    more(queue(gm))
    words = queue(gm).get_by_label("What happens")
    words.fill("Steel rings")
    for page in players:
        queue(page).locator("[value=send]").click()
    expect(queue(gm)).not_to_contain_text("Waiting for")
    settle(gm)
    gm.keyboard.type(" twice")
    press(queue(gm), "Publish")
    expect(log(players[0])).to_contain_text("Steel rings twice")
    expect(gm.locator("#rescued")).to_have_count(0)
