"""Every address, by every method, from every kind of visitor."""

import re

import pytest
from django.apps import apps
from django.conf import settings
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from resolution.demo import campaigns
from rpgtools.campaigns import seating
from rpgtools.campaigns.models import HasUid, Part
from tests.crawl import HTMX, UID, body, crawl, undone, writes
from tests.factories import SeatFactory
from tests.markup import Page
from tests.table import client_for

ALLOWED = {
    "seated": {"gm", "owner", "other"},
    "gm": {"gm"},
    "sheet reader": {"gm", "owner", "other"},
    "owner or gm": {"gm", "owner"},
    "sheet gm": {"gm"},
}
OUTSIDERS = {"removed", "foreign gm", "stranger", "anonymous"}
MARK = "Foreignword"


def routes(resolver=None, prefix="", namespace=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, route, pattern.namespace or namespace)
        else:
            yield route, pattern.callback, namespace


def test_every_address_declares_who_may_use_it():
    for route, view, _ in routes():
        access = getattr(view, "access", None)
        assert access in {"public", *ALLOWED}, route
        assert (access == "public") == (not re.search(":(campaign|character)>", route)), route
        assert "<int:" not in route


def rows():
    ours = [m for m in apps.get_models() if m._meta.app_label not in ("sessions", "axes", "auth")]
    return {(model, row["id"]): row for model in ours for row in model.objects.values()}


class World:
    """Two played-in campaigns of one system, and a browser for each kind of visitor."""

    def __init__(self, system):
        self.foreign = campaigns.play(system)
        self.foreign.campaign.characters.update(name=MARK)
        self.foreign.campaign.seats.update(name=MARK)
        Part.objects.update(data={"text": MARK, "who": MARK})
        foreign_gm = client_for(self.foreign.gm)
        self.foreign_rows = rows()
        self.home = home = campaigns.play(system)
        owner = home.players[0]
        other, gone = SeatFactory.create_batch(2, campaign=home.campaign)
        self.character = owner.characters.first()
        self.character.locked = False
        self.character.save()
        self.clients = {
            "gm": client_for(home.gm),
            "owner": client_for(owner),
            "other": client_for(other),
            "removed": client_for(gone),
            "foreign gm": foreign_gm,
            "stranger": client_for(),
            "anonymous": Client(),
        }
        home.do(home.gm, seating.remove, gone)

    def pages(self, who):
        starts = [self.home.campaign.get_absolute_url(), self.character.get_absolute_url()]
        return list(crawl(self.clients[who], *starts))

    def swapper(self):
        """A function that replaces each id in a text with another campaign's id of that kind."""
        kinds = {r["uid"]: m for (m, _), r in rows().items() if issubclass(m, HasUid)}
        theirs = {m: r["uid"] for (m, _), r in self.foreign_rows.items() if issubclass(m, HasUid)}
        return lambda text: UID.sub(lambda found: theirs.get(kinds.get(found[0]), found[0]), text)


@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_who_can_reach_what(db, system):
    world = World(system)
    with writes() as made:
        pages = {who: world.pages(who) for who in ("gm", "owner")}
    assert made == [], "looking changed something"
    only_those_allowed_get_in(world, pages["gm"])
    for who, theirs in pages.items():
        with undone():
            another_campaigns_ids_reach_nothing(world, who, theirs)


def only_those_allowed_get_in(world, pages):
    found = [url for url, _ in pages] + [f.action for _, r in pages for f in Page(r).forms]
    samples = {m.route: m.kwargs for m in (resolve(url.split("?")[0]) for url in found)}
    own = {"campaign": world.home.campaign.uid, "character": world.character.uid}

    for route, view, namespace in routes():
        if view.access == "public":
            continue
        values = samples.get(route, {}) | own
        url = "/" + re.sub(r"<\w+:(\w+)>", lambda name: values.get(name[1], "x"), route)  # noqa: B023
        allowed = ALLOWED[view.access] if namespace in ("", world.home.campaign.system) else set()
        for who, client in world.clients.items():
            for method in ("GET", "POST", "DELETE") if who in OUTSIDERS else ("GET", "POST"):
                with undone(), writes() as made:
                    status = client.generic(method, url, headers=HTMX).status_code
                if who in allowed:
                    assert status < 500, (who, method, route)
                    if (who, method) == ("gm", "GET") and route in samples and "uid" not in values:
                        assert status not in (403, 404), (method, route)
                else:
                    assert status in ((404,) if who in OUTSIDERS else (403, 404)), (
                        who,
                        method,
                        route,
                    )
                    assert made == [], (who, method, route)


def another_campaigns_ids_reach_nothing(world, who, pages):
    client, swap, tried = world.clients[who], world.swapper(), set()
    answers = []
    for url, response in pages:
        head, tail = re.match(r"(/\w*/?\w*)(.*)", url).groups()
        if swap(tail) != tail:
            answers.append(client.get(head + swap(tail)))
        for form in Page(response).forms:
            values = form.values | {
                n: v[-1:] for n, v in form.options.items() if swap(v[-1]) != v[-1]
            }
            values = {swap(n): [swap(each) for each in v] for n, v in values.items()}
            head, tail = re.match(r"(/\w*/?\w*)(.*)", form.action).groups()
            for button in form.buttons or [""]:
                attempt = (resolve(form.action.split("?")[0]).route, button.split(":")[0])
                foreign = (swap(tail), swap(button), values) != (tail, button, form.values)
                if foreign and attempt not in tried and form.method == "post":
                    tried.add(attempt)
                    sent = {**values, "do": swap(button)}
                    answers.append(client.post(head + swap(tail), sent, headers=HTMX))

    assert len(answers) > 5
    assert all(answer.status_code < 500 for answer in answers)
    assert not any(MARK in body(answer) for answer in answers)
    after = rows()
    assert {key: after.get(key) for key in world.foreign_rows} == world.foreign_rows
    for (model, pk), row in after.items():
        if (model, pk) not in world.foreign_rows:
            links = [(f.related_model, row[f.attname]) for f in model._meta.fields if f.is_relation]
            assert not any(link in world.foreign_rows for link in links), model
            assert MARK not in str(row)
