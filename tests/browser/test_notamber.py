"""NotAmber, played by a GM on a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import (
    add_npc,
    budget,
    chip,
    choose,
    form,
    log,
    more,
    newest,
    press,
    queue,
    settle,
    start_building,
    submit,
    taps,
    tick,
    unfold,
)

TAMSIN = ["Cat burglar", "Raised at court", "Never forgets a debt"]
ODO = ["Innkeeper’s son", "Built like a door", "Honest face"]
GENERAL = ["Veteran", "Suspicious", "Proud"]


def build(people, page, name, points, descriptors):
    start_building(page, name)
    expect(page.get_by_role("status")).to_contain_text("12 points left")
    for stat, count in points.items():
        for _ in range(count):
            page.get_by_role("button", name=f"Raise {stat}").click()
    expect(page.get_by_role("status")).to_contain_text("All 12 points spent")
    people.shot(page, "notamber-stats")
    press(page, "Next: Descriptors")
    describe(page, descriptors)
    people.shot(page, "notamber-descriptors")
    press(page, "Next: Powers")
    press(page, "Next: Review")
    expect(page.get_by_text("This sheet follows every rule")).to_be_visible()
    people.shot(page, "notamber-review")
    return submit(page)


def describe(page, descriptors):
    for number, text in enumerate(descriptors, 1):
        page.get_by_label(f"Descriptor {number}").fill(text)


def attempt(page, *chips, goal=""):
    if goal:
        form(page).get_by_label("Your goal").fill(goal)
    for name in chips:
        chip(form(page), name).click()
    press(form(page), "Send to the GM")
    expect(queue(page)).to_contain_text("Waiting for the GM")


def test_the_castle_job(people):
    gm = people.gm("NotAmber", "The Castle Job")
    ann = build(people, people.player("Ann"), "Tamsin", {"Fire": 5, "Air": 3, "Water": 4}, TAMSIN)
    ben = build(people, people.player("Ben"), "Odo", {"Earth": 7, "Water": 5}, ODO)
    the_gm_approves_the_party(people, gm, ben)
    odo_just_succeeds_and_rolls_a_twist(people, gm, ann, ben)
    tamsin_climbs_the_cliff_with_a_rope(people, gm, ann)
    odo_beats_a_bandit_made_within_the_form(people, gm, ann, ben)
    the_general_is_prepared_in_another_tab(people, gm)
    tamsin_talks_her_way_past_the_general(people, gm, ann, ben)
    the_theft_succeeds_with_a_complication(people, gm, ann, ben)
    the_twist_waits_until_after_the_escape(people, gm, ann, ben)


def the_gm_approves_the_party(people, gm, ben):
    for text in ("Tamsin", "Cat burglar", "Odo", "Honest face"):
        expect(gm.locator("#party-grid")).to_contain_text(text)
    expect(ben.locator("#table")).not_to_contain_text("Cat burglar")
    press(gm, "Approve Tamsin")
    press(gm, "Approve Odo")
    people.shot(gm, "notamber-grid")


def odo_just_succeeds_and_rolls_a_twist(people, gm, ann, ben):
    for page in (gm, ann, ben):
        page.evaluate("window.neverReloaded = true")
    with budget(gm, 4):
        choose(gm, "Odo")
        tick(form(gm), "It just succeeds", "Call the twist roll on a success")
        press(form(gm), "Publish")
    for page in (gm, ann, ben):
        expect(log(page)).to_contain_text("Success")
        assert page.evaluate("window.neverReloaded")
    expect(ben.get_by_role("button", name="Roll the twist")).to_be_in_viewport()
    expect(ann.get_by_role("button", name="Roll the twist")).to_have_count(0)
    people.shot(ben, "notamber-button")
    people.server.dice([2, 2])
    with taps(ben, 1):
        press(ben, "Roll the twist")
    for page in (gm, ann, ben):
        expect(log(page)).to_contain_text("as expected")


def tamsin_climbs_the_cliff_with_a_rope(people, gm, ann):
    with budget(ann, 3):
        attempt(ann, "Fire ♠ 7", "Cat burglar")
    people.shot(ann, "notamber-attempt")
    press(queue(gm), "Settle")
    tick(queue(gm), "Hard 5")
    more(gm)
    queue(gm).get_by_label("Thanks to", exact=True).fill("A rope")
    for _ in range(2):
        press(queue(gm), "Raise Lower it by")
    expect(queue(gm)).to_contain_text("10 against difficulty 3")
    people.shot(gm, "notamber-cliff")
    press(queue(gm), "Publish")
    expect(log(ann)).to_contain_text("Fire ♠ 7 + Cat burglar 3 = 10")
    expect(log(gm)).to_contain_text("Difficulty 5 − A rope 2 = 3")


def odo_beats_a_bandit_made_within_the_form(people, gm, ann, ben):
    attempt(ben, "Earth ♣ 9")
    press(queue(gm), "Settle")
    expect(queue(gm)).to_contain_text("9 against difficulty 3")
    with budget(gm, 3):
        add_npc(gm, "Bandit", "Tier 3 Heroes")
    expect(queue(gm)).to_contain_text("9 against 6")
    press(queue(gm), "Publish")
    for page, said in ((gm, "Odo wins"), (ann, "Odo wins"), (ben, "You win")):
        expect(newest(page)).to_contain_text(said)
    expect(ben.locator("#table")).not_to_contain_text("Tier 3")


def the_general_is_prepared_in_another_tab(people, gm):
    prep = gm.context.new_page()
    prep.goto(gm.url + "cast/new/?npc")
    prep.get_by_label("name").first.fill("General Harl")
    press(prep, "Start building")
    press(prep, "Next: Tier")
    tick(prep, "Tier 4 Demigods")
    people.shot(prep, "notamber-tier")
    press(prep, "Next: Descriptors")
    describe(prep, GENERAL)
    expect(prep.locator("#step-bar")).to_contain_text("3 of 4, worth 10")
    tick(prep, "Fleshed out")
    expect(prep.locator("#step-bar")).to_contain_text("3 of 4, worth 9")
    people.shot(prep, "notamber-fleshed-out")
    press(prep, "Next: Stats")
    prep.wait_for_url("**/stats/")
    prep.goto(gm.url + "cast/")
    tick(prep, "Choose General Harl")
    press(prep, "Into the scene")
    expect(prep.get_by_text("Still hidden: General Harl")).to_be_visible()
    prep.close()
    press(gm, "Reveal General Harl")


def tamsin_talks_her_way_past_the_general(people, gm, ann, ben):
    choose(ann, "General Harl")
    attempt(ann, "Water ♥ 6", "Cat burglar", "Raised at court")
    press(queue(gm), "Settle")
    general, thief = (queue(gm).get_by_role("group", name=n) for n in ("General Harl", "Tamsin"))
    expect(queue(gm)).to_contain_text("Tap what applies to General Harl.")
    expect(queue(gm).locator(".contest .primary")).to_have_count(0)
    general.scroll_into_view_if_needed()
    people.shot(gm, "notamber-unticked")
    tick(general, *GENERAL)
    chip(thief, "Cat burglar").uncheck()
    expect(queue(gm)).to_contain_text("9 against 9")
    more(gm)
    thief = queue(gm).locator(".folds > details", has_text="Adjust Tamsin")
    unfold(thief, "Adjust Tamsin")
    thief.get_by_label("Because of", exact=True).fill("A forged pass")
    for _ in range(2):
        press(thief, "Raise Adjust by")
    expect(queue(gm)).to_contain_text("11 against 9")
    people.shot(gm, "notamber-general")
    press(queue(gm), "Publish")
    expect(log(ann)).to_contain_text("A forged pass 2 = 11; the GM struck Cat burglar")
    expect(log(ben)).to_contain_text("Tamsin wins")
    expect(ann.locator("#table")).not_to_contain_text("Suspicious")


def the_theft_succeeds_with_a_complication(people, gm, ann, ben):
    choose(ann, "Nobody")
    attempt(ann, "Water ♥ 6", "Cat burglar", goal="Take the seal without being seen")
    press(queue(gm), "Settle")
    press(queue(gm), "Publish")
    expect(queue(gm).get_by_role("button", name="Publish")).to_have_count(0)
    people.shot(gm, "notamber-offer")
    with taps(gm, 1):
        press(queue(gm), "Call a roll for Tamsin")
    people.server.dice([1, 1])
    expect(ann.get_by_role("button", name="Roll the twist")).to_be_in_viewport()
    press(ann, "Roll the twist")
    for page in (gm, ann, ben):
        expect(newest(page)).to_contain_text("Success")
        expect(newest(page)).to_contain_text("with a major complication")
    people.shot(ann, "notamber-rolled")


def the_twist_waits_until_after_the_escape(people, gm, ann, ben):
    expect(queue(gm)).to_contain_text("Their goal: Take the seal without being seen")
    unfold(queue(gm), "Tell it")
    queue(gm).get_by_role("textbox", name="The twist").fill("At dawn the fence")
    people.shot(gm, "notamber-twist")
    press(ben, "Story")
    ben.get_by_role("textbox", name="Message").fill("I bring the cart round, and we are away.")
    press(ben, "Send")
    expect(log(gm)).to_contain_text("we are away")
    expect(queue(gm).get_by_role("textbox", name="The twist")).to_have_value("At dawn the fence")
    press(queue(gm), "Later")
    expect(queue(gm).get_by_role("textbox", name="The twist")).to_be_hidden()
    settle(gm)
    gm.reload()
    unfold(queue(gm), "Tell it")
    queue(gm).get_by_role("textbox", name="The twist").fill("At dawn the fence is found dead.")
    chip(queue(gm), "A force", exact=False).check()
    press(queue(gm), "Tell the twist")
    for page in (gm, ann, ben):
        expect(log(page)).to_contain_text("At dawn the fence is found dead.")
    expect(queue(gm)).not_to_contain_text("Open twist")
    people.shot(gm, "notamber-end")
