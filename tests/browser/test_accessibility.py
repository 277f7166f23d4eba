"""A tour of every kind of page and dialog on a 360 px phone, each held to the `Audit`."""

import json
import re
from collections import deque
from urllib.parse import urlsplit

import pytest
from django.test import RequestFactory
from django.urls import resolve
from playwright.sync_api import expect

from rpgtools.web import errors
from tests.browser.audit import Audit
from tests.browser.people import LAPTOP, People, live, newest, settle
from tests.pictures import plain
from tests.rpgtools.test_access import routes
from tests.server import Server

SMALL_PHONE = {"width": 360, "height": 740}
PASSPHRASE = "open sesame"
# Shared pages that a system draws part of. The others are the same in every campaign.
BY_SYSTEM = {
    *("build", "character_tools", "entry_tools", "print_blank", "print_sheet", "quick_npc"),
    "add_to_scene",
    *("rules", "settings", "sheet", "statistics"),
}
LINKS = """() => [
  ...[...document.querySelectorAll("a[href^='/']")].map((link) => link.pathname),
  ...[...document.querySelectorAll(".trail button")]
    .map((step) => new URL(`../${step.value.slice(3)}/`, location).pathname),
]"""
OPENERS = "[hx-target='#dialog-body']"
NOT_PAGES = {"download_sheet", "export_campaign", "history_csv", "recap_markdown"}
NOT_PAGES |= {"stream", "poll", "arrived", "more_log", "picture", "thumbnail"}
NOT_PAGES |= {"unread", "put_away", "link_suggestions", "download_notebook", "scene_of_entry"}


