"""Every button of every form, pressed with bad values: no crash, and text stays text."""

import os
import random
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import resolve

from resolution.demo import campaigns
from tests.crawl import HTMX, body, crawl, undone
from tests.markup import Page
from tests.table import client_for

MARKUP = "<x-y a='\"'>"
BAD = ["", "-1", "9" * 30, "1e9", "nan", "²", "a\0b", "ß" * 30_000, "ﷺ" * 59, "../..", "{{", "[]"]
ROUNDS = int(os.environ.get("RPGTOOLS_BAD_ROUNDS", 2))
ENDINGS = ("/account/", "/delete/", "/people/", "/switch/", "/demo/")


def presses(client, stage):
    """Each kind of button that this seat can reach, once."""
    found = {}
    sheet = stage.players[0].characters.first().get_absolute_url()
    for _, response in crawl(client, stage.campaign.get_absolute_url(), sheet, of_a_kind=3):
        for form in Page(response).forms:
            route = resolve(urlsplit(form.action).path).route
            for button in form.buttons or [""]:
                if not any(part in form.action for part in ENDINGS):
                    found.setdefault((route, button.split(":")[0], len(form.texts)), (form, button))
    return found.values()


def send(client, form, values):
    if form.method == "post":
        return client.post(form.action, values, headers=HTMX)
    return client.get(form.action, values)


@pytest.mark.parametrize("as_gm", [True, False])
@pytest.mark.parametrize("system", settings.SYSTEMS)
def test_bad_values_are_refused_and_markup_stays_text(db, system, as_gm):
    stage, chance = campaigns.play(system), random.Random(0)
    stage.campaign.characters.update(locked=False)
    client = client_for(stage.gm if as_gm else stage.players[0])
    found = presses(client, stage)
    for form, button in found:
        names = sorted({*form.values, *form.options, *form.texts})
        for _ in range(ROUNDS):
            spoilt = {name: chance.choice(BAD) for name in chance.sample(names, min(len(names), 3))}
            pressed = (
                button if chance.random() < 0.7 else f"{button.split(':')[0]}:{chance.choice(BAD)}"
            )
            with undone():
                answer = send(client, form, {**form.values, **spoilt, "do": pressed})
            assert answer.status_code < 500, (form.action, pressed, spoilt)

    for form, button in found:
        if form.texts and not button.startswith(("delete", "retire", "withdraw", "hand")):
            typed = {name: MARKUP for name in form.texts if not name.endswith("faces")}
            assert "<x-y" not in body(send(client, form, {**form.values, **typed, "do": button}))
    pages = [
        r
        for _, r in crawl(client, stage.campaign.get_absolute_url())
        if "html" in r.get("Content-Type", "")
    ]
    assert any("&lt;x-y" in body(page) for page in pages)
    assert all(page.status_code < 500 for page in pages)
    assert not any("<x-y" in body(page) for page in pages)
