"""The log that reads downwards, and the box at its foot."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, live, log, newest, press, settle, tick, unfold
from tests.browser.test_pitfalls import say, seated

SEND = """async ([from, to]) => {
  for (let number = from; number < to; number++) {
    const body = new URLSearchParams({ message: `Line ${number}.`, audience: "table" });
    await fetch("say/", { method: "POST", headers: identity.headers(), body });
  }
}"""
LONG_LOG = """
import json
from resolution.posts import services
from rpgtools.campaigns.acts import acting_as
from tests.factories import CampaignFactory, gm_of

gm = gm_of(CampaignFactory())
with acting_as(gm) as act:
    uids = [services.say(act, f"Line {number}.").uid for number in range(240)]
print(json.dumps([gm.link_path, uids[100]]))
"""


def box(page):
    return page.get_by_label("Message", exact=True)


def line(page, number):
    return log(page).get_by_text(f"Line {number}.", exact=True)


def test_the_log_follows_only_a_reader_who_is_at_its_end(people):
    gm, ann = seated(people, PHONE)
    gm.evaluate(SEND, [0, 20])
    expect(line(ann, 19)).to_be_attached()
    press(ann, "Story")
    expect(line(ann, 0)).to_be_in_viewport()  # the first that she has not read
    press(ann, "New below", exact=False)
    expect(line(ann, 19)).to_be_in_viewport()
    ann.set_viewport_size({"width": 390, "height": 450})  # the keyboard opens
    box(ann).fill("One\ntwo\nthree")
    expect(line(ann, 19)).to_be_in_viewport(ratio=1)
    expect(ann.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)

    expect(ann.locator(".fresh")).to_have_count(0)
    line(ann, 5).scroll_into_view_if_needed()
    place = line(ann, 5).bounding_box()["y"]
    press(ann, "Act")
    gm.evaluate(SEND, [20, 22])
    expect(line(ann, 21)).to_be_attached()
    expect(ann.locator(".fresh")).to_have_count(0)
    press(ann, "Story")
    settle(ann)
    assert line(ann, 5).bounding_box()["y"] == pytest.approx(place, abs=2)
    press(ann, "↓ New below")
    expect(line(ann, 21)).to_be_in_viewport()
    expect(ann.locator("#below")).to_be_hidden()


def test_earlier_entries_come_in_place_and_the_log_stays_bounded(people):
    link, middle = people.server.run(LONG_LOG)
    gm = people.seat(link, LAPTOP)
    expect(line(gm, 239)).to_be_in_viewport()
    for first in range(215, 0, -25):
        gm.locator("#scroll").evaluate("scroll => scroll.scrollTop = 0")
        place = line(gm, first).bounding_box()["y"]
        press(gm, "Earlier")
        expect(line(gm, max(first - 25, 0))).to_be_attached()
        assert line(gm, first).bounding_box()["y"] == pytest.approx(place, abs=2)
    expect(log(gm).locator("> *")).to_have_count(200)
    expect(gm.locator("#earlier")).to_be_hidden()
    say(gm, "Back to now")
    expect(log(gm).get_by_text("Back to now")).to_be_in_viewport()

    gm.goto(f"{gm.url}?at={middle}")
    expect(line(live(gm), 100)).to_be_in_viewport()
    press(gm, "Later")
    expect(newest(gm)).to_contain_text("Line 149.")
    expect(line(gm, 124)).to_be_in_viewport()


def test_enter_sends_on_a_laptop_and_a_post_is_edited_in_place(people):
    gm, ann = seated(people, PHONE)
    low = box(gm).bounding_box()["height"]
    for key in ("A", "Shift+Enter", "B", "Shift+Enter", "C"):
        box(gm).press(key)
    assert box(gm).bounding_box()["height"] > low + 20
    box(gm).press("Enter")
    expect(newest(gm).locator("br")).to_have_count(2)

    press(ann, "Story")
    box(ann).press_sequentially("One\nTwo")
    expect(box(ann)).to_have_value("One\nTwo")
    say(ann, "A long day.\n\n" * 30 + "The end")
    expect(newest(gm)).to_contain_text("The end")
    assert newest(gm).bounding_box()["height"] < 400
    unfold(newest(gm), "The whole post")
    assert newest(gm).bounding_box()["height"] > 800
    press(ann, "Edit or retract this post")
    ann.get_by_label("Your post", exact=True).fill("A *short* day.")
    press(ann, "Save")
    expect(newest(gm)).to_contain_text("edited A short day.")
    press(ann, "Edit or retract this post")
    press(ann, "Retract")
    expect(newest(gm)).to_contain_text("Retracted.")
    expect(log(gm)).not_to_contain_text("day")


def test_the_audience_and_speaker_outlast_the_page_and_a_command_shows_its_own(people):
    gm, ann = seated(people)
    form = ann.locator("#say")
    box(ann).press_sequentially("/w GM psst")
    expect(form).to_contain_text("Seen by the GM only")
    box(ann).press("Enter")
    expect(gm.locator("#queue")).to_contain_text("psst")
    expect(form).to_contain_text("Seen by the whole table")

    ann.locator("#say-as summary").click()
    tick(form, "Ann table talk")
    unfold(form, "Seen by")
    tick(form, "The GM only")
    for draft in ("", "Half\na thought"):
        box(ann).fill(draft)
        ann.reload()
        expect(form.locator("summary")).to_have_text(["As Ann", "Seen by the GM only"])
        expect(box(ann)).to_have_value(draft)