class Tour:
    def __init__(self, people):
        self.people, self.audit, self.system = people, Audit(), ""
        self.faults, self.routes, self.kinds = [], set(), set()
        self.ids = {}  # by system: a campaign and a character that the GM can reach
        self.gm, self.player = (
            people.open("/healthz", SMALL_PHONE, reduced_motion="reduce") for _ in range(2)
        )

    def sit(self, page, link):
        page.goto(link)
        page.get_by_role("button", name="Take this seat").click()
        return live(page)

    def check(self, page, name, scope="html"):
        name = f"{self.system or 'site'}-{name}"
        self.faults += [f"{name}: {fault}" for fault in self.audit.faults(page, scope)]
        self.people.shot(page, f"tour-{name}", full_page=scope != "#dialog")

    def is_new(self, address):
        match = resolve(urlsplit(address).path)
        system = match.kwargs.get("system", self.system) if match.url_name in BY_SYSTEM else ""
        kind = (match.route, system, match.kwargs.get("step"))
        new = kind not in self.kinds and match.url_name not in NOT_PAGES
        self.kinds.add(kind)
        return new

    def visited(self, page, address, scope="html"):
        match = resolve(urlsplit(address).path)
        self.routes.add(match.route)
        more = [match.kwargs[key] for key in ("system", "step") if key in match.kwargs]
        self.check(page, "-".join([match.url_name, *more]), scope)

    def dialogs(self, page):
        """Open each new kind of dialog on this page. Returns the links on the page and in those."""
        links = page.evaluate(LINKS)
        addresses = "all => all.map((button) => button.getAttribute('hx-get'))"
        for address in filter(self.is_new, page.locator(OPENERS).evaluate_all(addresses)):
            page.locator(f"{OPENERS}[hx-get='{address}']").first.dispatch_event("click")
            page.get_by_role("dialog", name=re.compile(r"\w")).wait_for()
            self.visited(page, address, "#dialog")
            links += page.evaluate(LINKS)
            page.keyboard.press("Escape")
        return links

    def wander(self, page, *starts):
        """Follow links to every kind of page that the tour has not met."""
        waiting = deque(starts)
        while waiting:
            if self.is_new(address := waiting.popleft()):
                assert page.goto(address).ok, address
                self.visited(page, page.url)
                waiting += self.dialogs(page)

    def table(self, page, who):
        """Each tab of the table, with the contest form filled in."""
        self.is_new(page.url)
        for address in (page.url, page.locator("#contest").get_attribute("action")):
            self.routes.add(resolve(urlsplit(address).path).route)
        who_chips = page.locator(".gm .piece:not(.secret) [data-pick]")
        terms = page.locator("#contest-system [type=radio]")
        for choice in (who_chips.first, who_chips.last, terms.first):
            if choice.count():
                choice.dispatch_event("click")
                settle(page)
        page.get_by_role("button", name="Menu").click()
        self.check(page, f"{who}-table", "html" if who == "gm" else "header, .act-column, .tabs")
        for tab in page.locator(".tabs :is([data-to-tab=sheet], [data-to-tab=cast])").all():
            tab.click()
            self.check(page, f"{who}-{tab.inner_text().lower()}", ".act-column")
        page.locator("[data-to-tab=story]").click()
        self.check(page, f"{who}-story", ".story-column")
        page.locator("[data-to-tab=act]").click()

    def side_scene(self, gm):
        """The last one's tab and its dialog, if the demo has any."""
        tabs = gm.locator("#scene-tabs nav a")
        if tabs.count() > 1:
            gm.goto(tabs.last.get_attribute("href"))
            self.check(gm, "gm-side-scene")
            self.dialogs(gm)

    def someone_met(self, page):
        opener = page.locator(f"#cast {OPENERS}[hx-get*='/met/']").first
        address = opener.get_attribute("hx-get")
        opener.dispatch_event("click")
        page.get_by_role("dialog").get_by_label("Your notes", exact=True).wait_for()
        self.visited(page, address, "#dialog")
        page.keyboard.press("Escape")

    def notebook(self, player, demo):
        """A player's diary, and from there the GM's page with all that it leads to."""
        player.locator("[data-to-tab=sheet]").click()
        player.locator("#diary-slot").scroll_into_view_if_needed()
        player.get_by_label("Your diary").press_sequentially("[[")
        player.get_by_role("listbox").wait_for()
        address = player.locator("#diary").get_attribute("action")
        self.visited(player, address, "#diary, #suggestions")
        player.locator("[data-to-tab=act]").click()
        gm, notebook = self.gm, f"{demo['table']}notebook/"
        gm.goto(notebook)
        handout = gm.get_by_role("link", name="#handouts").last.get_attribute("href")
        self.wander(gm, handout, notebook, f"{notebook}deleted/")
        gm.goto(f"{notebook}import/")
        gm.get_by_label("Files").set_input_files(
            {"name": "a.md", "mimeType": "text/plain", "buffer": b" "}
        )
        gm.get_by_role("button", name="Upload").click()
        gm.get_by_text("It is empty.").wait_for()
        self.visited(gm, gm.url)
        gm.goto(f"{demo['table']}history/?q=ll")
        self.check(gm, "finds", ".finds")

    def campaign(self, demo):
        self.system = demo["system"]
        gm = self.sit(self.gm, demo["gm"])
        self.table(gm, "gm")
        player = self.sit(self.player, demo["players"][0])
        self.table(player, "player")
        self.someone_met(player)
        gm.locator("#contest [value=ask]").click()
        player.locator(".answering").wait_for()
        self.check(player, "player-asked", "#queue")

        gm.set_viewport_size(LAPTOP)
        settler = gm.get_by_role("button", name="Settle").first
        address = settler.get_attribute("hx-get")
        settler.click()
        gm.locator("#queue .contest").wait_for()
        self.visited(gm, address, "#queue")
        gm.set_viewport_size(SMALL_PHONE)

        sheets = gm.locator(f"#cast {OPENERS}[hx-get^='/sheet/']")
        pc, npc = (each.get_attribute("hx-get")[:-6] for each in (sheets.first, sheets.last))
        if not self.ids:
            self.notebook(player, demo)
            gm.goto(demo["table"])
        links = self.dialogs(gm)
        self.side_scene(gm)
        if not self.ids:
            self.portrait(gm, pc)
            self.several_npcs(gm, demo)
        self.wander(gm, f"{pc}build/who/", f"{npc}build/who/", *links)
        gm.goto(f"{npc}build/review/")  # an NPC may have steps of its own
        self.wander(gm, *gm.evaluate(LINKS))
        self.ids[self.system] = {"campaign": demo["id"], "character": pc.split("/")[2]}

    def portrait(self, page, sheet):
        """No demo has one, so only this shows its buttons and the crop."""
        page.goto(sheet)
        file = {"name": "me.png", "mimeType": "image/png", "buffer": plain("red")}
        page.get_by_label("Portrait").set_input_files(file)
        page.locator("img.face:visible").wait_for()
        self.dialogs(page)
        page.goto(f"{sheet}versions/")
        self.visited(page, page.url)
        self.wander(page, *self.dialogs(page))

    def several_npcs(self, gm, demo):
        """The cast's bar shows only once someone is ticked, and its dialog is empty until then."""
        gm.goto(f"{demo['table']}cast/")
        gm.get_by_role("button", name="Choose all shown").click()
        self.check(gm, "cast-chosen", "#chosen-bar")
        gm.get_by_role("button", name="Tag and more…").click()
        gm.get_by_label("Add tags").wait_for()
        self.check(gm, "several-chosen", "#dialog")

    def front_door(self):
        """From the home page to a new table and its first player, with a mistake on the way."""
        self.system, gm, player = "", self.gm, self.player
        gm.goto("/account/passphrase/")
        gm.get_by_label("Passphrase").fill(PASSPHRASE)
        gm.get_by_role("button", name="Continue").click()
        gm.get_by_label("Campaign name").fill(" ")
        gm.get_by_label("Your name").fill("Gail")
        gm.get_by_role("radio", name="Arabian Knights").check()
        gm.get_by_role("button", name="Create campaign").click()
        gm.get_by_role("alert").wait_for()
        self.check(gm, "home-mistake")
        gm.get_by_label("Campaign name").fill("The Test")
        gm.get_by_role("button", name="Create campaign").click()
        self.check(live(gm), "empty-table")

        player.goto(gm.get_by_label("Invite link").input_value())
        self.visited(player, player.url)
        player.get_by_label("Your name").fill("Ann")
        player.get_by_role("button", name="Join").click()
        self.check(live(player), "new-player")
        table = player.url
        self.previously()
        player.get_by_role("button", name="Start building").click()
        player.get_by_role("button", name=re.compile("Review")).click()
        player.get_by_text("Still to put right").wait_for()
        self.check(player, "unfinished-sheet")
        for status, address in ((403, f"{table}settings/"), (404, "/nowhere/")):
            assert player.goto(address).status == status
            self.check(player, str(status))
        failure = errors.server_error(RequestFactory().post("/", {"message": "Hello"}))
        player.route("**/broken/", lambda route: route.fulfill(status=500, body=failure.content))
        player.goto("/broken/")
        self.check(player, "500")

    def previously(self):
        gm, player = self.gm, self.player
        gm.locator(f"{OPENERS}[hx-get$='/session/']").dispatch_event("click")
        gm.get_by_role("dialog").get_by_role("button", name="End Session 1").click()
        writer = gm.get_by_role("button", name="Write “Previously…”")
        address = writer.get_attribute("hx-get")
        writer.click()
        gm.get_by_role("textbox", name="The story so far").fill("They met.")
        self.visited(gm, address, "#dialog")
        gm.get_by_role("button", name="Post it").click()
        gm.get_by_role("dialog").wait_for(state="hidden")
        self.editing(gm)
        player.reload()
        self.check(live(player), "greeted", ".story-column, .tabs")
        player.locator("[data-to-tab=act]").click()

    def editing(self, page):
        expect(newest(page)).to_contain_text("They met.")
        newest(page).locator(OPENERS).dispatch_event("click")
        editor = page.get_by_role("button", name="Edit or retract")
        address = editor.get_attribute("hx-get")
        editor.click()
        page.locator("#edit-post").wait_for()
        self.visited(page, address, "#dialog")
        page.keyboard.press("Escape")

    def account(self):
        """The pages of someone who has signed up."""
        gm = self.gm
        gm.goto("/account/")
        gm.get_by_label("Username").fill("gail")
        gm.get_by_label("Password").fill("a long enough secret")
        gm.get_by_role("button", name="Make my account").click()
        gm.get_by_text("Your campaigns").wait_for()
        self.check(gm, "home-signed-in")
        links = gm.evaluate(LINKS)
        gm.goto("/account/")
        self.check(gm, "account-signed-in")
        self.wander(gm, *links, *gm.evaluate(LINKS))


