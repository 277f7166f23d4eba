"""Gives a log that was written elsewhere, or by an earlier release, what history reads today.

An import and a migration both run these. So they take their models from the log, and may use only
the columns that existed at resolution's migration 0003. No part's `data` is changed.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Q

from resolution.contests.log_parts import goal_words
from resolution.contests.standing import RULING_KIND, restate
from resolution.dice.seeds import SEED, SOME_CHECKABLE
from resolution.history.stored_log import StoredLog
from resolution.posts import changes
from rpgtools import limits
from rpgtools.campaigns.models import AudienceKind, Reach
from rpgtools.campaigns.words import searchable
from rpgtools.text import shorten

# As release 0.1.0 worded them.
SEED_WORDS = "The dice seed is disclosed, so every roll so far can be checked."
UNMASKING = re.compile(r"(.{1,60}) is really (.{1,60})\.")
NEWS = re.compile(r"(.{1,60}) (?:appears|leaves the story|returns to the story)\.$|(.{1,60}?) is ")


def work_out_marks(log: StoredLog) -> None:
    """Archives leave these out. Each part's `standing` must start as its `outcome`."""
    marked = log.rows("campaigns.Entry").filter(Q(kind=RULING_KIND) | Q(voided=True))
    roots = sorted({target or pk for pk, target in marked.values_list("pk", "target")})
    log.write(roots, lambda batch: restate(batch, log.model("campaigns.Part")))
    changed = log.rows("campaigns.Entry").filter(kind__in=changes.CHANGES).exclude(target=None)
    posts = sorted(set(changed.values_list("target", flat=True)))
    log.write(posts, lambda batch: changes.mark(batch, log.model("campaigns.Part")))
    _reword_seeds(log)


def add_what_was_not_kept(log: StoredLog) -> None:
    """Once, for a log that release 0.1.0 wrote."""
    log.write(_goals(log), log.model("campaigns.Part").objects.bulk_create)
    if not log.rows("characters.FormerName").exists():  # an archive edited by hand may have some
        log.write(_former_names(log), log.model("characters.FormerName").objects.bulk_create)


def _reword_seeds(log: StoredLog) -> None:
    """They promised that every roll could be checked, even where there are no dice."""
    parts = log.rows("campaigns.Part")
    seeds = parts.filter(entry__in=log.rows("campaigns.Entry").filter(kind=SEED.key))
    if old := list(seeds.filter(data__text=SEED_WORDS).values_list("pk", flat=True)):
        known = parts.filter(rolled=True, sealed=False, entry__audience=AudienceKind.TABLE)
        text = SOME_CHECKABLE if known.exists() else "The table saw no dice, so has none to check."
        revised = {"text": text, "working": ""}
        marks = {"revised": revised, "folded": searchable(revised)}
        log.write(old, lambda batch: parts.filter(pk__in=batch).update(**marks))


def _goals(log: StoredLog) -> Iterator[Any]:
    """These were written for the GM's eyes, so no other player gets to read them now."""
    contests = log.rows("resolution.Contest").exclude(goal="").exclude(entry=None)
    for entry, goal, author, by_gm in contests.values_list(
        "entry", "goal", "author", "author__is_gm"
    ):
        own = not by_gm and " · " not in goal  # a challenged player's goal was joined to it
        data = {"text": goal_words(goal)}
        yield log.model("campaigns.Part")(
            campaign_id=log.campaign_id,
            entry_id=entry,
            reach=Reach.SEAT if own else Reach.GM,
            seat_id=author if own else None,
            data=data,
            folded=searchable(data),
        )


def _former_names(log: StoredLog) -> list[Any]:
    npcs = list(log.rows("characters.Character").filter(is_npc=True))
    present = {npc.alias_uid if npc.alias else npc.uid for npc in npcs if not npc.hidden}
    true_ids = {npc.uid for npc in npcs}
    names: dict[str, str] = {}
    really: dict[str, str] = {}
    worn: dict[tuple[str, str], str] = {}  # by character and false name, the id that it last had
    for _, subject, uid, name, unmasked in sorted([*_contestants(log), *_newsworthy(log)]):
        if uid in true_ids:
            names[subject] = shorten(name, limits.NAME)
            if subject != uid:
                worn[uid, name] = subject
            elif mask := worn.get((uid, unmasked)):
                really[mask] = uid
    former = log.model("characters.FormerName")
    return [
        former(campaign_id=log.campaign_id, subject=s, name=name, really=really.get(s, ""))
        for s, name in names.items()
        if s not in present and name.strip()
    ]


# An entry, the id that players knew someone by, their true id, their name, and any just unmasked.
Sighting = tuple[int, str, str, str, str]


def _contestants(log: StoredLog) -> Iterator[Sighting]:
    sides = log.model("resolution.Side").objects.filter(contest__campaign=log.campaign_id)
    logged = sides.filter(character__is_npc=True).exclude(logged_uid="")
    columns = ("contest__entry", "logged_uid", "character__uid", "logged_name")
    for entry, subject, uid, name in logged.values_list(*columns).iterator():
        yield entry or 0, subject, uid, name, ""


def _newsworthy(log: StoredLog) -> Iterator[Sighting]:
    """News such as "Rinaldo appears." is followed by a part with the true id, if that differs."""
    public = Q(entry__audience=AudienceKind.TABLE, entry__target=None, entry__contest=None)
    parts = log.rows("campaigns.Part").filter(public).exclude(subject="").order_by("entry", "pk")
    rows = parts.values_list("entry", "subject", "data").iterator()
    for entry, group in groupby(rows, itemgetter(0)):
        (_, subject, data), *more = group
        text, uid = data.get("text", ""), more[-1][1] if more else subject
        if subject == uid and (found := UNMASKING.fullmatch(text)):
            yield entry, subject, uid, found[2], found[1]
        elif found := NEWS.match(text):
            yield entry, subject, uid, found[1] or found[2], ""
