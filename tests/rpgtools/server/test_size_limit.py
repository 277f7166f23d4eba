"""The layers that give up on a stalled client, and that keep slow parsers from a request."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn

from rpgtools.server import connections
from rpgtools.server.size_limit import SizeLimit


def run(coroutine):
    with ThreadPoolExecutor() as pool:  # the browser tests leave a loop running in this thread
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


def post(headers):
    """What reached the application, and what went back, for a POST whose body never comes."""
    reached, sent = [], []

    async def application(scope, receive, send):
        reached.extend(scope["headers"])
        if b"content-length" in headers:
            await receive()

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
    scope["headers"] = list(headers.items())
    run(SizeLimit(application)(scope, asyncio.Event().wait, send))
    return dict(reached), sent


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.05)


def test_a_large_body_that_stops_coming_is_given_up(impatient):
    _, sent = post({b"content-length": b"2000000"})
    assert sent[0]["status"] == 408


def test_a_cookie_with_escapes_never_reaches_the_parser():
    reached, _ = post({b"cookie": b'ours=1; theirs="' + b"\\\\" * 16_000 + b'"; also=2'})
    assert reached[b"cookie"] == b"ours=1; also=2"


def test_a_form_cannot_choose_the_codec_that_it_is_read_with():
    reached, _ = post({b"content-type": b"multipart/form-data; charset=punycode; boundary=x"})
    assert reached[b"content-type"] == b"multipart/form-data; boundary=x"


def test_a_reader_who_stops_is_dropped(impatient):
    async def stall():
        dropped = asyncio.Event()

        async def endless(scope, receive, send):
            await receive()
            disconnect = asyncio.create_task(receive())
            await send({"type": "http.response.start", "status": 200})
            while not disconnect.done():
                await send({"type": "http.response.body", "body": b"x" * 2**16, "more_body": True})
                await asyncio.sleep(0)
            dropped.set()

        config = uvicorn.Config(
            endless, http=connections.LimitedConnection, lifespan="off", ws="none", log_config=None
        )
        server = uvicorn.Server(config)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            serving = asyncio.create_task(server.serve([listener]))
            with socket.create_connection(listener.getsockname()) as reader:
                reader.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
                await dropped.wait()
                still_open = len(server.server_state.connections)
            server.should_exit = True
            await serving
        return still_open

    assert run(stall()) == 0