def missed(tour):
    """The routes that answer a GET with a page, or might, and that the tour did not check."""
    for route, view, system in routes():
        if route in tour.routes or system == "brawn":
            continue
        own = tour.ids[system or "arabian"]
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda name: own.get(name[1], "x"), route)  # noqa: B023
        if resolve(path).url_name not in NOT_PAGES:
            answer = tour.gm.request.get(path, max_redirects=0)
            html = "html" in answer.headers["content-type"]
            if answer.status != 405 and (html or not answer.ok):
                yield f"{route} ({view.__name__}, {answer.status})"


@pytest.fixture
def host(browser, tmp_path):
    """People at a site of its own: the real settings, and a passphrase so that its page shows."""
    real = {"DJANGO_SETTINGS_MODULE": "rpgtools.settings", "RPGTOOLS_CREATE_PASSPHRASE": PASSPHRASE}
    with Server(tmp_path / "data", **real) as server:
        people = People(browser, server)
        yield people
        people.close()
    assert people.errors == []


def test_every_page_and_dialog(host):
    tour = Tour(host)
    demos = json.loads(host.server.command("demo", "--json").stdout)
    tour.wander(tour.gm, "/", demos[0]["gm"])
    for demo in reversed(demos):  # the history pages are at their fullest in a system with dice
        tour.campaign(demo)
    tour.front_door()
    tour.account()
    found = [*tour.faults, *(f"not visited: {route}" for route in missed(tour))]
    assert not found, "\n".join(found)


def test_the_audit_finds_planted_faults(people):
    page = people.open("/account/sign-in/", SMALL_PHONE)
    page.evaluate("""() => {
      document.querySelector("label").remove();
      document.querySelector("h1").style.cssText = "color: #27211a; width: 400px";
      document.querySelector("main button").style.cssText = "min-height: 30px";
    }""")
    found = [fault.split(":")[0] for fault in Audit().faults(page)]
    assert found == ["sideways scroll", "small target", "label", "dark color-contrast"]
