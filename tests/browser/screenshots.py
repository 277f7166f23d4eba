"""The README's and the home page's pictures, taken of the demo. Run it as scripts/screenshots."""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from benchmarks import chromium
from tests.browser.people import (
    LAPTOP,
    People,
    add_npc,
    choose,
    form,
    press,
    queue,
    settle,
    story,
)
from tests.server import ROOT, Server

IMAGES = ROOT / "docs/images"
ON_THE_HOME_PAGE = ROOT / "static/images"
LARGEST = 250_000  # bytes
SHELF = """<body style="margin: 0; background: #d9cfbb">
<div style="display: flex; gap: 28px; width: max-content; padding: 28px">{}</div>"""
PHONE = '<img style="border-radius: 24px" src="data:image/png;base64,{}">'


def picture(page):
    settle(page)
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    page.evaluate("document.querySelectorAll('.column').forEach((box) => box.scrollTo(0, 0))")
    return page.screenshot(animations="disabled")


def fighting(people, demo):
    """A player attacks, and the GM answers. Returns the laptop, light and dark, and the phone."""
    gm, player = people.seat(demo["gm"], LAPTOP), people.seat(demo["players"][0])
    press(queue(player), "Withdraw")
    press(queue(gm), "Done")
    add_npc(gm, "Watchman", "Players can see them now", button="Add NPC", count=2)
    press(gm, "Start rounds")
    expect(form(player).locator(".primary")).to_contain_text("Attack")
    choose(player, "Watchman 1")
    settle(player)
    attack = form(player).locator(".primary")
    pool = int(attack.inner_text().split()[2])
    people.server.dice([5, 5, 5, *[3, 2, 1] * 3][:pool], [5, 3, 2])
    attack.click()
    expect(queue(gm)).to_contain_text("Watchman 1 would be")
    press(gm, "Next round")
    expect(player.locator("#round")).to_have_text("Round 2")
    choose(player, "Watchman 2")
    choose(gm, "Watchman 1", "Watchman 2", "Bashir Two-Doors")
    light = picture(gm)
    gm.emulate_media(color_scheme="dark")
    return light, picture(gm), picture(player)


def building(people):
    page = people.open("/build/pickfive/")
    page.get_by_role("button", name="Fiona").click()
    page.get_by_role("button", name="Step 2").click()
    page.locator(".top-five.editable").wait_for()
    return picture(page)


def reading(people, demo):
    page = people.seat(demo["players"][0], color_scheme="dark")
    story(page)
    return picture(page)


def side_by_side(browser, phones):
    page = browser.new_page(viewport=LAPTOP)
    page.set_content(SHELF.format("".join(PHONE.format(b64encode(p).decode()) for p in phones)))
    return page.locator("div").screenshot()


def main():
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder) / "data", DJANGO_SETTINGS_MODULE="rpgtools.settings") as server,
        sync_playwright() as playwright,
    ):
        demos = {d["system"]: d for d in json.loads(server.command("demo", "--json").stdout)}
        browser = chromium.launch(playwright)
        people = People(browser, server)
        laptop, dark, roll = fighting(people, demos["arabian"])
        phones = side_by_side(browser, [building(people), roll, reading(people, demos["notamber"])])
    IMAGES.mkdir(exist_ok=True)
    for name, png in (("table.png", laptop), ("phones.png", phones)):
        if len(png) > LARGEST:
            raise SystemExit(f"{name} would be {len(png):,} bytes; the limit is {LARGEST:,}.")
        (IMAGES / name).write_bytes(png)
        print(f"Wrote docs/images/{name} ({len(png):,} bytes)")
    ON_THE_HOME_PAGE.mkdir(exist_ok=True)
    for name, png in (("table", laptop), ("table-dark", dark), ("phones", phones)):
        Image.open(BytesIO(png)).save(ON_THE_HOME_PAGE / f"{name}.webp", quality=70, method=6)


if __name__ == "__main__":
    main()
