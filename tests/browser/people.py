"""People at browsers, for tests that use the product as they would."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1440, "height": 900}
COUNT = """
window.taps = 0; window.busy = 0;
document.addEventListener("pointerdown", () => window.taps++, true);
window.isScrolled = (node) => !!node && (node.scrollTop > 0 || isScrolled(node.parentElement));
window.scrolledTo = [];
document.addEventListener("pointerdown", ({ target }) => {
  if (isScrolled(target) && !target.closest("#log")) scrolledTo.push(target.outerHTML);
}, true);
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  window.busy++;
  this.addEventListener("loadend", () => setTimeout(() => window.busy--));
  send.call(this, body);
};
"""
UNCOVERED = """(thing) => {
  const { left, top, width, height } = thing.getBoundingClientRect();
  const over = document.elementFromPoint(left + width / 2, top + height / 2);
  return thing.contains(over) || (thing.closest("[inert]") && over.contains(thing));
}"""


class People:
    def __init__(self, browser, server, test_name=""):
        self.browser, self.server, self.test_name = browser, server, test_name
        self.contexts, self.errors = [], []

    def open(self, path="/", size=PHONE, **options):
        """A new person, with no cookies."""
        context = self.browser.new_context(viewport=size, base_url=self.server.url, **options)
        context.set_default_timeout(15_000)
        context.add_init_script(COUNT)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._console)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    def gm(self, system, name="The Test", size=LAPTOP):
        """Create a campaign from the home page. `system` is the radio button's label."""
        page = self.open("/", size)
        page.get_by_label("Campaign name").fill(name)
        page.get_by_label("Your name").fill("Gail")
        page.get_by_role("radio", name=system, exact=True).check()
        page.get_by_role("button", name="Create campaign").click()
        self.invitation = page.get_by_label("Invite link").input_value()
        return live(page)

    def player(self, name, size=PHONE):
        """Join the campaign that `gm` made last."""
        page = self.open(self.invitation, size)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join").click()
        return live(page)

    def seat(self, link, size=PHONE, **options):
        page = self.open(link, size, **options)
        page.get_by_role("button", name="Take this seat").click()
        return live(page)

    def shot(self, page, name, full_page=False):
        """A screenshot to look at, taken only if RPGTOOLS_SHOTS names a folder."""
        if folder := os.environ.get("RPGTOOLS_SHOTS"):
            settle(page)
            path = Path(folder) / f"{name}.png"
            page.screenshot(path=path, full_page=full_page, animations="disabled")

    def close(self):
        for context in self.contexts:
            context.close()

    def _console(self, message):
        # A refusal or an invalid form is an answer, not a fault; a server's fault is in its log.
        expected = ("Failed to load resource", "Response Status Error Code 4", "htmx:")
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)


def live(page):
    """Wait for the table. Other pages say nothing of a connection that works."""
    expect(page.locator("#connection")).to_have_text("Live")
    return page


def connected(page, state="live"):
    expect(page.locator("#connection")).to_have_attribute("data-state", state)
    return page


def log(page):
    """Also while a phone is on another tab."""
    return page.get_by_role("log", include_hidden=True)


def newest(page):
    return log(page).locator(".entry").last


def form(page):
    """The contest form."""
    return page.locator("#contest")


def queue(page):
    """What waits for this person."""
    return page.locator("#queue")


def settle(page):
    """Wait until the page has no request under way."""
    for _ in range(300):
        if page.evaluate("new Promise(r => setTimeout(() => r(!window.busy), 50))"):
            return
    raise TimeoutError("The page is still busy")


def chip(scope, name, exact=True):
    """The checkbox or radio button of a chip."""
    return scope.get_by_label(name, exact=exact)


def tick(scope, *names, exact=True):
    for name in names:
        chip(scope, name, exact).check()


def press(scope, name, exact=True):
    scope.get_by_role("button", name=name, exact=exact).click()


def unfold(scope, summary):
    scope.locator("summary", has_text=summary).click()


def menu(page, name):
    """Follow a link or press a button of the campaign's menu."""
    press(page, "Menu")
    page.locator(".menu").get_by_text(name).click()


def story(page):
    """On a phone, go to the tab that has the log."""
    if (tab := page.locator("[data-to-tab=story]")).is_visible():
        tab.click()


def cards(page):
    return page.locator("#cast")


def choose(page, *names):
    """Tap these cards, in this order."""
    for name in names:
        exactly = re.compile(rf"^[\s\u2068]*{re.escape(name)}[\s\u2069]*$")
        cards(page).get_by_label(exactly).click()


def more(scope):
    """Open "More" in the contest form that is showing."""
    fold = scope.locator("details.more:visible")
    if fold.get_attribute("open") is None:
        fold.locator("> summary").click()


def about(page, name):
    """Open a card's own dialog."""
    press(cards(page), f"About {name}")
    return page.get_by_role("dialog")


def add_npc(page, name, *chips, button="Add to the contest", count=1):
    press(page, "+ Add")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("NPC name").fill(name)
    if count > 1:
        dialog.get_by_label("How many", exact=True).fill(str(count))
    tick(dialog, *chips)
    press(dialog, button)
    expect(dialog).to_be_hidden()


def start_building(page, name):
    page.get_by_label("Character name").fill(name)
    press(page, "Start building")
    past_who_they_are(page)


def past_who_they_are(page):
    page.wait_for_url("**/who/")
    press(page, "Next: ", exact=False)
    page.wait_for_url(lambda url: not url.endswith("/who/"))


def onward(page, step):
    """Go to the builder's next step."""
    press(page, f"Next: {step}")
    expect(page.get_by_role("heading", level=1)).to_have_text(step)
    page.wait_for_load_state()


def submit(page):
    """From the builder's review to the table."""
    press(page, "Submit and play")
    return live(page)


def ready_made(page, name):
    press(page, name, exact=False)  # its button also gives the concept
    return submit(page)


@contextmanager
def taps(page, at_most):
    """The block takes no more taps than this, and no page load."""
    page.evaluate("window.taps = 0; window.sameDocument = true")
    yield
    assert page.evaluate("window.sameDocument"), "the page was reloaded"
    assert 0 < page.evaluate("window.taps") <= at_most


@contextmanager
def budget(page, at_most):
    """As `taps`, and every tap is on something that was in view with nothing scrolled."""
    page.evaluate("window.scrolledTo = []")
    with taps(page, at_most):
        yield
    scrolled = page.evaluate("window.scrolledTo")
    assert scrolled == [], f"these could not be tapped without a scroll: {scrolled}"


def in_view(thing):
    """All of it shows, with nothing scrolled and nothing over its middle."""
    expect(thing).to_be_in_viewport(ratio=0.99)
    assert thing.evaluate(UNCOVERED)
    assert not thing.evaluate("thing => isScrolled(thing)")
