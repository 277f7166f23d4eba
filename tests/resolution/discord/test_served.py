"""The couriers of a real server."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.discord import HANG, error
from tests.server import Server, eventually, own_database
from tests.visitor import Visitor


def connected(server, discord):
    gm, channel = Visitor(server.port), discord.channel()
    gm.create()
    answer = gm.post(f"{gm.table}discord/", htmx=True, do="connect", webhook=channel.address)
    assert "Connected" in answer.text
    return gm, channel


def test_a_hang_holds_up_nobody_and_a_crash_loses_nothing(site, discord):
    with site(RPGTOOLS_DISCORD_URL=discord.url) as server:
        (gm, hanging), (other_gm, other) = connected(server, discord), connected(server, discord)
        hanging.script.append(HANG)
        gm.say("One")
        eventually(lambda: hanging.requests)
        gm.say("Two")
        other.script.append(error(429, retry_after=0.2))
        other_gm.say("Elsewhere")
        eventually(lambda: other.texts == ["Elsewhere"])
        eventually(lambda: "Last delivery" in other_gm.get(f"{other_gm.table}settings/").text)
        assert "in time" not in gm.get(f"{gm.table}settings/").text  # so it is hanging still

        server.stop(signal.SIGKILL)
        server.start()
        eventually(lambda: len(hanging.texts) == 2)
        assert (hanging.texts, other.texts) == (["One", "Two"], ["Elsewhere"])
    assert server.log.read_text() == ""


@pytest.mark.postgres
def test_two_workers_send_each_message_once_and_in_order(tmp_path, discord):
    more = {"RPGTOOLS_DISCORD_URL": discord.url, **own_database()}
    with Server(tmp_path / "data", "--workers", "2", **more) as server:
        gm, channel = connected(server, discord)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(gm.say, [f"Post {number}" for number in range(30)]))
        gm.say("The end")
        eventually(lambda: "The end" in channel.texts)
        with gm.listen() as stream:
            logged = [said for _, said in stream.until("The end")]
        assert len(channel.requests) == len(logged) == 31
        assert all(
            f" {text} " in f" {said} " for text, said in zip(channel.texts, logged, strict=True)
        )
    assert server.log.read_text() == ""
