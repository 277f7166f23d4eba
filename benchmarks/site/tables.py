"""Campaigns to measure, made through the product's own actions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils.crypto import get_random_string

from benchmarks.client import Person
from characters import services
from characters import systems as sheet_systems
from characters.arabian.rules.sheet import Function
from characters.arabian.store import sheet_of
from characters.models import Character
from characters.visibility import Cast
from resolution.arabian import rounds, stakes
from resolution.arabian.models import Stake
from resolution.arabian.rollers import named_targets
from resolution.arabian.rules.pool import Use
from resolution.arabian.spec import Choices, Side, Spec, Terms
from resolution.contests import rulings
from resolution.contests.rendering import form_showing, new_form
from resolution.contests.services import resolve
from resolution.demo import campaigns as demo
from resolution.demo.scripted import ScriptedCampaign
from resolution.models import Progress
from resolution.notebook import services as notebook
from rpgtools.campaigns import seating
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, only
from rpgtools.campaigns.models import Entry, Seat, User

PLAYERS, PCS, NPCS = 5, 6, 30
EVENING = 100  # entries
PAGES = 200  # in a notebook, of about 3,000 characters each
QUICK_NPCS: dict[str, dict[str, Any]] = {
    "pickfive": {"picks": ["Warfare", "Strength"]},
    "notamber": {"tier": 2},
    "arabian": {"pools": {"job": 4, "otherwise": 2}},
}
TALK = (
    "I follow the porter as far as the second courtyard, and wait there.",
    "The steward counts the cups twice and looks straight at you.",
    "Is there a window? I would like to be near the window.",
    "Somewhere below, a gate is being barred for the night.",
    "I offer the captain the letter, seal upwards, and say nothing at all.",
)
TITLES = ("Over the garden wall", "Who carries the wine?", "A word with the steward", "")


@dataclass(frozen=True)
class Table:
    uid: str
    people: list[Person]  # the GM, then the players
    rolls: list[tuple[Person, dict[str, list[str]]]]  # who can send what, in Arabian Knights
    foes: Sequence[str] = ()

    @property
    def path(self) -> str:
        return f"/c/{self.uid}/"

    @property
    def gm(self) -> Person:
        return self.people[0]

    @property
    def player(self) -> Person:
        return self.people[1]


@transaction.atomic
def busy(system: str) -> Table:
    """The demo campaign, with its log, secrets and queue, and its cast made up to full size."""
    script = demo.play(system)
    _fill(script)
    return _seated(script, [])


@transaction.atomic
def small() -> Table:
    """Six seats, and one character to roll for."""
    script = ScriptedCampaign("arabian")
    for number in range(PLAYERS):
        script.join(f"Player {number + 1}")
    return _seated(script, [script.pc(script.players[0], _ready_made(script)[0])])


@transaction.atomic
def played() -> Table:
    """A full Arabian Knights cast and one evening's log. Two of these differ only by their dice."""
    script, chance = ScriptedCampaign("arabian"), Random(0)
    _fill(script)
    cast = list(script.campaign.characters.order_by("pk"))
    party, npcs = cast[:PCS], cast[PCS:]
    entries = Entry.objects.filter(campaign=script.campaign)
    while (logged := entries.count()) < EVENING:
        pc, luck = chance.choice(party), chance.random()
        assert pc.seat
        if logged % 25 == 0:
            script.scene(f"The palace, hour {logged // 25}")
        elif luck < 0.45:
            spec = roll_for(pc, chance.choice(list(Function)))
            script.do(pc.seat, resolve, replace(spec, title=chance.choice(TITLES)))
        elif luck < 0.65:
            audience = GM_ONLY if luck < 0.5 else TABLE
            fight = Terms(Function.FIGHT)
            script.contest(script.gm, [chance.choice(npcs), pc], fight, audience=audience)
        elif luck < 0.7:
            script.say(script.gm, chance.choice(TALK), only(pc.seat))
        else:
            script.say(pc.seat, chance.choice(TALK))
    for tie in script.campaign.contests.filter(progress=Progress.TIED):
        script.do(script.gm, rulings.let_stand, tie)
    return _seated(script, party)


