"""An action on many characters holds the write lock, so its statements must not grow with them."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import crowds, disclosure, services, several, systems, tags
from characters.arabian import store
from characters.arabian.list_changes import relisted
from characters.arabian.rules import build, ledger
from characters.arabian.rules.house import Rename
from characters.arabian.rules.sheet import Condition, Function, LedgerLine, Purchase, PurchaseKind
from characters.editing import changing
from characters.files import sheet_file
from characters.models import Character
from resolution.preparing import services as preparing
from rpgtools import limits
from rpgtools.campaigns import seating
from rpgtools.campaigns.acts import acting_as
from rpgtools.refusal import Refusal
from tests.factories import CampaignFactory, PCFactory, gm_of
from tests.factories.characters import ready_made
from tests.table import Table

pytestmark = pytest.mark.django_db

FIXED = 50  # statements, whoever takes part
ENTRY = 2  # more for each line in the log; one that has chosen readers takes a third


@contextmanager
def at_most(statements):
    with CaptureQueriesContext(connection) as run:
        yield
    assert len(run) <= statements


def crowd(table, count):
    file = ready_made(table.campaign.system, 0)
    return table.do(table.gm, crowds.add, [crowds.Newcomer("Guard", file)] * count)


def press(table, do, npcs):
    done = table.post(table.gm, table.url("several_npcs"), npc=[n.uid for n in npcs], do=do)
    assert done.status_code < 400


def test_a_hundred_npcs_are_pasted_and_dealt_with_in_few_statements():
    table = Table("pickfive")
    table.client(table.gm)  # signing in is not counted
    lines = "\n".join(f"Guard {n}: WAR WAR END END Pattern" for n in range(100))
    with at_most(FIXED):
        table.post(table.gm, table.url("pickfive:paste"), lines=lines, do="add")
    npcs = list(table.campaign.characters.all())
    assert len(npcs) == 100
    side = table.side_scene("The gate", table.ann)
    for do in ("enter", "exit", f"enter:{side.uid}", "tag:watch"):
        with at_most(FIXED):
            press(table, do, npcs)
    prepared = table.do(table.gm, preparing.prepare, "The wall")
    table.do(table.gm, preparing.add_to_cast, prepared, npcs[:50], revealed=True)
    prepared.is_side = True
    preparing.set_members(prepared, [table.ann, table.ben])
    with at_most(FIXED + 50 * (ENTRY + 1)):
        table.do(table.gm, preparing.start, prepared)
    for do in ("reveal", "retire"):
        with at_most(FIXED + 100 * ENTRY):
            press(table, do, npcs)
    assert table.campaign.characters.filter(hidden=False, retired=True).count() == 100


@pytest.mark.parametrize("system", ["pickfive", "notamber", "arabian", "brawn"])
def test_copies_made_together_are_those_made_one_by_one(system):
    table = Table(system)
    together, singly = (gm_of(CampaignFactory(system=system)) for _ in range(2))
    seating.hold(together, table.client(table.gm).user)
    written = dict.fromkeys(("concept", "known_for", "description", "notes"), "Words")
    written |= {"false_name": "Nobody", "false_description": "Hooded", "statuses": ["hurt"]}
    written |= {"answers": [{"question": "Why?", "answer": "Because."}]}
    files = [ready_made(system, 0) | written, ready_made(system, 1), None]
    npcs = [table.do(table.gm, services.create, "Guard", file=f, npc=True) for f in files]
    table.do(table.gm, tags.add, npcs[:1], ["watch"])
    press(table, f"copy:{together.uid}", npcs)
    with acting_as(singly) as act:
        for npc in npcs:
            services.copy_of(act, Character.objects.get(pk=npc.pk), table.gm)

    def cast(gm):
        own = ("id", "uid", "alias_uid", "campaign_id", "created", "revision")
        rows = gm.campaign.characters.order_by("pk")
        return [
            {column: value for column, value in row.items() if column not in own}
            for row in rows.values()
        ] + [
            (sheet_file.dump_for(npc, gm), tags.of(npc), [*npc.versions.values("summary", "data")])
            for npc in rows
        ]

    assert len(cast(singly)) == 6
    assert cast(together) == cast(singly)
    if system != "brawn":  # which has the interface's plain `begin_all`
        with at_most(FIXED):
            crowd(table, 20)


def test_namesakes_revealed_together_are_numbered_as_one_by_one():
    def names_read(reveal):
        table = Table("brawn")
        npcs = crowd(table, 6)
        for npc in npcs[2:4]:
            disclosure.set_alias(npc, "Guard")
        aside = table.inside(table.side_scene("Aside", table.ann), table.gm)
        table.do(aside, reveal, several.npcs_of(table.gm)[2:])
        rows = table.campaign.characters.order_by("pk")
        in_private = [npc.known_as(table.ann).name for npc in rows.all()]
        table.do(table.gm, reveal, several.npcs_of(table.gm)[1::2])
        met = [face.name for npc in rows if (face := npc.known_as(table.ann)).seen]
        assert len(set(met)) == len(met) == 5
        return in_private, [(npc.public_name, npc.in_scene) for npc in rows]

    def one_by_one(act, npcs):
        for npc in npcs:
            with changing(act, npc):
                disclosure.reveal(act, npc)

    assert names_read(several.reveal) == names_read(one_by_one)


def test_a_large_party_is_awarded_rested_and_refreshed_in_few_statements():
    table = Table("arabian")
    table.client(table.gm)
    uids = [npc.uid for npc in crowd(table, 30)]
    party = table.campaign.characters
    party.update(is_npc=False, hidden=False, seat=table.ann)
    first = store.sheet_of(party.first())
    spent = tuple(replace(each, used=True) for each in first.advantages)
    worn = replace(first, advantages=spent, conditions=frozenset([Condition.TIRED]))
    store.save_all([(pc, worn) for pc in party.all()])
    with at_most(FIXED + 30 * ENTRY):
        table.post(table.gm, table.url("arabian:award"), {"award-amount": 3, "award-who": uids})
    with at_most(FIXED):
        table.post(table.gm, table.url("arabian:rest"))
    with at_most(FIXED):
        table.do(table.gm, preparing.start_unprepared, "Dawn")
    name = first.specializations[0].name
    with at_most(2 * FIXED), acting_as(table.gm) as act, relisted(act) as renames:
        act.campaign.arabian.specializations.filter(name=name).update(name="Renamed")
        renames.append(Rename(name, "Renamed"))
    for sheet in store.sheets_of(list(party.all())):
        assert (sheet.experience, sheet.conditions) == (3, frozenset())
        assert (sheet.advantages, sheet.specializations[0].name) == (first.advantages, "Renamed")


def test_a_cast_and_one_step_are_bounded_in_lines(monkeypatch):
    table = Table("arabian")
    pc = PCFactory(seat=table.ann)
    lines = systems.get("arabian").lines_of(pc)
    assert lines == store.lines_in(table.campaign) > 0
    monkeypatch.setattr(limits, "CAST_LINES", lines)
    for add in (lambda: crowd(table, 1), lambda: PCFactory(seat=table.ben)):
        with pytest.raises(Refusal, match="these are full"):
            add()
    assert table.campaign.characters.count() == 1
    monkeypatch.setattr(limits, "LINES_AT_ONCE", lines - 1)
    award = {"award-amount": 3, "award-who": pc.uid}
    assert b"Choose fewer" in table.post(table.gm, table.url("arabian:award"), award).content


def test_a_ledger_is_unwound_once_and_a_thing_at_a_time(monkeypatch):
    start, steps, moved = store.sheet_of(PCFactory(seat=Table("arabian").ann)), [], ledger._moved
    sheet, bought = start, Purchase(PurchaseKind.FUNCTION, function=Function.FIGHT)
    for _ in range(5):
        lines = (*sheet.ledger, LedgerLine(0, "", bought))
        sheet = replace(ledger.with_purchase(sheet, bought), ledger=lines)
    monkeypatch.setattr(ledger, "_moved", lambda *step: steps.append(step) or moved(*step))
    assert build.problems(sheet) == build.problems(sheet)
    assert ledger.starting(sheet) == start
    assert len(steps) == 1
