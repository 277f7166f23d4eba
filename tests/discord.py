"""A stand-in for Discord on loopback, after the webhook and rate-limit pages of its documentation.

It refuses what those say that Discord refuses, and keeps each channel's messages.
"""

import itertools
import json
import re
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from resolution.discord import addresses, delivering, webhooks
from resolution.discord.models import Webhook

ROUTE = re.compile(r"/api/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
BAD_NAME = re.compile(r"clyde|discord|[@#:]|```|^everyone$|^here$|^\s*$|.{81}", re.IGNORECASE)
HANG = object()


def error(status, code=0, message="", headers=None, **more):
    return status, {"code": code, "message": message, **more}, headers or {}


def text_of(message):
    return message.get("content") or message["embeds"][0]["description"]


def deliver_all():
    """What a server's couriers would do, on the test's own thread."""
    for pk in Webhook.objects.order_by("pk").values_list("pk", flat=True):
        delivering.deliver(pk)


@dataclass
class Request:
    method: str
    query: dict
    body: dict | None


@dataclass
class Channel:
    number: str
    token: str
    messages: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    # The next answers, in place of the usual: (status, body, headers), HANG, or None for the usual.
    script: deque = field(default_factory=deque)
    headers: dict = field(default_factory=dict)  # for the usual answers

    @property
    def address(self):
        return f"https://discord.com/api/webhooks/{self.number}/{self.token}"

    @property
    def texts(self):
        return [text_of(message) for message in list(self.messages.values())]

    @property
    def methods(self):
        return [request.method for request in self.requests]

    @property
    def heard(self):
        """All that was ever sent to it."""
        return "\n".join(json.dumps(vars(each), ensure_ascii=False) for each in self.requests)

    @property
    def webhook(self):
        return Webhook.objects.get(number=self.number)


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.channels, self.strays, self.ids = {}, [], itertools.count(10**17)
        self.released = threading.Event()  # ends every hang

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()

    def channel(self):
        number = str(next(self.ids))
        self.channels[number] = Channel(number, f"Secret_key-{number[::-1]}")
        return self.channels[number]

    def connect(self, table, seat=None, by=None):
        """A new channel, for the campaign or for one seat."""
        channel = self.channel()
        table.do(by or seat or table.gm, webhooks.connect, seat, addresses.parse(channel.address))
        return channel

    def answer(self, path, request):
        found = ROUTE.fullmatch(path)
        if not (channel := found and self.channels.get(found[1])):
            self.strays.append(path)
            return error(404, 10015, "Unknown Webhook")
        channel.requests.append(request)
        if found[2] != channel.token:
            return error(401, 50027, "Invalid Webhook Token")
        scripted = channel.script.popleft() if channel.script else None
        if scripted is HANG:
            self.released.wait(60)
            return error(504)
        return scripted or self._usual(channel, found[3], request)

    def _usual(self, channel, number, request):
        if number and number not in channel.messages:
            return error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del channel.messages[number]
            return 204, None, channel.headers
        if wrong := _invalid(request.body):
            return error(400, 50035, "Invalid Form Body", errors={wrong: {}})
        number = number or str(next(self.ids))
        channel.messages[number] = channel.messages.get(number, {}) | request.body
        if request.method == "POST" and request.query.get("wait") != "true":
            return 204, None, channel.headers
        return 200, {"id": number, **channel.messages[number]}, channel.headers


def _invalid(body):
    content, embeds = body.get("content", ""), body.get("embeds", [])
    if len(content) > 2000 or not (content.strip() or embeds):
        return "content"
    if any(not 0 < len(embed["description"]) <= 4096 for embed in embeds):
        return "embeds"
    return "username" if BAD_NAME.search(body.get("username", "Hook")) else ""


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        request = Request(self.command, dict(parse_qsl(url.query)), json.loads(sent or "null"))
        status, body, headers = self.server.answer(url.path, request)
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body).encode()
        with suppress(OSError):  # the site may have given up
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_DELETE = respond

    def log_message(self, *arguments):
        pass
