"""Rereading a campaign: searching, downloading and checking the dice."""

import csv

from playwright.sync_api import expect

PLAY = """
import json
from resolution.posts.services import say
from rpgtools.campaigns.acts import acting_as
from tests.factories import BrawnPCFactory
from tests.table import Table

table = Table("brawn", "The Long Haul", open_sheets=True)
ox = BrawnPCFactory(seat=table.ann, name="Ox")
table.scene("The gate")
table.contest(table.ann, [ox], title="Forcing the café door")
with acting_as(table.ann) as act:
    for number in range(1010):
        say(act, f"Chatter {number}")
print(json.dumps([table.gm.link_path, table.ann.link_path]))
"""


def section(page, name):
    page.get_by_role("navigation", name="History").get_by_role("link", name=name).click()


def test_rereading_a_campaign(people):
    gm_link, ann_link = people.server.run(PLAY)
    ann = people.seat(ann_link, timezone_id="Asia/Tokyo")
    ann.get_by_role("button", name="Menu").click()
    ann.get_by_role("link", name="History").click()
    expect(ann.locator(".entry").first).to_contain_text("Chatter 1009")
    ann.get_by_role("link", name="Oldest").click()
    expect(ann.locator(".entry").last).to_contain_text("Ann joins the table")

    # More than one batch, so that a download cut short would show.
    with ann.expect_download() as started:
        ann.get_by_role("link", name="Download all as CSV").click()
    assert started.value.suggested_filename == "The Long Haul history.csv"
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert "Time (Asia/Tokyo)" in rows[0]
    assert [row["Text"] for row in rows[-1010:]] == [f"Chatter {n}" for n in range(1010)]

    ann.get_by_role("searchbox").fill("CAFE")
    ann.get_by_text("Filters", exact=True).click()
    ann.get_by_label("Character").select_option(label="Ox")
    ann.get_by_role("button", name="Apply filters").click()
    expect(ann.get_by_role("link", name="Drop the filter Character: Ox")).to_be_visible()
    expect(ann.locator(".entry")).to_have_count(1)
    assert ann.evaluate("document.documentElement.scrollWidth <= innerWidth")
    ann.locator(".entry .when").click()
    expect(ann.locator("#throws")).to_contain_text("Not yet checkable")

    gm = people.seat(gm_link)
    gm.goto(ann.url)
    section(gm, "Statistics")
    gm.locator("summary", has_text="sided dice").click()  # folded while there are few rolls
    assert gm.get_by_role("img", name="6-sided dice").bounding_box()["width"] > 300  # of 390
    section(gm, "Dice")
    gm.get_by_role("button", name="Disclose now").click()
    expect(gm.locator("#findings")).to_contain_text("Every roll that can be checked holds")
    ann.reload()
    expect(ann.locator("#throws")).to_contain_text("Holds")
