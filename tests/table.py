"""One cast for view tests: a GM, the players Ann and Ben, and a stranger."""

import html
import re

from django.test import Client
from django.urls import reverse

from resolution.demo.scripted import ScriptedCampaign
from rpgtools.campaigns import side_scenes, visible_entries
from rpgtools.campaigns.models import Entry
from rpgtools.campaigns.visible_scenes import seat_at
from tests.contest_form import contest_form
from tests.factories import CampaignFactory, SeatFactory, UserFactory, gm_of


def words(response):
    """What a page says, without its markup."""
    text = re.sub(r"<[^>]+>", " ", response.content.decode())
    return " ".join(html.unescape(text).split())


def client_for(seat=None):
    """A browser of its own, holding this seat or none."""
    client = Client()
    client.user = UserFactory(holds=[seat] if seat else [])
    client.force_login(client.user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def read_by(seat, name="table", **query):
    """What one of the campaign's pages says to a seat that is at no `Table`, as in a demo."""
    return words(client_for(seat).get(reverse(name, args=[seat.campaign.uid]), query))


def latest_entries(seat, count=1):
    """The end of the log as this seat reads it, newest first."""
    return visible_entries.load(seat, Entry.objects.in_view(seat).order_by("-pk")[:count])


class Table(ScriptedCampaign):
    """Play through the services (see `ScriptedCampaign`), then `get` and `post` as any seat."""

    join = pc = npc = None  # the demo's ways to make people: tests use tests/factories

    def __init__(self, system, name="The Test", **campaign):
        self.campaign = CampaignFactory(system=system, name=name, **campaign)
        self.gm = gm_of(self.campaign)
        self.ann = SeatFactory(campaign=self.campaign, name="Ann")
        self.ben = SeatFactory(campaign=self.campaign, name="Ben")
        self.clients = {}

    def client(self, seat):
        if seat not in self.clients:
            self.clients[seat] = client_for(seat)
        return self.clients[seat]

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.uid, *args])

    def side_scene(self, title, *players):
        return self.do(self.gm, side_scenes.open_scene, title, players)

    def inside(self, scene, seat):
        """The seat on that scene's tab. Whatever is done, got or posted as it comes from there."""
        return seat_at(seat_at(seat, None), scene.pk)

    def get(self, seat, url, /, htmx=False, **query):
        if seat.side_scene:
            query["side"] = seat.side_scene.uid
        return self.client(seat).get(url, query, headers={"HX-Request": "true"} if htmx else {})

    def post(self, seat, url, data=None, **more):
        headers = {"HX-Request": "true"}
        if seat.side_scene and "?" not in url:
            url = f"{url}?{seat.side_scene.query}"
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
