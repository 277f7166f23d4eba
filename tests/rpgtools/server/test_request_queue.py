import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler

from rpgtools.server import request_queue

CROWD = 10


@pytest.fixture
def entered(monkeypatch):
    """The requests that have reached their view. A request is a future, which is its answer."""
    entered = []

    async def view(self, request):
        entered.append(request)
        return await request

    monkeypatch.setattr(ASGIHandler, "run_get_response", view)
    return entered


def run(coroutine):
    with ThreadPoolExecutor() as pool:  # the browser tests leave a loop running in this thread
        return pool.submit(asyncio.run, coroutine).result()


def test_django_sends_a_real_request_through_the_queue():
    """`run_get_response` is undocumented. If Django renamed it, only the queue would stop."""
    handler = request_queue.QueuedHandler()
    scope = {"type": "http", "method": "GET", "path": "/favicon.ico", "server": ("localhost", 80)}

    async def fetch():
        browser = ApplicationCommunicator(handler, scope)
        await browser.send_input({"type": "http.request"})
        start = await browser.receive_output(60)
        await browser.wait(60)
        return start["status"]

    with mock.patch.object(handler.places, "acquire", wraps=handler.places.acquire) as take_a_place:
        assert run(fetch()) == 200
    assert take_a_place.await_count == 1


class Request(asyncio.Future):
    def __init__(self, browser):
        super().__init__()
        self.COOKIES = {settings.SESSION_COOKIE_NAME: browser}


def with_a_crowd(check, browsers="abcdefghij"):
    async def arrive():
        gate, requests = request_queue.QueuedHandler(), list(map(Request, browsers))
        tasks = [asyncio.create_task(gate.run_get_response(request)) for request in requests]
        await asyncio.wait_for(check(requests, tasks), 60)

    run(arrive())


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


def test_a_place_is_passed_on_in_order_however_its_request_ends(entered, monkeypatch):
    monkeypatch.setattr(request_queue, "TURN", 3600)

    async def check(requests, tasks):
        await settle()
        assert entered == requests[: request_queue.AT_ONCE]
        requests[0].set_result("a page")
        requests[1].set_exception(OSError())
        tasks[2].cancel()
        await settle()
        assert entered == requests[: request_queue.AT_ONCE + 3]
        assert tasks[0].result() == "a page"
        assert isinstance(tasks[1].exception(), OSError)

    with_a_crowd(check)


def test_long_requests_finish_and_hold_nobody_up(entered, monkeypatch):
    monkeypatch.setattr(request_queue, "TURN", 0.001)

    async def check(requests, tasks):
        while len(entered) < CROWD:
            await asyncio.sleep(0.001)
        requests[0].set_result("a page")
        assert await tasks[0] == "a page"

    with_a_crowd(check)


def test_one_browser_cannot_take_every_place(entered, monkeypatch):
    monkeypatch.setattr(request_queue, "TURN", 3600)

    async def check(requests, tasks):
        await settle()
        assert entered == [requests[0], requests[1], requests[-1]]
        assert not request_queue.is_idle()
        requests[0].set_result("a page")
        await settle()
        assert entered[3:] == [requests[2]]

    with_a_crowd(check, browsers="aaaaaaaaab")


def test_long_work_leaves_the_queue_at_once(monkeypatch):
    monkeypatch.setattr(request_queue, "TURN", 3600)
    working = []

    async def view(self, request):
        await asyncio.to_thread(request_queue.leave)
        working.append(request)
        return await request

    async def check(requests, tasks):
        while len(working) < CROWD:
            await asyncio.sleep(0.001)
        assert not any(task.done() for task in tasks)
        assert request_queue.is_idle()

    monkeypatch.setattr(ASGIHandler, "run_get_response", view)
    with_a_crowd(check, browsers="a" * CROWD)
