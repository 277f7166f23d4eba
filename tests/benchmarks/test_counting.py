import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.client import Person
from benchmarks.listening import listening, tally, title_of
from benchmarks.report import Failure, Figure, p95
from rpgtools.live.events import event

ANYONE = Person("seat", "", "")


def roll(number):
    return event("entry", f'<h3>{title_of(number)}</h3>\n<i class="die f5 hit"></i>', "uid")


def counted(rolled, streams, status="200 OK"):
    """Listen to a server that sends each table these events, in chunks that split them."""

    async def serve(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
        body = (event("beat") + "".join(streams[path.removesuffix("stream/")])).encode()
        writer.write(f"HTTP/1.1 {status}\r\n\r\n".encode())
        for chunk in [*(body[at : at + 50] for at in range(0, len(body), 50)), b""]:
            writer.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        writer.close()

    async def listen():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            async with listening(port, [(table, ANYONE) for table in streams]) as ears:
                while any(ear.live for ear in ears):
                    await asyncio.sleep(0.01)
                return tally(rolled, ears)

    with ThreadPoolExecutor() as pool:  # the browser tests leave a loop running in this thread
        return pool.submit(asyncio.run, listen()).result(timeout=60)


@pytest.mark.parametrize(
    ("at_a", "at_b", "lost_and_duplicated"),
    [
        ([roll(1), roll(12)], [roll(3)], (0, 0)),
        ([roll(12)], [], (2, 0)),
        ([roll(1), roll(12), roll(1), roll(1)], [roll(3)], (0, 2)),
        ([roll(1), roll(1)], [roll(3)], (1, 1)),
        ([roll(1)], [roll(3), roll(12)], (1, 1)),
        ([roll(1), event("entry", title_of(12))], [roll(3)], (1, 0)),
    ],
    ids=["all once", "lost", "repeated", "one for another", "wrong table", "no dice"],
)
def test_deliveries_are_counted(at_a, at_b, lost_and_duplicated):
    rolled = {1: "/a/", 12: "/a/", 3: "/b/"}
    assert counted(rolled, {"/a/": at_a, "/b/": at_b}) == lost_and_duplicated


def test_a_refusal_stops_the_run():
    with pytest.raises(Failure, match="429"):
        counted({}, {"/a/": []}, status="429 Too Many Requests")


def test_a_missed_target_says_so():
    assert str(Figure("ratio", 5.01, most=5)).endswith("MISSED")
    assert str(Figure("ratio", 5.0, most=5)).endswith("met")
    assert str(Figure("streams", 1799, least=1800)).endswith("MISSED")


def test_p95_is_the_sample_that_only_one_in_twenty_exceeds():
    assert p95(range(100, 0, -1)) == 95
