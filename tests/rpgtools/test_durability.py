"""What is acknowledged is kept, once and in one order, on whichever database the suite runs."""

import http.client
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import dropwhile

import pytest

from tests.server import own_database
from tests.visitor import Visitor

SET_THE_TABLE = """
import json
from tests.contest_form import contest_form
from tests.factories import BrawnPCFactory, CampaignFactory, SeatFactory
seats = SeatFactory.create_batch(20, campaign=CampaignFactory())
forms = [contest_form([BrawnPCFactory(seat=seat)]) for seat in seats]
print(json.dumps([[seat.link_path, form] for seat, form in zip(seats, forms)]))
"""
ROLLED_WITH = """
import json
from rpgtools.campaigns.models import Part
print(json.dumps([part.data["dice"] for part in Part.objects.filter(rolled=True)]))
"""


@pytest.fixture
def server(site):
    with site(**own_database()) as server:
        server.players = []
        for link, form in server.run(SET_THE_TABLE):
            server.players.append(player := Visitor(server.port).follow(link))
            player.form = form
        yield server


def roll(player, key):
    return player.post(f"{player.table}contest/", htmx=True, do="send", key=key, **player.form)


def keys_rolled(server):
    return sorted(dice["nonce"] for dice in server.run(ROLLED_WITH))


def test_a_kill_during_a_burst_loses_no_acknowledged_roll_and_a_retry_doubles_none(server):
    rolls = [(player, f"roll-{p}-{n}") for n in range(3) for p, player in enumerate(server.players)]
    acknowledged, in_full_flow = [], threading.Event()

    def attempt(player, key):
        try:
            status = roll(player, key).status
        except (OSError, http.client.HTTPException):
            return
        assert status == 200
        acknowledged.append(key)
        if len(acknowledged) >= 15:
            in_full_flow.set()

    with ThreadPoolExecutor(6) as pool:
        attempts = [pool.submit(attempt, *each) for each in rolls]
        assert in_full_flow.wait(120)
        server.stop(signal.SIGKILL)
    assert [each.exception() for each in attempts if each.exception()] == []
    assert len(acknowledged) < len(rolls)

    server.start()
    assert set(acknowledged) <= set(keys_rolled(server))
    assert {roll(*each).status for each in rolls} == {200, 204}  # done now, or done before
    assert keys_rolled(server) == sorted(key for _, key in rolls)


def test_what_has_fully_arrived_is_done_although_its_sender_has_gone(site):
    with site(**own_database()) as server:
        gm = Visitor(server.port)
        gm.create()
        said = [f"Parting word {number}." for number in range(20)]  # more than run at once
        with gm.listen() as stream:
            for words in said:
                gm.post_and_hang_up(f"{gm.table}say/", do="say", audience="table", message=words)
            for words in said:
                stream.until(words)
        assert sum("Parting word" in entry for _, entry in stream.entries) == len(said)
    assert server.log.read_text() == ""


def test_twenty_simultaneous_writers_leave_one_order_on_every_screen(server):
    players, together = server.players, threading.Barrier(20)

    def write(number):
        together.wait()
        return {roll(players[number], f"roll-{number}").status, players[number].say("Hi").status}

    with ExitStack() as open_pages, ThreadPoolExecutor(20) as pool:
        streams = [open_pages.enter_context(player.listen()) for player in players]
        players[0].say("Begin")
        assert set().union(*pool.map(write, range(20))) == {200}
        players[0].say("That is all")
        streams.append(open_pages.enter_context(players[0].listen()))  # as after a reload
        logs = [stream.until("That is all", beats=20) for stream in streams]
    # Before that, each player has entries of their own, about their sheet.
    orders = [[uid for uid, _ in dropwhile(lambda e: "Begin" not in e[1], log)] for log in logs]
    assert all(order == orders[0] for order in orders)
    assert len(set(orders[0])) == len(orders[0]) == 1 + 20 + 20 + 1
    assert keys_rolled(server) == sorted(f"roll-{number}" for number in range(20))
    assert sum(" Hi" in said for _, said in streams[0].entries) == 20
    assert server.log.read_text() == ""


EARN = """
import json
from django.urls import reverse
from tests.characters.arabian.sheets import having_bought
from tests.factories import ArabianPCFactory
samira = ArabianPCFactory(sheet=having_bought(experience=50))
print(json.dumps([samira.seat.link_path, reverse("arabian:experience", args=[samira.uid])]))
"""


def test_racing_taps_on_one_purchase_buy_it_once_whatever_their_keys(site):
    with site(**own_database()) as server:
        link, shop = server.run(EARN)
        ann, together = Visitor(server.port).follow(link), threading.Barrier(6)
        rise = re.search(r'value="([^"]+)"\s+aria-label="Buy Academics to', ann.get(shop).text)[1]

        def buy(key):
            together.wait()
            return ann.post(shop, htmx=True, do=rise, key=key).status

        with ThreadPoolExecutor(6) as pool:
            statuses = list(pool.map(buy, "aaabcd"))
        assert statuses.count(200) == 1
        assert set(statuses) <= {200, 204, 409}
        assert "Buy Academics to rank 3" in ann.get(shop).text
