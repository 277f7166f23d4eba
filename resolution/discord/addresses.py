"""Reads a pasted webhook address. Only its ids and token are kept, so it can lead nowhere else."""

import re
from dataclasses import dataclass, field

from django.conf import settings

from rpgtools.refusal import Refusal

LONGEST = 400
ORIGINS = [
    f"https://{edition}{domain}"
    for domain in ("discord.com", "discordapp.com")
    for edition in ("", "ptb.", "canary.")
]
ADDRESS = re.compile(
    r"(?P<origin>[^/]+//[^/]+)/api(/v\d{1,2})?/webhooks/(?P<number>\d{1,20})/(?P<token>[\w-]{1,200})"
    r"/?(\?(?P<query>.*))?",
    re.ASCII,
)
QUERY = re.compile(r"(wait=\w+(&|$))?(thread_id=(?P<thread>\d{1,20})(&wait=\w+)?)?", re.ASCII)


@dataclass(frozen=True)
class Address:
    number: str
    token: str = field(repr=False)
    thread: str = ""


def parse(text: str) -> Address:
    """No refusal repeats the text, which may be nearly a credential."""
    text = text.strip()
    if not text:
        raise Refusal("Paste the webhook’s address first.")
    found = ADDRESS.fullmatch(text) if len(text) <= LONGEST and text.isascii() else None
    if not found or found["origin"].lower() not in (*ORIGINS, settings.DISCORD_URL):
        raise Refusal(
            "That is not a Discord webhook’s address. Use “Copy Webhook URL” in Discord: it begins "
            "https://discord.com/api/webhooks/ and goes on with a number and a long key."
        )
    query = QUERY.fullmatch(found["query"] or "")
    if not query:
        raise Refusal("After the address there may be only ?thread_id= and a thread’s number.")
    return Address(found["number"], found["token"], query["thread"] or "")
