"""How many taps the table's everyday tasks take, with nothing scrolled.

Pick Five's verdicts and the unplanned NPC are counted in each system's evening.
"""

from playwright.sync_api import expect

from resolution.notamber.prompts import PROMPTS
from tests.browser.people import (
    LAPTOP,
    PHONE,
    about,
    budget,
    cards,
    chip,
    choose,
    form,
    in_view,
    live,
    more,
    newest,
    press,
    queue,
    settle,
    story,
    submit,
    taps,
    tick,
    unfold,
)

SMALL_PHONE = {"width": 360, "height": 740}
SCROLLING = """() => {
  const scrolls = (each) =>
    each.scrollHeight > each.clientHeight + 1 && getComputedStyle(each).overflowY === "auto";
  const boxes = [...document.querySelectorAll("main *")].filter(scrolls);
  if (document.documentElement.scrollHeight > innerHeight) boxes.push(document.body);
  return boxes
    .filter((box) => box.id !== "scroll" && box.checkVisibility())
    .map((box) => box.id || box.classList[box.classList.length - 1] || "page");
}"""
CUT = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((e) => e.innerText)"


def scrolling(page):
    """Whatever scrolls, besides the story."""
    return page.evaluate(SCROLLING)


def crowd(people, gm):
    uid = gm.url.split("/")[-2]
    people.server.run(f"from tests.browser.crowd import fill; fill({uid!r})")


def test_a_notamber_table_from_empty_to_crowded(people):
    gm = one_form_leads_to_the_invitation(people)
    ann = a_name_and_a_tap_lead_to_building(people, gm)
    what_needs_the_gm_is_put_aside_and_taken_up(gm)
    an_attempt_with_two_descriptors_is_settled_and_its_roll_called(people, gm, ann)
    a_minor_twist_has_prompts_and_fits(people, gm, ann)
    a_move_says_that_it_no_longer_fits(people, gm, ann)
    more_names_what_is_set(ann)
    crowd(people, gm)
    gm.reload()
    only_the_scene_is_drawn(people, live(gm))
    a_first_tap_hides_no_card(people, gm)
    a_status_is_marked_and_cleared_and_the_notes_read(gm)
    two_face_three_by_keyboard(people, gm)
    someone_hidden_is_revealed_as_they_are_published(gm, ann)
    fourteen_foes_fit_a_small_phone_and_a_laptop_has_one_column(people, ann)
    a_gm_on_a_phone_has_the_sentence_and_what_waits_in_view(people, gm, ann)
    the_session_ends(gm, ann)


def one_form_leads_to_the_invitation(people):
    gm = people.open("/", LAPTOP)
    fields = gm.get_by_label("Campaign name"), gm.get_by_label("Your name")
    create = gm.get_by_role("button", name="Create campaign")
    for each in (*fields, create):
        in_view(each)
    for each in fields:
        each.fill("Gail")
    gm.get_by_role("radio", name="NotAmber", exact=True).check()
    create.click()
    in_view(live(gm).get_by_label("Invite link"))
    return gm


def a_name_and_a_tap_lead_to_building(people, gm):
    ann = people.open(gm.get_by_label("Invite link").input_value())
    ann.get_by_label("Your name").fill("Ann")
    in_view(ann.get_by_role("button", name="Join"))
    press(ann, "Join")
    in_view(live(ann).get_by_role("button", name="Start building"))
    expect(gm.get_by_label("Invite link")).to_be_hidden()
    gm.get_by_text("Invite your players").click()  # for a latecomer, and then it stays
    press(ann, "Isaude Marrow", exact=False)
    expect(cards(gm)).to_contain_text("Isaude Marrow")
    expect(gm.get_by_label("Invite link")).to_be_visible()
    gm.get_by_text("Invite your players").click()
    return submit(ann)


def what_needs_the_gm_is_put_aside_and_taken_up(gm):
    approve = queue(gm).get_by_role("button", name="Approve")
    expect(approve).to_be_visible()
    queue(gm).get_by_text("Needs you").press("Enter")
    expect(approve).to_be_hidden()
    queue(gm).get_by_text("Needs you").press("Enter")
    approve.click()
    expect(queue(gm)).to_be_hidden()


