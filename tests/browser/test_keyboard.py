"""From the home page to a logged contest, with no pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, cards, chip, live, log, settle

IN_SIGHT = """(control) => {
  const { left, top, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def tab_to(control):
    """Tab until it has focus, where no sticky bar may cover it."""
    control.wait_for()
    settle(control.page)
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            assert control.evaluate(IN_SIGHT)
            return control.page.keyboard
        control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}")


def choose(radio):
    """Tab stops at one radio button of a group, and arrows move within it."""
    group = radio.page.locator(f"[name='{radio.get_attribute('name')}']")
    keyboard = tab_to(group.first)
    keyboard.press("Space")
    for _ in range(group.count()):
        if not radio.is_checked():
            keyboard.press("ArrowDown")
    expect(radio).to_be_checked()


def enter_on(scope, name):
    tab_to(scope.get_by_role("button", name=name).first).press("Enter")


@pytest.mark.parametrize(("place", "ground"), [(0, "Psyche"), (1, ""), (2, "Fight")])
def test_a_contest_by_keyboard_alone(people, place, ground):
    page = people.open("/", LAPTOP)
    tab_to(page.get_by_label("Campaign name")).type("No Mouse")
    tab_to(page.get_by_label("Your name")).type("Gail")
    choose(page.get_by_role("radio").nth(place))
    enter_on(page, "Create campaign")

    form, dialog = (
        live(page).locator("#contest"),
        page.get_by_role("dialog", name="Add to the scene"),
    )
    for name in ("Ox", "Wren"):
        enter_on(page, "+ Add")
        tab_to(dialog.get_by_label("NPC name")).type(f"{name}\n")
        expect(dialog).to_be_hidden()
        expect(page.get_by_role("button", name="+ Add")).to_be_focused()
    for name in ("Ox", "Wren"):
        tab_to(chip(cards(page), name)).press("Space")
    expect(form).to_contain_text("Ox against Wren")
    if ground:
        choose(form.get_by_role("radio", name=ground, exact=True).first)
    tab_to(form.locator(".primary")).press("Enter")

    expect(log(page).locator(".verdict").first).to_be_visible()
    expect(log(page)).to_contain_text("Wren")
    assert page.evaluate("window.taps") == 0
