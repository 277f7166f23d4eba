"""From a GM's empty notebook to a handout on a player's phone, and the player's diary."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.people import connected, live, log, press, settle, story, taps, tick, unfold
from tests.pictures import quartered, saved

LETTER = "*Come alone.* The cellar door will be unbarred at midnight.\n\nAsk at "


def new_page(page, title):
    page.get_by_role("link", name="Notebook").first.click()
    page.get_by_label("Title of a new page").fill(title)
    page.keyboard.press("Enter")
    page.wait_for_url("**/edit/")
    page.wait_for_load_state()


def finish(page):
    press(page, "Done")
    page.get_by_role("button", name="Show to…").wait_for()
    page.wait_for_load_state()


def the_gm_prepares(people, gm):
    new_page(gm, "The Drowned Lantern")
    gm.get_by_label("Text", exact=True).fill("An inn by the ford, where every road ends.")
    finish(gm)
    press(gm, "Pin as the premise")
    expect(gm.get_by_text("The premise", exact=True)).to_be_visible()

    new_page(gm, "The letter")
    text = gm.get_by_label("Text", exact=True)
    text.fill(LETTER)
    text.press_sequentially("[[dro")
    gm.get_by_role("option", name="The Drowned Lantern").wait_for()
    people.shot(gm, "notebook-suggestions")
    gm.keyboard.press("Enter")
    gm.get_by_label("GM only", exact=True).fill("A forgery.")
    file = {"name": "seal.png", "mimeType": "image/png", "buffer": saved(quartered(480, 240))}
    gm.get_by_label("Add a picture").set_input_files(file)
    gm.get_by_label("Caption").fill("The seal")
    gm.get_by_label("Tags").fill("clues, town")
    expect(gm.locator(".save-state")).to_contain_text("Saved")
    settle(gm)
    gm.reload()
    expect(text).to_have_value(f"{LETTER}[[The Drowned Lantern]]")
    expect(gm.get_by_label("Caption")).to_have_value("The seal")
    people.shot(gm, "notebook-editor", full_page=True)
    finish(gm)
    people.shot(gm, "notebook-page", full_page=True)


def the_gm_hands_it_over(people, gm, ann):
    gm.get_by_role("link", name="Table", exact=True).click()
    dialog = live(gm).get_by_role("dialog")
    with taps(gm, 6):
        press(gm, "Pages…")
        people.shot(gm, "notebook-over-the-table")
        dialog.get_by_role("link", name="The letter").click()
        press(dialog, "Show to…")
        tick(dialog, "Chosen players", "Ann")
        people.shot(gm, "notebook-show")
        press(dialog, "Show to only Ann and the GM")
    story(ann)
    expect(log(ann).locator(".handout")).to_contain_text("Come alone.")
    people.shot(ann, "notebook-handout")
    people.shot(gm, "notebook-handout-gm")


def ann_reads_over_the_table(people, ann, gm):
    dialog = ann.get_by_role("dialog")
    ann.get_by_label("Message").fill("Half a thought: ")
    with taps(ann, 3):
        log(ann).get_by_role("link", name="Open the page").click()
        expect(dialog.get_by_role("img", name="The seal")).to_be_visible()
        assert "forgery" not in ann.content()
        assert Audit().faults(ann, "#dialog") == []
        people.shot(ann, "notebook-dialog")
        log(gm).get_by_role("link", name="Open the page").click()
        gm.get_by_role("link", name="Edit", exact=True).click()
        gm.get_by_label("Text", exact=True).fill("Bring a rope to [[The Drowned Lantern]].")
        expect(dialog).to_contain_text("Bring a rope")
        dialog.get_by_role("link", name="The Drowned Lantern").click()
        expect(dialog).to_contain_text(re.compile(r"Linked from\s+The letter"))
        press(dialog, "Close")
    ann.get_by_label("Message").press("End")
    ann.keyboard.type("[[let")
    ann.get_by_role("option", name="The letter").wait_for()
    people.shot(ann, "notebook-suggestions-phone")
    ann.get_by_role("option", name="The letter").click()
    expect(ann.get_by_label("Message")).to_have_value("Half a thought: [[The letter]]")
    press(ann, "Send")
    expect(log(ann).get_by_role("link", name="The letter")).to_be_visible()


def the_gm_writes_over_the_table(people, gm, ann):
    dialog, hers = gm.get_by_role("dialog"), ann.get_by_role("dialog")
    text = dialog.get_by_label("Text", exact=True)
    log(ann).get_by_role("link", name="Open the page").click()
    with taps(gm, 20):
        text.fill("Bring a rope to [[The Weir]].")
        dialog.get_by_role("button", name="Place Picture 1 in the text").click()
        expect(hers.locator(".written").get_by_role("img", name="The seal")).to_be_visible()
        assert Audit().faults(gm, "#dialog") == []
        press(dialog, "Done")
        press(dialog, "Start “The Weir”")
        text.fill("A sluice.")
        file = {"name": "weir.png", "mimeType": "image/png", "buffer": saved(quartered())}
        dialog.get_by_label("Add a picture").set_input_files(file)
        dialog.get_by_label("Caption").wait_for()
        press(dialog, "Done")
        dialog.get_by_role("link", name="Notebook").click()
        dialog.get_by_role("searchbox").fill("rope")
        gm.keyboard.press("Enter")
        dialog.locator("#found-pages").get_by_role("link", name="The letter").click()
        press(dialog, "Delete")
        expect(hers).to_contain_text("has been deleted, or is not for you")
        expect(hers).not_to_contain_text("rope")
        dialog.get_by_role("link", name="Deleted pages").click()
        press(dialog, "Restore")
        expect(hers).to_contain_text("Bring a rope")
        dialog.get_by_role("link", name="The Weir").click()
        expect(dialog).to_contain_text("A sluice.")
        press(dialog, "Close")
    expect(gm.locator("#rescued")).to_have_count(0)
    press(hers, "Close")


def ann_keeps_a_diary(people, ann, gm):
    ann.locator("[data-to-tab=sheet]").click()
    diary = ann.get_by_label("Your diary")
    diary.fill("I don’t trust that seal.")
    ann.get_by_role("link", name="Read it as a page").wait_for()
    people.shot(ann, "notebook-diary")
    diary.fill("Oops")
    diary.blur()
    settle(ann)
    ann.get_by_role("link", name="Read it as a page").click()
    ann.get_by_role("dialog").get_by_role("link", name="Edit").click()
    people.shot(ann, "notebook-editor-phone")
    finish(ann)
    ann.get_by_role("link", name="Earlier versions").click()
    ann.get_by_role("link", name="24 characters").click()
    people.shot(ann, "notebook-versions")
    press(ann, "Bring this back")
    expect(ann.locator("#open-page .written")).to_have_text("I don’t trust that seal.")
    press(ann, "Delete")
    ann.get_by_role("link", name="Deleted pages").wait_for()
    people.shot(ann, "notebook-list")
    ann.get_by_role("link", name="Deleted pages").click()
    press(ann, "Restore")
    expect(ann.locator("#open-page .written")).to_have_text("I don’t trust that seal.")
    gm.get_by_role("link", name="Notebook").click()
    expect(gm.get_by_role("link", name="Ann’s diary")).to_be_visible()
    people.shot(gm, "notebook-list-gm")


def her_page_is_deleted_as_she_writes(people, ann):
    other = ann.context.new_page()
    other.on("dialog", lambda question: question.accept())
    editor = ann.get_by_role("dialog").get_by_role("link", name="Edit").get_attribute("href")
    other.goto(editor.removesuffix("edit/"))
    ann.goto(editor)
    text = connected(ann).locator("#page-editor [name=text]")
    ann.route("**/edit/", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    text.fill("Nor the wax.")
    press(other, "Delete")
    expect(ann.locator("main")).to_have_text(re.compile(r"^That page has been deleted[^.]*\.$"))
    expect(ann.get_by_label("What you typed")).to_have_value("Nor the wax.")
    people.shot(ann, "notebook-deleted-under-her")
    ann.unroute("**/edit/")
    other.get_by_role("link", name="Deleted pages").click()
    unfold(other, "Unsent text")  # every tab has it, here over the button
    press(other, "Restore")
    expect(text).to_have_value("Nor the wax.")
    expect(other.locator("#open-page .written")).to_have_text("Nor the wax.")
    expect(ann.locator("#rescued")).to_have_count(0)
    other.close()


def the_gm_imports_and_searches(people, gm):
    gm.goto(re.sub(r"(/c/\w+/).*", r"\1notebook/", gm.url))
    gm.get_by_role("link", name="Import pages").click()
    gm.wait_for_load_state()
    texts = {
        "Cellars.md": "---\ntags: [places]\n---\nUnder [[The Drowned Lantern]].",
        "Blank.md": " ",
    }
    files = [
        {"name": n, "mimeType": "text/markdown", "buffer": t.encode()} for n, t in texts.items()
    ]
    for said in ("1 page imported.", "1 was in the notebook already."):
        gm.get_by_label("Files").set_input_files(files)
        press(gm, "Upload")
        expect(gm.locator("#imported")).to_contain_text(said)
    expect(gm.locator("#imported")).to_contain_text("Blank.md was not imported. It is empty.")
    people.shot(gm, "notebook-import")
    gm.get_by_role("link", name="Open the notebook").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download as Markdown").click()
    assert "Cellars.md" in ZipFile(download.value.path()).namelist()
    gm.get_by_role("searchbox").fill("CELLAR")
    gm.keyboard.press("Enter")
    expect(gm.locator("#found-pages b").first).to_have_text("Cellars")
    people.shot(gm, "notebook-search")


def test_from_preparation_to_a_players_phone(people):
    gm = people.gm("NotAmber")
    the_gm_prepares(people, gm)
    ann = people.open(people.invitation)
    expect(ann.get_by_text("An inn by the ford")).to_be_visible()
    people.shot(ann, "notebook-invitation")
    ann.get_by_label("Your name").fill("Ann")
    press(ann, "Join")
    the_gm_hands_it_over(people, gm, live(ann))
    ann_reads_over_the_table(people, ann, gm)
    the_gm_writes_over_the_table(people, gm, ann)
    ann_keeps_a_diary(people, ann, gm)
    her_page_is_deleted_as_she_writes(people, ann)
    the_gm_imports_and_searches(people, gm)