def an_attempt_with_two_descriptors_is_settled_and_its_roll_called(people, gm, ann):
    expect(form(ann).get_by_role("textbox")).to_have_count(1)  # the goal
    with budget(ann, 4):
        tick(form(ann), "Fire ♠ 8", "Roof runner", "Light fingers")
        expect(form(ann)).to_contain_text("= 13")
        press(ann, "Send to the GM")
    expect(ann.get_by_role("button", name="Sent, and waiting")).to_be_disabled()
    with budget(gm, 3):
        press(queue(gm), "Settle")
        tick(queue(gm), "Call the twist roll on a success")
        settle(gm)
        press(queue(gm), "Publish")
    in_view(ann.get_by_role("button", name="Roll the twist"))
    people.server.dice([2, 2])
    press(ann, "Roll the twist")
    expect(ann.locator(".last-result")).to_contain_text("as expected")
    expect(ann.get_by_role("button", name="Roll the twist")).to_have_count(0)
    in_view(ann.locator(".last-result header"))
    assert ann.evaluate("document.documentElement.scrollHeight <= innerHeight")
    people.shot(ann, "budget-result")


def a_minor_twist_has_prompts_and_fits(people, gm, ann):
    expect(form(ann).locator(".choices :checked")).to_have_count(0)
    press(ann, "Same again")
    press(queue(gm), "Settle")
    tick(queue(gm), "Call the twist roll on a success")
    settle(gm)
    press(queue(gm), "Publish")
    people.server.dice([1, 2])
    press(ann, "Roll the twist")
    expect(queue(gm)).to_contain_text("Minor complication for Isaude Marrow")
    assert queue(gm).bounding_box()["height"] < 70  # one row, until the GM turns to it
    unfold(queue(gm), "Tell it")
    asked = queue(gm).get_by_role("listitem").all_inner_texts()
    assert len(asked) == 3
    assert set(asked) < set(PROMPTS[-1])
    people.shot(gm, "budget-twist")
    assert scrolling(gm) == []
    press(queue(gm), "Told aloud")


def a_move_says_that_it_no_longer_fits(people, gm, ann):
    sheet = gm.context.new_page()
    tools = cards(gm).get_by_label("About Isaude Marrow").get_attribute("hx-get")
    sheet.goto(tools.replace("tools/", "build/descriptors/"))
    sheet.locator("[value='Roof runner']").fill("Cat burglar")
    press(sheet, "Next: ", exact=False)
    sheet.wait_for_url(lambda url: "descriptors" not in url)
    sheet.close()
    expect(form(ann).locator(".unfit")).to_contain_text("Over the roofs No longer fits")
    chip(form(ann), "Over the roofs").click()
    in_view(form(ann).get_by_text("“Roof runner” is not on the sheet now."))
    people.shot(ann, "budget-unfit")
    tick(form(ann), "Cat burglar")
    expect(form(ann)).not_to_contain_text("is not on the sheet now")


def more_names_what_is_set(ann):
    more(ann)
    tick(form(ann), "The GM only", "Blind: only the GM sees the result")
    summary = form(ann).locator(".more > summary")
    summary.click()
    expect(summary).to_have_text("More: private, blind")


def only_the_scene_is_drawn(people, gm):
    expect(gm.locator("#party .piece")).to_have_count(8)
    expect(gm.locator("#party")).to_contain_text("Fire ♠8, Air ♦5, Water ♥4, Earth ♣3")
    expect(gm.locator("#on-stage .piece")).to_have_count(14)
    for column in ("#party", "#on-stage"):
        in_view(gm.locator(f"{column} .piece").last)
    assert gm.locator(".piece .facts").evaluate_all(CUT) == []
    press(gm, "+ Add")
    gm.get_by_text("Someone out of the scene (26)").click()
    press(gm, "From afar: Guard 30")
    expect(form(gm)).to_contain_text("Guard 30 out of the scene")
    assert scrolling(gm) in ([], ["stage"])
    press(gm, "Start again")


def a_first_tap_hides_no_card(people, gm):
    with budget(gm, 2):
        choose(gm, "Isaura")
        expect(gm.locator("#unfold")).to_be_visible()
        people.shot(gm, "budget-folded")
        in_view(gm.locator("#party .piece").last)
        choose(gm, "Old Wen")
    in_view(form(gm).get_by_role("button", name="Start again"))
    choose(gm, "Old Wen")
    press(gm, "go on without", exact=False)
    tick(form(gm), "It just succeeds")
    press(gm, "Start again")


def fourteen_foes_fit_a_small_phone_and_a_laptop_has_one_column(people, ann):
    ann.set_viewport_size(SMALL_PHONE)
    expect(ann.locator("#on-stage .piece")).to_have_count(14)
    with budget(ann, 1):
        choose(ann, "The steward")
    settle(ann)
    people.shot(ann, "budget-fourteen")
    assert scrolling(ann) == []
    story(ann)
    assert ann.locator("#say summary, #say summary > span").evaluate_all(CUT) == []
    in_view(ann.locator("#say-as").get_by_text("Isaude Marrow").first)
    press(ann, "Act")
    ann.set_viewport_size(LAPTOP)
    assert scrolling(ann) == ["act-column"]
    in_view(form(ann).locator(".primary"))
    ann.set_viewport_size(PHONE)


