"""NotAmber, played by a GM on a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import chip, live, log, settle, taps

TAMSIN = ["Cat burglar", "Raised at court", "Never forgets a debt"]
ODO = ["Innkeeper’s son", "Built like a door", "Honest face"]
GENERAL = ["Veteran", "Suspicious", "Proud"]


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def build(people, page, name, points, descriptors):
    page.get_by_label("Character name").fill(name)
    press(page, "Start building")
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
    press(page, "Submit and play")
    return live(page)


def describe(page, descriptors):
    for number, text in enumerate(descriptors, 1):
        page.get_by_label(f"Descriptor {number}").fill(text)


def attempt(page, *chips, goal=""):
    """The form keeps the last attempt's choices, so only the differences cost a tap."""
    form = page.locator("#contest")
    if goal:
        form.get_by_label("Your goal").fill(goal)
    for name in chips:
        chip(form, name).click()
    press(form, "Send to the GM")
    expect(page.locator("#queue")).to_contain_text("Waiting for the GM")


def test_the_castle_job(people):
    gm = people.gm("NotAmber", "The Castle Job")
    queue, form = gm.locator("#queue"), gm.locator("#contest")
    ann = build(people, people.player("Ann"), "Tamsin", {"Fire": 5, "Air": 3, "Water": 4}, TAMSIN)
    ben = build(people, people.player("Ben"), "Odo", {"Earth": 7, "Water": 5}, ODO)
    everyone = (gm, ann, ben)
    for text in ("Tamsin", "Cat burglar", "Odo", "Honest face"):
        expect(gm.locator("#party-grid")).to_contain_text(text)
    expect(ben.locator("#table")).not_to_contain_text("Cat burglar")
    press(gm, "Approve Tamsin")
    press(gm, "Approve Odo")
    people.shot(gm, "notamber-grid")

    # A declared success, followed by a twist roll.
    for page in everyone:
        page.evaluate("window.neverReloaded = true")
    with taps(gm, 4):
        chip(form, "Odo").check()
        chip(form, "It just succeeds").check()
        chip(form, "Call the twist roll on a success").check()
        press(form, "Publish")
    for page in everyone:
        expect(log(page)).to_contain_text("Success")
        assert page.evaluate("window.neverReloaded")
    expect(ben.get_by_role("button", name="Roll the twist")).to_be_in_viewport()
    expect(ann.get_by_role("button", name="Roll the twist")).to_have_count(0)
    people.shot(ben, "notamber-button")
    people.server.dice([2, 2])
    with taps(ben, 1):
        press(ben, "Roll the twist")
    for page in everyone:
        expect(log(page)).to_contain_text("as expected")

    # The cliff: 5, lowered for the rope.
    with taps(ann, 3):
        attempt(ann, "Fire ♠ 7", "Cat burglar")
    people.shot(ann, "notamber-attempt")
    press(queue, "Settle")
    chip(queue, "Hard 5").check()
    queue.get_by_text("Tools, time or help").click()
    queue.get_by_label("Thanks to", exact=True).fill("A rope")
    for _ in range(2):
        press(queue, "Raise Lower it by")
    expect(queue).to_contain_text("10 against difficulty 3")
    people.shot(gm, "notamber-cliff")
    press(queue, "Publish")
    expect(log(ann)).to_contain_text("Fire ♠ 7 + Cat burglar 3 = 10")
    expect(log(gm)).to_contain_text("Difficulty 5 − A rope 2 = 3")

    # A bandit is made from within the contest form.
    attempt(ben, "Earth ♣ 9")
    press(queue, "Settle")
    with taps(gm, 3):
        queue.get_by_text("New NPC").click()
        queue.get_by_label("NPC name").fill("Bandit")
        chip(queue, "Tier 3 Heroes").check()
        press(queue, "Add to the contest")
    expect(queue).to_contain_text("9 against 6")
    press(queue, "Publish")
    for page in everyone:
        expect(log(page)).to_contain_text("Odo wins")
    expect(ben.locator("#table")).not_to_contain_text("Tier 3")

    # The general is prepared in another tab.
    prep = gm.context.new_page()
    prep.goto(gm.url + "cast/new/?npc")
    prep.get_by_label("name").first.fill("General Harl")
    press(prep, "Start building")
    chip(prep, "Tier 4 Demigods").check()
    people.shot(prep, "notamber-tier")
    press(prep, "Next: Descriptors")
    describe(prep, GENERAL)
    press(prep, "Next: Stats")
    prep.wait_for_url("**/stats/")
    prep.close()
    press(gm, "Reveal General Harl")

    ann.get_by_text("Against someone").click()
    attempt(ann, "General Harl", "Fire ♠ 7", "Water ♥ 6", "Raised at court")
    press(queue, "Settle")
    general, thief = (queue.get_by_role("group", name=n) for n in ("General Harl", "Tamsin"))
    for descriptor in GENERAL:
        chip(general, descriptor).check()
    chip(thief, "Cat burglar").uncheck()
    expect(queue).to_contain_text("9 against 9")
    thief.get_by_text("Adjust for tactics").click()
    thief.get_by_label("Because of", exact=True).fill("A forged pass")
    for _ in range(2):
        press(thief, "Raise Adjust by")
    expect(queue).to_contain_text("11 against 9")
    people.shot(gm, "notamber-general")
    press(queue, "Publish")
    expect(log(ann)).to_contain_text("A forged pass 2 = 11; the GM struck Cat burglar")
    expect(log(ben)).to_contain_text("Tamsin wins")
    expect(ann.locator("#table")).not_to_contain_text("Suspicious")

    # The theft succeeds and rolls −2. The twist waits until after the escape.
    attempt(ann, "Nobody", goal="Take the seal without being seen")
    press(queue, "Settle")
    press(queue, "Publish")
    expect(queue.get_by_role("button", name="Publish")).to_have_count(0)
    people.shot(gm, "notamber-offer")
    with taps(gm, 1):
        press(queue, "Call a roll for Tamsin")
    people.server.dice([1, 1])
    expect(ann.get_by_role("button", name="Roll the twist")).to_be_in_viewport()
    press(ann, "Roll the twist")
    for page in everyone:
        expect(log(page).locator(".entry").first).to_contain_text("Success")
        expect(log(page).locator(".entry").first).to_contain_text("with a major complication")
    people.shot(ann, "notamber-rolled")
    expect(queue).to_contain_text("Their goal: Take the seal without being seen")
    queue.get_by_label("The twist").fill("At dawn the fence")
    people.shot(gm, "notamber-twist")
    ben.get_by_role("textbox", name="Message").fill("I bring the cart round, and we are away.")
    press(ben, "Send")
    expect(log(gm)).to_contain_text("we are away")
    expect(queue.get_by_label("The twist")).to_have_value("At dawn the fence")
    press(queue, "Later")
    expect(queue).to_contain_text("Write it now")
    settle(gm)
    gm.reload()
    queue.get_by_text("Write it now").click()
    queue.get_by_label("The twist").fill("At dawn the fence is found dead.")
    chip(queue, "A force", exact=False).check()
    press(queue, "Tell the twist")
    for page in everyone:
        expect(log(page)).to_contain_text("At dawn the fence is found dead.")
    expect(queue).not_to_contain_text("Open twist")
    people.shot(gm, "notamber-end")
