"""An Amber game played a post a day, in which Isaura sells Garrick to Fiona.

The players are never at the table together: each visit begins at the home page.
"""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.people import LAPTOP, live, log, newest, press, queue, story, tick, unfold
from tests.browser.test_side_scenes import tabs, to_tab

CAMPAIGN = """
import json
from tests.factories import NPCFactory, PCFactory
from tests.table import Table

table = Table("pickfive")
PCFactory(seat=table.ann, name="Isaura")
PCFactory(seat=table.ben, name="Garrick", example=1)
NPCFactory(campaign=table.campaign, name="Fiona", alias="The wine merchant")
print(json.dumps([seat.link_path for seat in (table.gm, table.ann, table.ben)]))
"""
DIARY = "**My diary.**\n\n" + "The court talks of nothing but the empty chair. " * 75 + "\n\nBed."
SECRETS = ("library", "Fiona", "buyer", "sleeps", "east gate", "Nerve", "midnight")


def box(page):
    return page.get_by_label("Message", exact=True)


def post(page, text, reads):
    box(page).fill(text)
    press(page, "Send")
    expect(newest(page)).to_contain_text(reads)


def speak_as(page, name):
    page.locator("#say-as summary").click()
    page.locator("#say-as .chip", has_text=name).click()
    expect(box(page)).to_be_focused()
    expect(page.locator("#say-as summary")).to_contain_text(name)


@contextmanager
def visit(page):
    page.goto("/")
    page.get_by_role("link", name="The Test").first.click()
    story(live(page))
    yield
    page.goto("/")


def on_monday_the_court_gathers(gm, ann, ben):
    post(gm, "The throne is *empty*.\n\nNobody looks at it.", "Narrator")
    speak_as(gm, "Fiona")
    expect(gm.locator("#say")).to_contain_text("Players read this as from The wine merchant")
    post(gm, "“A cup, my lords?”", "A cup")
    with visit(ann):
        expect(log(ann).locator("em")).to_have_text("empty")
        expect(newest(ann)).to_contain_text("The wine merchant")
        post(ann, DIARY, "The whole post")
    with visit(ben):
        unfold(newest(ben), "The whole post")
        expect(log(ben).get_by_text("Bed.")).to_be_visible()
        post(ben, "/me trusts her with his life", "Garrick trusts her")
        speak_as(ben, "Ben")
        post(ben, "Away until Thursday", "table talk")


def on_tuesday_a_slip_of_the_thumb_gives_nothing_away(people, gm, ann):
    with visit(ann):
        box(ann).fill("/w GN I look for a buyer")
        press(ann, "Send")
        expect(ann.locator("#say")).to_contain_text("Not sent. No player goes by “GN”")
        people.shot(ann, "week-held-back")
        post(ann, "/w GM I look for a buyer", "Private")
    queue(gm).get_by_placeholder("Reply privately").fill("Try the library.")
    press(queue(gm), "Reply")


def on_wednesday_she_names_her_price(people, gm, ann):
    with visit(ann):
        expect(newest(ann)).to_contain_text("Try the library.")
        press(ann, "Open a side scene")
        ann.get_by_role("dialog").get_by_label("Title").fill("The library")
        with ann.expect_navigation():
            press(ann, "Open the scene")
        story(live(ann))
        box(ann).fill("He sleeps by the east gate.")
        ann.reload()
        story(live(ann))
        expect(ann.locator("#say")).to_contain_text("In The library")
        people.shot(ann, "week-side-scene")
        press(ann, "Send")
        expect(newest(ann)).to_contain_text("east gate")
        press(ann, "Edit or retract this post")
        ann.get_by_label("Your post", exact=True).fill("I know where he sleeps.")
        people.shot(ann, "week-editing")
        press(ann, "Save")
        expect(newest(ann)).to_contain_text("edited I know where he sleeps.")
        post(ann, "/roll 4dF Nerve", "Total")
    to_tab(gm, "The library")
    gm.locator("#say-as summary").click()
    tick(gm.locator("#say"), "Someone else…")
    gm.get_by_label("Find a speaker").fill("fio")
    gm.locator("#say-as .chip", has_text="Fiona").click()
    post(gm, "“At midnight, then.”", "midnight")
    people.shot(gm, "week-gm")


def on_thursday_garrick_suspects_nothing(ben):
    with visit(ben):
        expect(ben.locator("#say-as")).to_contain_text("As Ben")
        expect(newest(ben)).to_contain_text("Away until Thursday")
        expect(tabs(ben).get_by_role("link")).to_have_count(1)
        assert [secret for secret in SECRETS if secret in ben.content()] == []
        speak_as(ben, "Garrick")
        post(ben, "I leave my door unbarred.", "Garrick")


def on_friday_it_all_comes_out(gm):
    press(gm, "Manage…")
    press(gm, "Share with the table")
    expect(gm.locator("#say")).to_contain_text("This scene is over")


def on_saturday_he_reads_how_it_was_done(people, ben):
    with visit(ben):
        with ben.expect_navigation():
            log(ben).get_by_role("link", name="The library").click()
        for words in ("I know where he sleeps.", "rolls 4dF", "At midnight"):
            expect(log(ben)).to_contain_text(words)
        people.shot(ben, "week-shared")
        left = [secret for secret in SECRETS if secret not in ben.content()]
        assert left == ["Fiona", "buyer", "east gate"]


def on_sunday_the_week_reads_as_a_story(people, ben):
    with visit(ben):
        ben.goto(ben.url.partition("?")[0].partition("#")[0] + "history/recap/")
        recap = ben.locator(".recap")
        expect(recap).to_contain_text("Away until Thursday")
        ben.get_by_role("link", name="Leave out table talk").click()
        expect(recap).not_to_contain_text("Away until Thursday")
        for words in ("Nobody looks at it.", "I know where he sleeps.", "unbarred"):
            expect(recap).to_contain_text(words)
        people.shot(ben, "week-recap", full_page=True)


def test_a_week_of_posts_with_a_betrayal_in_it(people):
    links = people.server.run(CAMPAIGN)
    gm, ann, ben = people.seat(links[0], LAPTOP), *map(people.seat, links[1:])
    for player in (ann, ben):
        player.goto("/")
    on_monday_the_court_gathers(gm, ann, ben)
    on_tuesday_a_slip_of_the_thumb_gives_nothing_away(people, gm, ann)
    on_wednesday_she_names_her_price(people, gm, ann)
    on_thursday_garrick_suspects_nothing(ben)
    on_friday_it_all_comes_out(gm)
    on_saturday_he_reads_how_it_was_done(people, ben)
    on_sunday_the_week_reads_as_a_story(people, ben)