def a_status_is_marked_and_cleared_and_the_notes_read(gm):
    card = gm.locator(".piece", has_text="Fiona")
    with budget(gm, 2):
        about(gm, "Fiona").get_by_role("button", name="+ ").first.click()
        expect(card.locator(".mark")).to_have_count(1)
    expect(gm.get_by_role("dialog")).to_be_hidden()
    with budget(gm, 2):
        press(about(gm, "Fiona"), "Clear", exact=False)
        expect(card.locator(".mark")).to_have_count(0)

    dialog = about(gm, "Fiona")
    dialog.get_by_label("GM’s notes").fill("She has the key.")
    expect(dialog.locator(".gm-notes .save-state")).to_contain_text("Saved")
    gm.reload()
    with budget(live(gm), 1):
        in_view(about(gm, "Fiona").get_by_text("She has the key."))
    gm.keyboard.press("Escape")


def two_face_three_by_keyboard(people, gm):
    gm.evaluate("window.taps = 0")
    chip(cards(gm), "Isaude Marrow").focus()
    for key in ["Space", "ArrowDown", "Space", "ArrowRight", *["Space", "ArrowDown"] * 3]:
        gm.keyboard.press(key)
    expect(cards(gm).locator("#party [data-team='1']")).to_have_count(2)
    expect(cards(gm).locator("#on-stage [data-team='2']")).to_have_count(3)
    settle(gm)
    expect(form(gm)).to_contain_text("Tap what applies to each side.")
    assert cards(gm).locator(":checked ~ .name").evaluate_all(CUT) == []
    for team in form(gm).locator(".allies").all():
        team.get_by_role("checkbox", name="Fire ♠ 8").press("Space")
    expect(form(gm)).to_contain_text("8 against 8")
    settle(gm)
    people.shot(gm, "budget-sides")
    in_view(form(gm).locator(".primary"))
    in_view(form(gm).locator(".verdict"))
    assert scrolling(gm) == ["stage"]
    gm.keyboard.press("Control+Enter")
    expect(newest(gm)).to_contain_text("Isaude Marrow and Isaura against")
    settle(gm)
    gm.keyboard.press("Escape")
    expect(cards(gm).locator(":checked")).to_have_count(0)
    gm.keyboard.press("Alt+n")
    expect(gm.get_by_role("dialog", name="Add to the scene")).to_be_visible()
    gm.keyboard.press("Escape")
    assert gm.evaluate("window.taps") == 0


def someone_hidden_is_revealed_as_they_are_published(gm, ann):
    choose(gm, "Garrick", "Dalt")
    expect(form(gm).get_by_role("heading")).to_have_text("Garrick against Dalt")
    press(gm, "Switch sides: Garrick")
    expect(form(gm).get_by_role("heading")).to_have_text("Dalt against Garrick")
    for name in ("Garrick", "Dalt"):
        tick(form(gm).get_by_role("group", name=name), "Water", exact=False)
    settle(gm)
    in_view(form(gm).get_by_text("Players will read Dalt as “Someone unseen”"))
    assert "Dalt" not in ann.content()
    press(gm, "Reveal and publish")
    expect(newest(ann)).to_contain_text("Dalt against Garrick")


def a_gm_on_a_phone_has_the_sentence_and_what_waits_in_view(people, gm, ann):
    gm.set_viewport_size(PHONE)
    choose(gm, "Garrick", "Fiona")
    press(ann, "Send to the GM")
    expect(queue(gm)).to_contain_text("Isaude Marrow against The steward")
    people.shot(gm, "budget-gm-phone")
    for each in (form(gm).get_by_role("heading"), form(gm).locator(".primary")):
        in_view(each)
    assert "page" not in scrolling(gm)
    expect(queue(gm).get_by_text("Needs you")).to_be_in_viewport(ratio=0.9)
    with taps(gm, 2):
        queue(gm).get_by_text("Needs you").click()
        expect(form(gm)).to_be_hidden()
        press(queue(gm), "Settle")
    expect(queue(gm).get_by_role("button", name="Publish")).to_be_in_viewport(ratio=0.99)


def the_session_ends(gm, ann):
    gm.get_by_role("button", name="Menu").press("Enter")
    gm.get_by_role("button", name="End Session 1…").press("Enter")
    press(gm.get_by_role("dialog"), "End Session 1")
    expect(gm.locator("#end-session")).to_have_text("End Session 2…")
    expect(gm.get_by_role("button", name="Menu")).to_be_focused()
