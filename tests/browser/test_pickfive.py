"""Pick Five, played by a GM on a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import chip, live, log, settle, taps


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def start(page, name, *picks):
    page.get_by_label("Character name").fill(name)
    press(page, "Start building")
    for pick in picks:
        press(page, pick)
    expect(page.locator("#step-bar")).to_contain_text(f"{len(picks)} of 5 picked")


def finish(page):
    page.get_by_role("button", name="Review").first.click()
    press(page, "Submit and play")
    return live(page)


def choose(form, *names):
    """Tap contestants and then the ground, each as soon as it is drawn."""
    for name in names:
        form.locator("[id$=who-field], [id$=terms-ground-field]").get_by_label(name).check()


def newest(page):
    return log(page).locator(".entry").first


def publish(gm, form):
    settle(gm)
    press(form, "Publish")
    settle(gm)


def test_from_the_home_page_to_a_contest_on_every_screen(people):
    gm = people.gm("Pick Five")
    people.shot(gm, "pickfive-gm-empty")
    ann, ben = people.player("Ann"), people.player("Ben")
    people.shot(ben, "pickfive-start", full_page=True)
    ben.get_by_role("button", name="Dalt").click()
    press(ben, "Submit and play")
    live(ben)

    start(ann, "Isaura", "Warfare", "Warfare", "Trump", "Another Holding…")
    ann.get_by_label("Label of the Holding").fill("Ravens")
    press(ann, "Psyche")
    settle(ann)
    ann.reload()
    expect(ann.get_by_label("Label of the Holding at #4")).to_have_value("Ravens")
    people.shot(ann, "pickfive-builder-holding")
    press(ann, "Next: Possessions")
    press(ann, "Add creature")
    ann.get_by_label("Name of the creature").fill("A white ferret")
    chip(ann, "Secret").check()
    people.shot(ann, "pickfive-possessions")
    press(ann, "Next: Review")
    expect(ann.locator("#step")).to_contain_text("A white ferret Creature Secret")
    people.shot(ann, "pickfive-review")
    press(ann, "Submit and play")
    live(ann)

    with taps(ann, 4), taps(gm, 2):
        choose(ann.locator("#contest"), "Warfare")
        ann.get_by_text("Against someone").click()
        chip(ann, "Dalt").check()
        expect(ann.locator("#contest-bar")).to_contain_text("weight 28 + 24 = 52")
        people.shot(ann, "pickfive-attempt")
        press(ann, "Send to the GM")
        press(gm, "Settle")
        expect(gm.locator("#queue")).to_contain_text("on count: 2 picks against 1")
        people.shot(gm, "pickfive-settle")
        press(gm.locator("#queue"), "Publish")
        for page in (gm, ann, ben):
            expect(log(page)).to_contain_text("Isaura wins")
    people.shot(ann, "pickfive-result")
    expect(log(ann)).to_contain_text("weight 28 + 24 = 52")
    expect(log(ben)).to_contain_text("weight 22")
    assert "weight 28" not in ben.content()
    assert "on count" not in ann.content()

    with taps(gm, 1):
        press(gm, "Rerun on Strength")
        expect(gm.locator("#contest-verdict")).to_contain_text("Dalt wins")

    press(gm, "Ask 2 players")
    expect(ann.locator("#queue")).to_contain_text("Strength: unranked")
    people.shot(ann, "pickfive-asked")
    for page in (ann, ben):
        with taps(page, 1):
            press(page.locator("#queue"), "Send to the GM")
    press(gm, "Settle")
    press(gm.locator("#queue"), "Publish")
    expect(newest(ben)).to_contain_text("Dalt wins")

    # An older contest is rerun from the log, and someone unplanned joins it.
    log(gm).get_by_role("button", name="Options for this entry").nth(1).click()
    press(gm.get_by_role("dialog"), "Rerun on Endurance")
    expect(gm.locator("#contest-verdict")).to_contain_text("Endurance at #2")
    gm.get_by_text("New NPC").click()
    gm.get_by_label("NPC name").fill("The old king")
    with taps(gm, 2):
        chip(gm, "Elder").check()
        people.shot(gm, "pickfive-quick-npc")
        press(gm, "Add to the contest")
        expect(gm.locator("#contest-verdict")).to_contain_text("The old king beats Dalt on scale")


def test_the_empty_throne(people):
    gm = people.gm("Pick Five", "The Empty Throne")
    ann, ben = people.player("Ann"), people.player("Ben")
    form, verdict = gm.locator("#contest"), gm.locator("#contest-verdict")

    # The players order their picks, and the Advanced badge follows.
    start(ann, "Isaura", "Strength", "Pattern", "Trump", "Warfare")
    advanced = ann.locator("#top-five li").filter(has_text="Advanced")
    expect(advanced).to_contain_text("Pattern")
    press(ann, "Move #3 Trump up")
    expect(advanced).to_contain_text("Trump")
    expect(ann.get_by_role("button", name="Move #2 Trump up")).to_be_focused()
    press(ann, "Move #1 Strength down")
    expect(ann.locator("#top-five li").first).to_contain_text("Trump")
    people.shot(ann, "pickfive-builder")
    press(ann, "Spies and Agents")
    finish(ann)
    start(ben, "Garrick", "Warfare", "Warfare", "Endurance", "Pattern", "Army")
    finish(ben)
    press(gm, "Approve Isaura")
    press(gm, "Approve Garrick")
    expect(log(ben)).to_contain_text("Garrick’s sheet is approved")

    # The GM pastes in the court, and gets a ladder.
    gm.get_by_role("link", name="Paste NPCs").click()
    lines = (
        "Fiona: PSY Pattern PSY PSY Magic\nDalt: STR END WAR Pattern Warband\n"
        "Luke: Trump Magic STR WAR Pattern\nThe steward: Spies and Agents, psy, end, magic, {}"
    )
    gm.get_by_label("NPCs, one a line").fill(lines.format("logris"))
    press(gm, "Add NPCs")
    expect(gm.get_by_role("alert")).to_contain_text("Line 4")
    expect(gm.get_by_label("NPCs, one a line")).to_have_value(lines.format("logris"))
    people.shot(gm, "pickfive-paste")
    gm.get_by_label("NPCs, one a line").fill(lines.format("logrus"))
    press(gm, "Add NPCs")
    live(gm)
    expect(gm.get_by_label("Warfare ladder").get_by_role("listitem")).to_contain_text(
        ["Garrick", "Dalt", "Isaura, Luke tied", "Fiona, The steward"]
    )

    # Fiona is revealed, Dalt stays hidden, and Luke comes under a false name.
    press(gm, "Reveal Fiona")
    press(gm.locator("#cast"), "Luke")
    gm.get_by_label("False name").fill("The wine merchant")
    press(gm, "Set")
    expect(gm.locator("#cast")).to_contain_text("Players know them as The wine merchant")
    press(gm, "Reveal Luke")
    expect(ann.locator("#cast")).to_contain_text("The wine merchant")
    expect(ann.locator("#cast")).to_contain_text("Fiona")

    # A private note.
    press(ann, "Log")
    ann.locator(".say summary").click()
    chip(ann.locator(".say"), "The GM only").check()
    ann.get_by_label("Message", exact=True).fill("I read Fiona’s thoughts.")
    press(ann, "Send")
    expect(gm.locator("#queue")).to_contain_text("I read Fiona’s thoughts.")
    press(gm.locator("#queue"), "Done")

    # A Psyche verdict is previewed, given words, and published.
    with taps(gm, 3):
        choose(form, "Isaura", "Fiona", "Psyche")
        expect(verdict).to_contain_text("Fiona wins")
    expect(log(gm)).not_to_contain_text("Fiona wins")
    form.get_by_text("Title and words").click()
    form.get_by_label("What happens").fill("A cold hand closes on your mind.")
    people.shot(gm, "pickfive-preview")
    publish(gm, form)
    expect(newest(ann)).to_contain_text("A cold hand closes on your mind.")

    # A duel, and the loser changes the ground.
    press(form, "Start again")
    settle(gm)
    choose(form, "Isaura", "Garrick", "Warfare")
    publish(gm, form)
    expect(newest(ann)).to_contain_text("Garrick wins")
    with taps(gm, 1):
        choose(form, "Strength")
        expect(verdict).to_contain_text("Isaura wins")
    publish(gm, form)
    expect(newest(ben)).to_contain_text("Isaura wins")

    # Poisoned wine turns a result.
    choose(form, "Warfare")
    form.get_by_text("Overrule", exact=True).click()
    chip(form, "Isaura wins").check()
    form.get_by_label("Private reason").fill("Poisoned wine")
    publish(gm, form)
    expect(newest(gm)).to_contain_text("Poisoned wine")
    expect(newest(ben)).to_contain_text("Isaura against Garrick: Warfare")
    expect(newest(ben)).to_contain_text("Isaura wins")

    # Neither has Psyche, so the GM rules the tie.
    choose(form, "Psyche")
    expect(verdict).to_contain_text("Evenly matched")
    publish(gm, form)
    press(gm.locator("#queue"), "Garrick wins")
    expect(newest(ann)).to_contain_text("Garrick wins")

    # Spies watch Isaura, and nothing on her phone stirs.
    settle(ann)
    before = log(ann).locator(".entry").count()
    press(form, "Start again")
    settle(gm)
    choose(form, "The steward", "Isaura", "Spies and Agents")
    form.get_by_text("Who sees it").click()
    chip(form, "The GM only").check()
    publish(gm, form)
    spying = log(gm).locator(".entry").filter(has_text="The steward wins")
    gm.get_by_label("Message", exact=True).fill("The candles burn low.")
    press(gm, "Send")
    expect(newest(ann)).to_contain_text("The candles burn low.")
    expect(log(ann).locator(".entry")).to_have_count(before + 1)
    for page in (ann, ben):
        secrets = ("steward", "Dalt", "Luke", "Poisoned", "Ruled by", "on count")
        assert [secret for secret in secrets if secret in page.content()] == []
    people.shot(gm, "pickfive-gm")

    # The secret comes out, and so does the true name.
    press(spying, "Reveal")
    expect(log(ann)).to_contain_text("Someone unseen against Isaura: Spies and Agents")
    press(gm.locator("#cast"), "Luke")
    press(gm, "Unmask")
    expect(log(ben)).to_contain_text("The wine merchant is really Luke.")
    people.shot(ann, "pickfive-log")
