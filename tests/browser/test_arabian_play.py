"""Arabian Knights, played by a GM on a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import (
    about,
    cards,
    choose,
    form,
    log,
    more,
    onward,
    press,
    queue,
    ready_made,
    settle,
    start_building,
    submit,
    taps,
    tick,
    unfold,
)
from tests.browser.test_arabian_budgets import bring_on


def build_zahra(page):
    start_building(page, "Zahra")
    page.wait_for_url("**/functions/")
    tick(page.get_by_role("group", name="Fight"), "3")
    press(page, "Normal", exact=False)
    expect(page.locator("#step-bar")).to_contain_text("Normal array")
    onward(page, "Specializations")
    tick(page, "Stealth", "Climbing", "Locks", "Stamina", "Recover", "Deception", "Haggling")
    tick(page, "Alchemy", "Search", "Knives", "Parry")
    expect(page.get_by_role("group", name="Fight: 2 of 3")).to_be_visible()
    unfold(page, "Invent a Specialization")
    page.get_by_label("Name of your Specialization").fill("Whips")
    tick(page, "Fight")
    press(page, "Add it")
    expect(page.locator("#step-bar")).to_contain_text("12 of 12 chosen")
    onward(page, "Vocation")
    page.get_by_role("radio", name="Assassin").check()
    tick(page, "Forgery", "Poisons")
    onward(page, "Advantages")
    page.get_by_role("textbox", name="Advantage 1").fill("Soundless step")
    page.get_by_role("textbox", name="Advantage 2").fill("Up the wall")
    onward(page, "Gear")
    press(page, "Knife Concealed", exact=False)
    expect(page.locator("#step-bar")).to_contain_text("2 of 5 points")
    onward(page, "Review")
    return submit(page)


def test_from_the_home_page_to_a_logged_contest(people):
    gm = people.gm("Arabian Knights")
    ann = ready_made(people.player("Ann"), "Samira the Moth")
    ben = ready_made(people.player("Ben"), "Bashir Two-Doors")
    people.shot(ann, "ak-form-blank")
    samira_sneaks_in(people, gm, ann, ben)
    samira_challenges_bashir(people, gm, ann, ben)


def samira_sneaks_in(people, gm, ann, ben):
    for page in (gm, ben):
        page.evaluate("window.sameDocument = true")

    people.server.dice([6, 4, 2, 1, 5], [1, 1, 2, 3])
    with taps(ann, 4):
        tick(ann, "Coordination 3", "Stealth", "Standard 2")
        expect(form(ann)).to_contain_text("47.3% to succeed")
        people.shot(ann, "ak-form")
        press(ann, "Roll 4 dice")
        for page in (gm, ann, ben):
            expect(log(page)).to_contain_text("Success, 2 of 2")
    expect(ann.locator(".last-result .verdict")).to_be_in_viewport()
    people.shot(ann, "ak-rolled")
    assert gm.evaluate("window.sameDocument")
    assert ben.evaluate("window.sameDocument")

    unfold(queue(ann), "Write")
    ann.get_by_label("A flourish for Samira").fill("She leaves a fig on the sentry’s helmet.")
    press(queue(ann), "Add")
    expect(log(ben)).to_contain_text("a fig on the sentry’s helmet")
    with taps(ann, 1):
        press(ann, "Same again")
        expect(log(gm)).to_contain_text("Failure, 0 of 2")


def samira_challenges_bashir(people, gm, ann, ben):
    tick(ann, "Fight 3")
    press(ann, "Someone else…")
    choose(ann, "Bashir Two-Doors")
    tick(form(ann), "Not an attack")
    press(ann, "Challenge with 3 dice")
    tick(queue(ben), "Parry")
    expect(queue(ben)).to_contain_text("to win")
    people.shot(ben, "ak-challenged")
    people.server.dice([5, 1, 1])
    more(queue(ben))
    queue(ben).get_by_label("Faces of your own dice").fill("5 5 1 2")
    press(queue(ben), "Roll 4 dice")
    expect(log(gm)).to_contain_text("Bashir Two-Doors wins, 2 to 1")
    expect(log(ann)).to_contain_text("Real dice, typed in")
    ann.locator("#nobody").click()
    tick(ann, "Hard 3")
    expect(form(ann)).to_contain_text("to succeed")


def test_the_odds_page_answers_as_the_pool_changes(people):
    page = people.open("/odds/?pool=6&target=3")
    press(page, "Raise Pool")
    expect(page.get_by_role("status")).to_contain_text("52.9%")
    people.shot(page, "ak-odds", full_page=True)


def test_the_envoy(people):
    gm = people.gm("Arabian Knights", "The Envoy’s Last Supper")
    ann = build_zahra(people.player("Ann"))
    ben = ready_made(people.player("Ben"), "Nasrin of the Well")
    for name in ("Whips", "Zahra", "Nasrin of the Well"):
        press(gm, f"Approve {name}")
        expect(gm.get_by_role("button", name=f"Approve {name}")).to_have_count(0)

    everyone_rolls_awareness(people, gm, ann, ben)
    zahra_poisons_the_envoy(people, gm, ann, ben)
    the_guards_arrive(people, gm, ann, ben)
    zahra_is_treated(people, gm, ann, ben)
    the_evening_ends(people, gm, ann, ben)


def everyone_rolls_awareness(people, gm, ann, ben):
    press(gm, "Everyone")
    tick(form(gm), "Awareness", "Standard 2")
    expect(form(gm)).to_contain_text("Nasrin of the Well 3 dice · 33.3%")
    people.shot(gm, "ak-gm-request")
    press(gm, "Ask 2 players")
    expect(queue(gm)).to_contain_text("Waiting for Nasrin")
    people.server.dice([5, 5, 1, 2], [2])
    with taps(ben, 2):
        tick(queue(ben), "Insight")
        people.shot(ben, "ak-asked")
        press(queue(ben), "Roll 4 dice")
        expect(queue(gm)).not_to_contain_text("Waiting for Nasrin")
    press(gm, "Act for Zahra")  # Ann's battery has died
    press(queue(gm), "Roll 1 die")
    expect(log(ann)).to_contain_text("Failure, 0 of 2")


def zahra_poisons_the_envoy(people, gm, ann, ben):
    bring_on(gm, "The envoy", "Professional", 1)
    with taps(ann, 4):
        tick(form(ann), "Fight 3", "Knives", "Concealed", "Poisoned")
        expect(form(ann)).to_contain_text("= 7 dice")
    choose(ann, "The envoy")
    expect(form(ann)).to_contain_text("Send to the GM")
    more(form(ann))
    tick(form(ann), "Paralyzed")
    settle(ann)
    expect(form(ann)).not_to_contain_text("%")
    people.shot(ann, "ak-attack", full_page=True)
    press(ann, "Send to the GM")

    press(gm, "Settle")
    expect(queue(gm)).to_contain_text("55.1% to hit, 17.8% a tie")
    people.shot(gm, "ak-gm-settle")
    people.server.dice([6, 5, 5, 4, 3, 2, 1, 5], [5, 5, 3, 2, 1])
    queue(gm).locator(".contest .primary").click()
    expect(log(ben)).to_contain_text("Zahra wins, 4 to 2")
    expect(log(gm)).to_contain_text("(at their job) 5")
    expect(log(ann)).not_to_contain_text("(at their job) 5")
    people.shot(gm, "ak-gm-harm")
    press(gm, "Apply Paralyzed")
    expect(log(ann)).to_contain_text("The envoy is Paralyzed")


def the_guards_arrive(people, gm, ann, ben):
    bring_on(gm, "Guard", "Extra", 3)
    expect(ann.locator("#on-stage")).to_contain_text("Guard 3")
    press(gm, "Start rounds")
    choose(gm, "Guard 1", "Zahra")
    people.server.dice([5, 5, 5], [1, 2, 3])
    people.shot(gm, "ak-gm-opposed")
    press(form(gm), "Attack")
    press(queue(ann), "Defend with 3 dice")
    expect(cards(ben).locator("li", has_text="Guard 1")).to_contain_text("Acted")
    press(gm, "Apply Injured")
    expect(form(ann)).to_contain_text("Fight 3 −4")
    expect(form(ann)).to_contain_text("Awareness 1 −4")
    people.shot(gm, "ak-gm-round")
    press(gm, "Next round")
    expect(ben.locator("#round")).to_contain_text("Round 2")
    expect(cards(ben)).not_to_contain_text("Acted")
    press(gm, "End rounds")


def zahra_is_treated(people, gm, ann, ben):
    for page in (ann, ben):
        press(page, "Sheet")
    expect(ann.get_by_role("button", name="Recover Zahra from Injured")).to_contain_text("0.9%")
    people.shot(ann, "ak-injured", full_page=True)
    press(ann, "Add to the roll", exact=False)
    expect(form(ann).get_by_text("3 successes clear the box")).to_be_in_viewport()
    people.shot(ann, "ak-recovering")
    people.server.dice([5, 5, 5, 1, 2, 3, 1])
    with taps(ben, 1):
        press(ben, "Treat Zahra for Injured", exact=False)
        expect(log(ann)).to_contain_text("Zahra is no longer Injured")
    press(ann, "Sheet")
    expect(ann.get_by_role("button", name="Recover Zahra from Bruised")).to_be_visible()
    press(ben, "Act")


def the_evening_ends(people, gm, ann, ben):
    tick(form(ben), "Fight 1", "Heroic 5")
    press(ben, "Roll 4 dice")  # with the spear that her form has held since the fight
    mistake = log(gm).locator("article", has_text="Fight, Heroic 5").last
    press(mistake, "Options for this entry")
    press(gm, "Void")
    expect(log(ben).locator(".voided")).to_contain_text("Fight, Heroic 5")

    settle(gm)
    with taps(gm, 2):
        press(about(gm, "Nasrin of the Well"), "Tired")
        expect(form(ben)).to_contain_text("Academics 3 −2")
    press(gm, "Call a rest")
    expect(log(ann)).to_contain_text("Zahra is no longer Bruised")
    expect(form(ben)).not_to_contain_text("−2")

    press(gm, "Award experience…")
    gm.locator("#award").get_by_role("spinbutton").fill("10")
    press(gm.locator("#award"), "Award")
    expect(log(ann)).to_contain_text("Zahra earns 10 experience")
    press(ann, "Sheet")
    ann.get_by_role("link", name="Spend experience").click()
    press(ann, "Buy Awareness to rank 2 for 10")
    expect(log(gm)).to_contain_text("Awareness to rank 2")