@transaction.atomic
def fighting() -> Table:
    """A full Arabian Knights cast in its first round."""
    script = ScriptedCampaign("arabian")
    _fill(script)
    script.do(script.gm, rounds.begin, 1)
    foes = script.campaign.characters.filter(is_npc=True, hidden=False).order_by("pk")
    return replace(_seated(script, []), foes=[foe.uid for foe in foes])


@transaction.atomic
def next_round(table: Table) -> None:
    """With no harm waiting. If that ends the first round, each player attacks before it does."""
    gm = Seat.objects.select_related("campaign").get(uid=table.gm.seat)
    now = gm.campaign.arabian_rounds.get().number
    for person, foe in zip(table.people[1:] if now == 1 else (), table.foes, strict=False):
        with acting_as(Seat.objects.get(uid=person.seat)) as act:
            resolve(act, new_form(act.seat, Cast(act.seat), {"against": [foe]}).spec)
    with acting_as(gm) as act:
        for stake in Stake.objects.filter(campaign=gm.campaign, proposed=True):
            stakes.skip(act, stake)
        rounds.begin(act, now + 1)


@transaction.atomic
def write_notebook(table: Table) -> None:
    """Every page has the words that the log has, and so is found by a search for a common one."""
    chance = Random(0)
    with acting_as(Seat.objects.get(uid=table.gm.seat)) as act:
        for number in range(PAGES):
            text, secret = (" ".join(chance.choices(TALK, k=lines)) for lines in (35, 10))
            page = notebook.create(act, f"Place {number + 1}", text, gm_text=secret)
            if number % 2:
                notebook.set_audience(act, page, TABLE)


@transaction.atomic
def double_npcs(table: Table) -> None:
    with acting_as(Seat.objects.get(uid=table.gm.seat)) as act:
        for npc in list(act.campaign.characters.filter(is_npc=True, retired=False)):
            services.duplicate(act, npc, on_stage=True)


def roll_for(pc: Character, function: Function = Function.FIGHT) -> Spec:
    """A roll by its player, with something of everything in its pool."""
    assert pc.seat
    sheet = sheet_of(pc)
    choices = Choices(
        specializations=tuple(each.name for each in sheet.specializations_of(function)[:1]),
        gear=(Use(sheet.gear[0].name, (sheet.gear[0].properties[0].name,)),),
        advantages=tuple(each.name for each in sheet.advantages if each.type == "passive"),
        circumstance=1,
    )
    terms = Terms(function, named_targets(pc.seat.campaign)["Standard"])
    return Spec(pc.seat, (Side(pc, choices),), terms)


def _posted(spec: Spec) -> dict[str, list[str]]:
    """The roll as its own form would send it, for the measures that go through the server."""
    return form_showing(spec, Cast(spec.seat)).as_posted()


def _ready_made(script: ScriptedCampaign) -> list[dict[str, Any]]:
    return [dict(file) for file in sheet_systems.get(script.campaign.system).ready_made()]


def _fill(script: ScriptedCampaign) -> None:
    """One NPC in five has a whole sheet, one in three is hidden, and one in six has a status."""
    characters, sheets = (
        script.campaign.characters.filter(retired=False),
        cycle(_ready_made(script)),
    )
    for number in range(len(script.players), PLAYERS):
        script.join(f"Player {number + 1}")
    for seat in islice(cycle(script.players), characters.filter(is_npc=False).count(), PCS):
        script.pc(seat, next(sheets))
    for number in range(characters.filter(is_npc=True).count(), NPCS):
        sheet = QUICK_NPCS[script.campaign.system] if number % 5 else next(sheets)
        npc = script.npc({**sheet, "name": f"Courtier {number + 1}"}, hidden=number % 3 == 0)
        if number % 6 == 1:
            with script.changing(npc) as act:
                services.add_status(act, npc, "suspicious")


def _seated(script: ScriptedCampaign, rollers: list[Character]) -> Table:
    people = {seat.pk: _signed_in(seat) for seat in [script.gm, *script.players]}
    rolls = [(people[pc.seat_id], _posted(roll_for(pc))) for pc in rollers if pc.seat_id]
    return Table(script.campaign.uid, list(people.values()), rolls)


def _signed_in(seat: Seat) -> Person:
    user = User.objects.create(name=seat.name)
    seating.hold(seat, user)
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    token = get_random_string(32)
    signed_in = f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
    return Person(seat.uid, f"{signed_in}; {settings.CSRF_COOKIE_NAME}={token}", token)
