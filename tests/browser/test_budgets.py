"""How many taps the table's everyday tasks take, with nothing scrolled.

Pick Five's verdicts and the unplanned NPC are counted in each system's evening.
"""

from playwright.sync_api import expect

from tests.browser.people import (
    LAPTOP,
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
    submit,
    tick,
)

NESTED = """() => {
  const scrolls = (each) =>
    each.scrollHeight > each.clientHeight + 1 && getComputedStyle(each).overflowY === "auto";
  const boxes = [...document.querySelectorAll("main *")].filter(scrolls);
  if (document.documentElement.scrollHeight > innerHeight) boxes.push(document.body);
  return boxes.filter((box) => boxes.some((outer) => outer !== box && outer.contains(box))).length;
}"""


def crowd(people, gm):
    uid = gm.url.split("/")[-2]
    people.server.run(f"from tests.browser.crowd import fill; fill({uid!r})")


def test_a_notamber_table_from_empty_to_crowded(people):
    gm = one_form_leads_to_the_invitation(people)
    ann = a_name_and_a_tap_lead_to_building(people, gm)
    press(gm, "Approve", exact=False)
    an_attempt_with_two_descriptors_is_settled_and_its_roll_called(people, gm, ann)
    more_names_what_is_set(ann)
    crowd(people, gm)
    gm.reload()
    only_the_scene_is_drawn(people, live(gm))
    a_status_is_marked_and_cleared_and_the_notes_read(gm)
    two_face_three_by_keyboard(people, gm)
    someone_hidden_is_revealed_as_they_are_published(gm, ann)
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
    press(ann, "Isaude Marrow", exact=False)
    return submit(ann)


def an_attempt_with_two_descriptors_is_settled_and_its_roll_called(people, gm, ann):
    expect(form(ann).get_by_role("textbox")).to_have_count(1)  # the goal
    with budget(ann, 4):
        tick(form(ann), "Fire ♠ 8", "Roof runner", "Light fingers")
        expect(form(ann)).to_contain_text("= 13")
        press(ann, "Send to the GM")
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
    press(gm, "+ Add")
    gm.get_by_text("Someone out of the scene (26)").click()
    press(gm, "From afar: Guard 30")
    expect(form(gm)).to_contain_text("Guard 30 out of the scene")
    assert gm.evaluate(NESTED) == 0
    press(gm, "Start again")


def a_status_is_marked_and_cleared_and_the_notes_read(gm):
    card = gm.locator(".piece", has_text="Fiona")
    with budget(gm, 2):
        about(gm, "Fiona").get_by_role("button", name="+ ").first.click()
        expect(card.locator(".badge")).to_have_count(1)
    expect(gm.get_by_role("dialog")).to_be_hidden()
    with budget(gm, 2):
        press(about(gm, "Fiona"), "Clear", exact=False)
        expect(card.locator(".badge")).to_have_count(0)

    sheet = gm.context.new_page()
    sheet.goto(card.get_by_label("About").get_attribute("hx-get").removesuffix("tools/"))
    sheet.get_by_label("Notes", exact=True).fill("She has the key.")
    expect(sheet.locator("#notes .save-state")).to_contain_text("Saved")
    settle(sheet)
    sheet.close()
    with budget(gm, 1):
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
    people.shot(gm, "budget-sides")
    in_view(form(gm).locator(".primary"))
    in_view(form(gm).locator(".total strong"))  # the verdict
    assert gm.evaluate(NESTED) == 0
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
    in_view(form(gm).get_by_text("Players will read Dalt as “Someone unseen”"))
    assert "Dalt" not in ann.content()
    press(gm, "Reveal and publish")
    expect(newest(ann)).to_contain_text("Dalt against Garrick")


def the_session_ends(gm, ann):
    press(gm, "End Session 1…")
    press(gm.get_by_role("dialog"), "End Session 1")
    expect(gm.get_by_role("button", name="End Session 2…")).to_be_visible()
