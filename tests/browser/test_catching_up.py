"""Coming back after a week."""

import re

from playwright.sync_api import expect

from tests.browser.people import (
    form,
    in_view,
    live,
    log,
    menu,
    press,
    queue,
    ready_made,
    settle,
    tick,
)

POSTING = """
from resolution.posts import services
from rpgtools.campaigns import side_scenes, visible_scenes
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.models import Seat
gm, ann = Seat.objects.filter(campaign__uid="{campaign}").order_by("pk")
with acting_as(gm) as act:
    side_scenes.open_scene(act, "The cellar", [ann])
    for number in range(60):
        services.say(act, f"Letter {{number}}.")
"""
HIDING = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HEARING = "() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++; }"


def say(page, *posts):
    for text in posts:
        page.get_by_label("Message").fill(text)
        press(page, "Send")
        expect(log(page)).to_contain_text(text.split("\n")[0])


def tab(page, name):
    return page.get_by_role("button", name=name, exact=True)


def counted(page, control, count):
    expect(control.locator(".unread")).to_have_text([count] if count else [])


def one_tap_leads_far_back_into_a_side_scene(people, gm, ann):
    ann.goto("/")
    people.server.run(POSTING.format(campaign=gm.url.split("/")[4]))
    gm.reload()
    say(live(gm), "At the table.")
    ann.reload()
    people.shot(ann, "home-unread")
    ann.get_by_text("62 new").click()
    expect(live(ann).get_by_text("New since")).to_be_in_viewport()
    expect(log(ann).get_by_text("Letter 0.")).to_be_in_viewport()
    counted(ann, ann.locator("#tab-table"), "1")
    expect(ann).to_have_title(re.compile(r"^\(5\d\) Table"))  # less what is in view
    people.shot(ann, "new-since")


def reading_is_marked_once_and_on_leaving(ann, marks):
    for last in ("Letter 48.", "Letter 59."):
        press(ann, "Later")
        log(ann).get_by_text(last).scroll_into_view_if_needed()
    expect(ann).to_have_title(re.compile(r"^\(1\) Table"))
    assert len(marks) == 1
    ann.get_by_role("link", name="rpgtools home").click()
    ann.get_by_text("1 new", exact=True).click()
    expect(log(live(ann)).get_by_text("At the table.")).to_be_in_viewport()
    expect(ann).to_have_title(re.compile("^Table"))


def the_story_tab_counts_while_she_acts(people, gm, ann):
    press(ann, "Act")
    long_posts = [f"Chapter {number}." + "\n\nAnd on." * 7 for number in range(4)]
    say(gm, *long_posts)
    counted(ann, tab(ann, "Story"), "4")
    expect(gm).to_have_title(re.compile("^Table"))
    people.shot(ann, "story-tab-count")
    a_passing_roll_adds_nothing_and_leaves_the_menu_clear(gm, ann)
    press(ann, "Story")
    expect(ann.get_by_text("New since")).to_be_in_viewport()
    expect(log(ann).get_by_text("Chapter 0.")).to_be_in_viewport()
    ann.locator("#scroll").evaluate("box => box.scrollTo(0, box.scrollHeight)")
    counted(ann, tab(ann, "Story"), "")


def a_passing_roll_adds_nothing_and_leaves_the_menu_clear(gm, ann):
    gm.get_by_label("Message").fill("/roll 2d6")
    press(gm, "Send")
    expect(log(ann)).to_contain_text("2d6")
    counted(ann, tab(ann, "Story"), "4")
    in_view(tab(ann, "Menu"))


def a_hidden_tab_polls_for_its_title_and_chime(gm, ann):
    ann.evaluate(HEARING)
    press(ann, "Menu")
    with ann.expect_response("**/unread/*"):
        press(ann, "Chime")
    ann.wait_for_function("() => buzzes === 1")  # to try it
    ann.evaluate(HIDING, True)
    say(gm, "Are you there?")
    gm.locator("#cast").get_by_label("Samira the Moth", exact=True).click()
    tick(form(gm), "Awareness 2", "Standard 2")
    press(gm, "Ask 1 player")
    expect(queue(gm)).to_contain_text("Waiting for Samira")
    ann.clock.fast_forward(61_000)
    expect(ann).to_have_title(re.compile(r"^\(1\) Waiting for you · Table"))
    assert ann.evaluate("buzzes") == 2
    ann.evaluate(HIDING, False)
    expect(log(ann).get_by_text("Are you there?")).to_be_in_viewport()
    expect(ann).to_have_title(re.compile("^Table"))


def a_summary_greets_her(people, gm, ann):
    press(gm, "New scene…")
    gm.get_by_label("Name of the next scene").fill("The roof")
    gm.keyboard.press("Enter")
    expect(log(gm)).to_contain_text("The roof")
    menu(gm, "End Session 1…")
    press(gm.get_by_role("dialog"), "End Session 1")
    press(queue(gm), "Write “Previously…”")
    summary = gm.get_by_role("dialog").get_by_label("The story so far")
    expect(summary).to_have_value("**The roof**")
    summary.fill("**The roof**\n\nSamira fled with the letter.")
    people.shot(gm, "previously-form")
    press(gm, "Post it")
    expect(log(ann)).to_contain_text("Samira fled")
    ann.goto("/")
    expect(ann.get_by_role("link", name="Something waits for you at the table")).to_be_visible()
    people.shot(ann, "home-waiting")
    ann.get_by_role("link", name="The Test").first.click()
    greeting = live(ann).get_by_role("region", name="Previously")
    expect(greeting).to_contain_text("Samira fled with the letter.")
    expect(greeting).to_be_in_viewport()
    people.shot(ann, "previously-greeting")
    press(ann, "On with the story")
    expect(greeting).to_have_count(0)
    settle(ann)
    ann.reload()
    expect(live(ann).locator("#greeting")).to_have_count(0)


def test_catching_up(people):
    gm, ann, marks = people.gm("Arabian Knights"), people.player("Ann"), []
    ready_made(ann, "Samira the Moth")
    ann.clock.install()
    ann.on("request", lambda r: r.method == "POST" and "/unread/" in r.url and marks.append(r))
    one_tap_leads_far_back_into_a_side_scene(people, gm, ann)
    reading_is_marked_once_and_on_leaving(ann, marks)
    the_story_tab_counts_while_she_acts(people, gm, ann)
    a_hidden_tab_polls_for_its_title_and_chime(gm, ann)
    a_summary_greets_her(people, gm, ann)
