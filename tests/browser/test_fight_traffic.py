"""The benchmark's stand-ins for pages send what real pages do."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.client import Person
from benchmarks.open_table import Sent, at_rest, open_tables
from tests.browser.people import add_npc, cards, choose, form, log, press, ready_made, settle

HIT, MISS = [5, 5, 4, 1, 1, 1, 1], [1, 1, 1]


def traffic(sent_by_page):
    """Who sent what, less the keys and read marks."""
    return Counter(
        (number, sent.method, sent.path, sent.fields - {"key"})
        for number, requests in enumerate(sent_by_page)
        for sent in requests
        if not sent.path.endswith(("/unread/", "/news/"))
    )


def recorded(page):
    sent = []

    def note(request):
        fields = parse_qs(request.post_data or "", keep_blank_values=True)
        sent.append(Sent(request.method, urlsplit(request.url).path, frozenset(fields)))

    page.on("request", note)
    return sent


def person_at(page):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    token = next(value for name, value in cookies.items() if "csrf" in name)
    seat = page.locator("body").get_attribute("data-seat")
    return Person(seat, "; ".join(f"{name}={value}" for name, value in cookies.items()), token)


def next_round(gm, pages, number):
    press(gm, "Next round" if number > 1 else "Start rounds")
    for page in pages:
        expect(page.locator("#round")).to_have_text(f"Round {number}")
    for page in pages:
        settle(page)


def attack(people, pages, foe):
    people.server.dice(HIT, MISS)
    choose(pages[1], foe)
    expect(form(pages[1]).locator(".primary")).to_be_enabled()
    settle(pages[1])
    press(pages[1], "Attack with 7 dice")
    for page in pages:
        expect(log(page)).to_contain_text(foe)
        expect(cards(page)).to_contain_text("Acted")
    for page in pages:
        settle(page)


async def replayed(port, seats, foe):
    async with open_tables(port, seats) as pages:
        for page in pages:
            page.sent.clear()
        await pages[1].tap(against=foe)
        await pages[1].press("Attack")
        await at_rest(pages, quiet=1)
        return [page.sent for page in pages]


def test_an_attack_makes_the_same_requests_from_real_pages_and_from_the_benchmarks(people):
    gm = people.gm("Arabian Knights")
    names = ["Ann", "Ben", "Cy", "Di", "Ed"]
    pages = [gm, *(people.player(name) for name in names)]
    ready_made(pages[1], "Samira the Moth")
    ready_made(pages[2], "Nasrin of the Well")
    add_npc(gm, "Guard", "Players can see them now", button="Add NPC", count=3)
    next_round(gm, pages, 1)
    attack(people, pages, "Guard 1")
    next_round(gm, pages, 2)
    sent = [recorded(page) for page in pages]
    attack(people, pages, "Guard 2")
    real = traffic(sent)
    assert real.total() == 2  # a tap and a press

    next_round(gm, pages, 3)
    people.server.dice(HIT, MISS)
    foe = cards(pages[1]).get_by_label("Guard 3", exact=True).input_value()
    seats = [(urlsplit(gm.url).path, person_at(page)) for page in pages]
    with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop
        copied = thread.submit(asyncio.run, replayed(people.server.port, seats, foe)).result()
    assert traffic(copied) == real
