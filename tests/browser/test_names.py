"""Names in any script: pasted, found, told apart and drawn in their order."""

from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, choose, form, live, newest, press, taps, tick

COURT = """The court
• سلمى – WAR WAR WAR END Pattern
• طارق – WAR WAR END END Pattern
• Garrick: Warfare, Advanced Pattern, Psyche ×2 and Border Riders.
Søren (elder): PSY PSY PSY PSY Magic
D’Arcy: mortal
"""
# Where each of these words is drawn within the element.
PLACES = """(element, words) => words.map((word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const text = walker.currentNode, start = text.data.indexOf(word), range = new Range();
  range.setStart(text, start);
  range.setEnd(text, start + word.length);
  return range.getBoundingClientRect().left;
})"""


def test_a_court_of_many_scripts(people):
    gm = people.gm("Pick Five")
    the_paste_is_read_back_as_it_is_typed(people, gm)
    a_name_is_found_without_its_accents(gm)
    right_to_left_names_keep_their_places(people, gm)
    one_tap_leaves_scale_out(people, gm)


def at_both_sizes(people, page, name):
    for size, device in ((PHONE, "phone"), (LAPTOP, "laptop")):
        page.set_viewport_size(size)
        people.shot(page, f"{name}-{device}", full_page=True)


def the_paste_is_read_back_as_it_is_typed(people, gm):
    gm.get_by_role("link", name="Paste NPCs").click()
    box, understood = gm.get_by_label("NPCs, one a line"), gm.locator("#understood")
    box.fill(COURT + "Eric: WAR, WAR, END, END, Patern")
    expect(understood).to_contain_text("5 NPCs, and 1 line to put right")
    expect(understood).to_contain_text("Did you mean Pattern?")
    expect(box).to_be_focused()
    at_both_sizes(people, gm, "paste")
    box.fill(COURT + "Sentry: mortal\n" * 8)
    expect(understood).to_contain_text("13 NPCs.")
    gm.get_by_label("Put them in the scene now").check()
    press(gm, "Add NPCs")
    live(gm)


def a_name_is_found_without_its_accents(gm):
    chips = gm.locator(".piece:visible")
    for typed, found in [
        ("d'arcy", "D’Arcy"),
        ("soren", "Søren"),
        ("سَلمي", "سلمى"),
        ("sentry 7", "Sentry (7)"),
    ]:
        gm.get_by_label("Find a character").fill(typed)
        expect(chips).to_have_count(1)
        expect(chips).to_contain_text(found)
    gm.get_by_label("Find a character").fill("")


def in_order(element, *words):
    lefts = element.evaluate(PLACES, list(words))
    return lefts == sorted(lefts)


def right_to_left_names_keep_their_places(people, gm):
    choose(gm, "سلمى", "طارق", "Garrick")
    press(gm, "Each for themselves")
    tick(form(gm).get_by_role("group", name="On what ground"), "Warfare")
    press(form(gm), "Publish")
    ranking = newest(gm).locator(".lines")
    expect(ranking).to_contain_text("3. Garrick")
    people.shot(gm, "ranking")
    assert in_order(newest(gm).locator("h3"), "سلمى", "طارق")
    assert in_order(ranking, "1.", "سلمى")
    assert in_order(ranking, "3.", "Garrick")
    assert len(set(ranking.evaluate(PLACES, ["1.", "2.", "3."]))) == 1


def one_tap_leaves_scale_out(people, gm):
    press(gm, "Rerun on Warfare")
    expect(form(gm)).to_contain_text("each for themselves")
    choose(gm, "Søren")
    expect(form(gm)).to_contain_text("Scale reverses the author’s method")
    expect(gm.locator("#contest-bar")).to_contain_text("scale changes the result")
    gm.locator("#contest-verdict").scroll_into_view_if_needed()
    people.shot(gm, "scale")
    with taps(gm, 1):
        tick(form(gm), "Leave scale out of this contest")
        expect(form(gm)).to_contain_text("Scale is left out.")
