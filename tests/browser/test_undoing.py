"""Revealing under a false name, and restoring a build."""

import re

from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, about, add_npc, log, press, ready_made, settle


def at_both_sizes(people, page, name):
    for label, size in (("phone", PHONE), ("laptop", LAPTOP)):
        page.set_viewport_size(size)
        people.shot(page, f"undoing-{name}-{label}")


def luke_appears_under_the_name_just_typed(people, gm, ann):
    add_npc(gm, "Luke", button="Add to a contest")
    about(gm, "Luke")
    gm.get_by_label("False name").fill("Rinaldo")
    at_both_sizes(people, gm, "reveal")
    press(gm, "Reveal to players")
    expect(log(ann)).to_contain_text("Rinaldo appears")
    assert "Luke" not in ann.content()


def a_slip_in_the_builder_is_restored(people, gm, sheet):
    gm.goto(f"{sheet}build/brawn/")
    gm.get_by_label("Brawn", exact=True).fill("1")
    expect(gm.locator(".save-state")).to_contain_text("Saved")
    settle(gm)
    gm.goto(f"{sheet}versions/")
    press(gm, "Restore…")
    expect(gm.get_by_role("dialog")).to_contain_text("Brawn: 1 → 5")
    at_both_sizes(people, gm, "restore")
    press(gm, "Restore the build")
    gm.get_by_role("link", name="Changes").click()
    label = gm.get_by_role("heading", name="Restored the build of")
    expect(label).to_have_text(re.compile(r"of\s+\d+:\d\d\s[AP]M\s*$"))
    at_both_sizes(people, gm, "changes")


def test_a_gm_reveals_and_restores(people):
    gm = people.gm("Brawn")
    ann = ready_made(people.player("Ann"), "Ox")
    luke_appears_under_the_name_just_typed(people, gm, ann)
    about(gm, "Ox")
    sheet = gm.get_by_role("link", name="Open the sheet").get_attribute("href")
    a_slip_in_the_builder_is_restored(people, gm, sheet)
