"""The shared table, played with the tiny test system."""

from playwright.sync_api import expect

from tests.browser.people import chip, live, log, settle, taps


def build(page, name, brawn):
    page.get_by_label("Character name").fill(name)
    page.get_by_role("button", name="Start building").click()
    for _ in range(brawn):
        page.get_by_role("button", name="Raise Brawn").click()
    page.get_by_role("button", name="Next: Review").click()
    page.get_by_role("button", name="Submit and play").click()
    return live(page)


def test_an_evening(people):
    gm = people.gm("Brawn", "The Long Haul")
    people.shot(gm, "gm-empty")
    ann = people.player("Ann")
    people.shot(ann, "player-empty")
    build(ann, "Ox", 4)
    ben = build(people.player("Ben"), "Wren", 2)
    gm.get_by_role("button", name="Approve Ox").click()
    expect(log(ann)).to_contain_text("Ox’s sheet is approved")

    people.server.dice([5])
    with taps(ann, 1):
        ann.get_by_role("button", name="Roll", exact=True).click()
    for page in (gm, ann, ben):
        expect(log(page)).to_contain_text("Success")
    expect(log(ann)).to_contain_text("Brawn 4")
    expect(log(ben)).not_to_contain_text("Brawn 4")
    people.shot(ann, "player-rolled")

    gm.get_by_role("button", name="Everyone").click()
    gm.get_by_role("button", name="Ask 2 players").click()
    expect(gm.locator("#queue")).to_contain_text("Waiting for Wren")
    people.shot(gm, "gm-asked")
    people.shot(ben, "player-asked")
    ben.locator("#queue").get_by_role("button", name="Roll", exact=True).click()
    expect(gm.locator("#queue")).not_to_contain_text("Waiting for Wren")
    gm.get_by_role("button", name="Act for Ox").click()
    gm.locator("#queue").get_by_role("button", name="Roll", exact=True).click()
    expect(ann.locator("#queue")).not_to_contain_text("asks you")

    gm.get_by_role("button", name="Start again").click()
    gm.get_by_text("New NPC").click()
    gm.get_by_label("NPC name").fill("Troll")
    gm.get_by_role("button", name="Add to the contest").click()
    ben.get_by_text("Against someone").click()
    chip(ben, "Troll").check()
    settle(ben)
    ben.get_by_role("button", name="Roll", exact=True).click()
    expect(ben.locator("#queue")).to_contain_text("Waiting for the GM")
    gm.get_by_role("button", name="Settle").click()
    people.server.dice([3], [3])
    people.shot(gm, "gm-settling")
    gm.locator("#queue").get_by_role("button", name="Roll", exact=True).click()
    expect(log(ben)).to_contain_text("Evenly matched")
    gm.get_by_role("button", name="Troll wins").click()
    expect(log(ann)).to_contain_text("Troll wins")

    log(gm).get_by_role("button", name="Options for this entry").nth(1).click()
    people.shot(gm, "gm-dialog")
    gm.get_by_role("button", name="Void and redo").click()
    expect(log(ann).locator(".voided")).to_have_count(2)
    expect(chip(gm.locator("#contest"), "Wren")).to_be_checked()
    people.shot(gm, "gm-table")
