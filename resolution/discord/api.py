"""One request to Discord, and what its answer means. Nothing here logs or repeats the address."""

import json
import math
import re
import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Any

import httpx
from django.conf import settings

from resolution.discord.addresses import ORIGINS, Address
from rpgtools.text import shorten

TIMEOUT = 10.0  # seconds: to connect, to send, for an answer to start, and for it to end
LARGEST_ANSWER = 100_000  # bytes
LONGEST_WAIT = 24 * 60 * 60
UNKNOWN_MESSAGE = 10008


class Result(Enum):
    DONE = auto()
    LIMITED = auto()  # too fast
    UNAVAILABLE = auto()  # worth another try
    REFUSED = auto()  # this message will never be taken
    NO_MESSAGE = auto()  # someone has deleted it in Discord
    NO_WEBHOOK = auto()  # Discord bans those who keep trying one of these


@dataclass(frozen=True)
class Answer:
    result: Result
    why: str = ""
    message_id: str = ""
    about_name: bool = False  # it is the `username` that was refused
    wait: float = 0  # seconds before the next request
    for_all: bool = False  # the wait holds for every webhook on this site


def request(method: str, address: Address, message_id: str = "", body: Any = None) -> Answer:
    url = f"{settings.DISCORD_URL}/api/webhooks/{address.number}/{address.token}"
    url += f"/messages/{message_id}" if message_id else ""
    query = {} if message_id else {"wait": "true"}
    query |= {"thread_id": address.thread} if address.thread else {}
    client = _client(by_proxy=settings.DISCORD_URL in ORIGINS)
    try:
        with client.stream(method, url, params=query, json=body, timeout=TIMEOUT) as response:
            said = _read(response)
    except httpx.TimeoutException:
        return Answer(Result.UNAVAILABLE, "Discord did not answer in time.")
    except httpx.HTTPError:
        return Answer(Result.UNAVAILABLE, "Discord could not be reached.")
    answer = _meaning(response.status_code, said, address, about_a_message=bool(message_id))
    return _with_limits(answer, response.headers, said)


@cache
def _client(*, by_proxy: bool) -> httpx.Client:
    """The host's HTTPS_PROXY is for the real service, never for a stand-in."""
    # Uncompressed, so that an answer is no larger than it looks.
    headers = {"User-Agent": "rpgtools", "Accept-Encoding": "identity"}
    return httpx.Client(headers=headers, follow_redirects=False, trust_env=by_proxy)


def _read(response: httpx.Response) -> dict[str, Any]:
    """Its JSON object, or an empty one. The status stands even if the rest never comes."""
    data, deadline = b"", time.monotonic() + TIMEOUT
    try:
        for chunk in response.iter_raw():
            data += chunk
            if len(data) > LARGEST_ANSWER or time.monotonic() > deadline:
                return {}
        said = json.loads(data)
    except (httpx.HTTPError, ValueError, RecursionError):
        return {}
    return said if isinstance(said, dict) else {}


def _meaning(
    status: int, said: dict[str, Any], address: Address, *, about_a_message: bool
) -> Answer:
    if 200 <= status < 300:
        number = re.fullmatch(r"[0-9]{1,20}", str(said.get("id")))
        return Answer(Result.DONE, message_id=number[0] if number else "")
    if status == 429:
        return Answer(Result.LIMITED, "Discord asked for a pause (429).")
    if status == 404 and about_a_message and said.get("code") == UNKNOWN_MESSAGE:
        return Answer(Result.NO_MESSAGE)
    if status == 404:
        return Answer(Result.NO_WEBHOOK, "Discord says that this webhook no longer exists (404).")
    if status in (401, 403):
        return Answer(Result.NO_WEBHOOK, f"Discord does not let this webhook post ({status}).")
    if 400 <= status < 500 and status != 408:
        words = str(said.get("message", "")).replace(address.token, "…")[:400]
        words = shorten("".join(filter(str.isprintable, words)), 200)
        why = f"Discord refused a message ({status})" + (f": “{words}”" if words else ".")
        return Answer(Result.REFUSED, why, about_name="username" in str(said).lower())
    return Answer(Result.UNAVAILABLE, f"Discord is not taking messages ({status}).")


def _with_limits(answer: Answer, headers: httpx.Headers, said: dict[str, Any]) -> Answer:
    waits = [headers.get("Retry-After"), said.get("retry_after")]
    if headers.get("X-RateLimit-Remaining") == "0":
        waits.append(headers.get("X-RateLimit-Reset-After"))
    everywhere = said.get("global") is True or headers.get("X-RateLimit-Global") == "true"
    for_all = everywhere and answer.result is Result.LIMITED
    return replace(answer, wait=max(map(_seconds, waits)), for_all=for_all)


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return 0
    return 0 if math.isnan(seconds) else min(max(seconds, 0), LONGEST_WAIT)
