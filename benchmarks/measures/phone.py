"""Quick taps on the GM's cards, in Chromium at a phone's size, slowed down and far away."""

from random import Random
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import chromium
from benchmarks.client import HOST
from benchmarks.report import Figure, p95
from benchmarks.site.server import Server
from benchmarks.site.tables import Table

LATENCY_MS, SLOWER = 150, 4
BURSTS, TAPS = 10, 4
BETWEEN_TAPS_MS = 120  # less than a round trip, so that answers arrive among the taps
# From the finger leaving the glass until the frame in which its card is chosen has been drawn.
TIMER = """() => {
  window.shownAfter = [];
  let lifted;
  addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
  addEventListener("change", ({ target }) => {
    const from = lifted;
    const note = () => shownAfter.push(target.checked ? performance.now() - from : Infinity);
    requestAnimationFrame(() => setTimeout(note));
  }, true);
}"""
# The cards that are not chosen yet, and that the growing form has not come near, with their places.
IN_REACH = """() => [...document.querySelectorAll("[data-pick]:not(:checked)")].flatMap((pick) => {
  const { left, top, height } = pick.labels[0].getBoundingClientRect();
  const [x, y] = [left + 20, top + height / 2];
  return y > 0 && y < innerHeight * 0.4 ? [[pick.value, x, y]] : [];
})"""
ANSWERED = """() => {
  const field = document.querySelector("[data-lineup]");
  return !field.form.matches(".htmx-request") && field.value === field.defaultValue;
}"""


def slow_phone(server: Server, table: Table) -> list[Figure]:
    address = f"http://{HOST}:{server.port}"
    cookies = (pair.split("=", 1) for pair in table.gm.cookies.split("; "))
    shown: list[float] = []
    muddled, chance = 0, Random(0)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        phone = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
        phone.add_cookies([{"name": n, "value": v, "url": address} for n, v in cookies])
        page = phone.new_page()
        _slow_down(page)
        for _ in range(BURSTS):
            page.goto(address + table.path)
            page.locator("#connection[data-state=live]").wait_for(state="attached")
            page.evaluate(TIMER)
            tapped = _burst(page, chance)
            muddled += not _in_order(_chosen(page), tapped)
            shown += page.evaluate("shownAfter")
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
    return [
        Figure("tap_shown_p95_ms", p95(shown), most=100),
        Figure("tap_shown_median_ms", median(shown)),
        Figure("taps", len(shown)),
        Figure("bursts_with_a_tap_lost_or_reordered", muddled, most=0),
    ]


def _in_order(teams: dict[str, str], tapped: list[str]) -> bool:
    """The first that was tapped acts, and each team has its own in the order of their taps."""
    by_team = sorted(tapped, key=lambda uid: teams.get(uid, ""))
    return list(teams) == by_team and by_team[0] == tapped[0]


def _burst(page: Page, chance: Random) -> list[str]:
    tapped = []
    for _ in range(TAPS):
        uid, x, y = chance.choice(page.evaluate(IN_REACH))
        page.touchscreen.tap(x, y)
        tapped.append(uid)
        page.wait_for_timeout(BETWEEN_TAPS_MS)
    return tapped


def _chosen(page: Page) -> dict[str, str]:
    """Each contestant's team, once the server has answered every tap."""
    page.wait_for_function(ANSWERED)
    return dict(word.partition(":")[::2] for word in page.input_value("[data-lineup]").split())


def _slow_down(page: Page) -> None:
    tools = page.context.new_cdp_session(page)
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", {"latency": LATENCY_MS, **unlimited})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
