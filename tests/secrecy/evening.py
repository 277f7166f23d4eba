"""A random evening, played through the pages, and all that the player Ann can fetch of it."""

import difflib
import os
import random
import re
from contextlib import contextmanager
from unittest import mock

from django.conf import settings
from django.test import override_settings
from django.urls import reverse

from characters.models import Character
from characters.visibility import Cast
from resolution.contests.rendering import new_form
from resolution.dice import derive
from tests.contest_form import contest_form
from tests.crawl import UID, body, crawl, undone
from tests.discord import StandIn, deliver_all
from tests.factories import PCFactory
from tests.markup import Page
from tests.table import Table

# One evening a system by default; set RPGTOOLS_EVENINGS to search further.
# Odd seeds have open sheets and false names.
FIRST = int(os.environ.get("RPGTOOLS_FIRST_EVENING", 0))
SEEDS = range(FIRST, FIRST + int(os.environ.get("RPGTOOLS_EVENINGS", 1)))
NOISE = [
    (re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+)?(\+00:00)?"), "<moment>"),
    (re.compile(r"<time([^>]*)>[^<]*"), "<time>"),
    (re.compile(r'name="csrfmiddlewaretoken" value="\w+"'), "<csrf>"),
    (re.compile(r"\b[0-9a-f]{64}\b"), "<hash>"),
    (re.compile(r"\b[a-z2-7]{32}\b"), "<token>"),
    (re.compile(r"<svg[^>]*qr.*?</svg>"), "<qr>"),
]


def evenings(offset=0):
    """Each system with its seeds, so that even a single run has odd ones and even ones."""
    systems = enumerate(settings.SYSTEMS, offset)
    return [(system, seed + number % 2) for number, system in systems for seed in SEEDS]


class Evening(Table):
    """Each action has a name, from which its key, its choices and its dice all follow."""

    def __init__(self, system, seed):
        self.system, self.seed, self.heard, self.name = system, seed, [], "set-up"
        super().__init__(system)
        self.ann_pc = PCFactory(seat=self.ann, name="Aster", example=seed, approved=seed % 2)
        self.position = {"after": "", "revision": "", "patches": "yes"}

    def begin(self, name):
        self.name, self.count = name, 0
        self.random = random.Random(f"{self.seed} {name}")

    def post(self, seat, url, data=None, **more):
        self.count += 1
        answer = super().post(seat, url, data, key=f"{self.name}-{self.count}", **more)
        assert answer.status_code < 500
        if seat == self.ann:
            self.heard.append(f"{answer.status_code} {body(answer)}")
        return answer

    def faces(self, seed, sides, count, explode, side, nonce):
        return FAIR(f"scripted {self.seed}", sides, count, explode, side, nonce)

    def fill(self, seat, who, terms=None, chooser=None, **shared):
        """A contest form with random chips ticked, as far as the rules allow."""
        raw = contest_form(who, terms, **shared)
        for _ in range(3):  # one choice brings up others
            drawn = new_form(seat, Cast(seat), raw)
            for form in drawn.side_forms if terms else [drawn.terms_form, *drawn.side_forms]:
                for name, field in form.fields.items():
                    options = [str(value) for value, _ in getattr(field, "choices", ())]
                    if options and form.add_prefix(name) not in raw:
                        pick = chooser(form) if chooser else self.random
                        wanted = form is drawn.terms_form or pick.random() < 0.6
                        raw[form.add_prefix(name)] = [pick.choice(options)] if wanted else []
        return raw

    def play(self, seat, who, do="send", **form):
        return self.post(seat, self.url("contest"), self.fill(seat, who, **form), do=do)

    def press_any(self, seat, url, but=()):
        """Open a dialog or a form, type in every text field, and press some button."""
        forms = Page(self.get(seat, url, htmx=True)).forms
        presses = [(f, b) for f in forms for b in f.buttons if b.split(":")[0] not in but]
        if presses:
            form, button = self.random.choice(presses)
            texts = {name: f"Words {self.name}" for name in form.texts if "faces" not in name}
            self.post(seat, form.action, form.values | texts, do=button)

    def tools_of(self, character):
        return reverse("character_tools", args=[character.uid])

    def named(self, name):
        return Character.objects.get(campaign=self.campaign, name=name)

    def listen(self):
        """What Ann's open page has been sent since she last listened."""
        events = body(self.get(self.ann, self.url("stream"), **self.position))
        for key, pattern in [
            ("after", r"^id: (\w+)"),
            ("revision", r"(?:stale|patch)\ndata: (\w+)"),
        ]:
            self.position[key] = [self.position[key], *re.findall(pattern, events, re.M)][-1]
        if not events.startswith("event: poll"):
            self.heard.append(events)
        self.overhear()

    def overhear(self):
        """What the table's Discord channel and her own have been sent since."""
        deliver_all()
        for whose, channel in self.channels.items():
            if channel.requests:
                self.heard.append(f"Discord, {whose}: {channel.heard}")
                channel.requests.clear()

    def everything(self):
        """With times blanked, and random ids numbered as they are met."""
        self.overhear()
        assert self.channels["the table's"].messages
        history = self.url("history")
        searches = [f"{history}?q={word}" for word in ("words", "hush", "lurker", "a")]
        searches += [f"{history}?q={word}&in=pages" for word in ("name+0", "hush+0")]
        outcomes = [f"{history}?outcome={each}" for each in ("win", "loss", "success", "tie")]
        counts = [reverse("home"), self.url("unread"), self.url("link_suggestions")]
        searches.append(self.url("download_notebook"))
        starts = [self.url("table"), self.url("stream"), *counts, *searches, *outcomes]
        pages = crawl(self.client(self.ann), *starts, of_a_kind=4)
        text = "\n".join([*self.heard, *(f"{u} {r.status_code}\n{body(r)}" for u, r in pages)])
        for pattern, blank in NOISE:
            text = pattern.sub(blank, text)
        ids = {}
        return UID.sub(lambda found: ids.setdefault(found[0], f"<id {len(ids)}>"), text)


FAIR = derive.faces_for


@contextmanager
def played(kind, *arguments):
    with undone(), StandIn() as discord, override_settings(DISCORD_URL=discord.url):
        evening = kind(*arguments)
        evening.channels = {
            "the table's": discord.connect(evening),
            "Ann's": discord.connect(evening, evening.ann),
        }
        with mock.patch.object(derive, "faces_for", evening.faces):
            yield evening


def difference(one, other):
    """The start of what differs, or nothing."""
    if one == other:
        return ""
    pairs = zip(one.splitlines(), other.splitlines(), strict=False)
    first = next((n for n, (a, b) in enumerate(pairs) if a != b), 0)
    near = [text.splitlines()[max(first - 3, 0) : first + 12] for text in (one, other)]
    return "\n".join(line[:600] for line in difflib.unified_diff(*near)) or "The lengths differ"
