"""One cast for view tests: a GM, the players Ann and Ben, and a stranger."""

import html
import re

from django.test import Client
from django.urls import reverse

from resolution.demo.scripted import ScriptedCampaign, contest_form
from rpgtools.campaigns import seating
from rpgtools.campaigns.models import User


def words(response):
    """What a page says, without its markup."""
    text = re.sub(r"<[^>]+>", " ", response.content.decode())
    return " ".join(html.unescape(text).split())


def client_for(seat=None):
    """A browser of its own, holding this seat or none."""
    client = Client()
    client.user = User.objects.create()
    client.force_login(client.user, backend="django.contrib.auth.backends.ModelBackend")
    if seat:
        seating.hold(seat, client.user)
    return client


class Table(ScriptedCampaign):
    """Set things up in game verbs (see `ScriptedCampaign`), then `get` and `post` as any seat."""

    def __init__(self, system, name="The Test"):
        super().__init__(system, name, "Gail")
        self.ann, self.ben = self.join("Ann"), self.join("Ben")
        self.clients = {}

    def client(self, seat):
        if seat not in self.clients:
            self.clients[seat] = client_for(seat)
        return self.clients[seat]

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.uid, *args])

    def get(self, seat, url, /, htmx=False, **query):
        return self.client(seat).get(url, query, headers={"HX-Request": "true"} if htmx else {})

    def post(self, seat, url, data=None, **more):
        headers = {"HX-Request": "true"}
        return self.client(seat).post(url, {**(data or {}), **more}, headers=headers)

    def page(self, seat):
        """What the table page says to this seat."""
        return words(self.get(seat, self.url("table")))

    def history(self, seat, **query):
        return words(self.get(seat, self.url("history"), **query))

    def send(self, seat, *form, do="send", pending=None, **more):
        """Post `contest_form(...)`. `do=""` only previews it."""
        url = self.url("contest", *([pending.uid] if pending else []))
        return self.post(seat, url, contest_form(*form, **more), do=do)
