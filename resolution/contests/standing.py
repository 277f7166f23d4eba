"""Marks that say what stands of a roll, once it has been ruled on or voided.

A part's `data` and `outcome` stay as they were logged. Its `standing` outcome and `revised` words
follow from the rest of the log, so that they can always be worked out again: after a ruling or a
void, on import, and in a migration. For the last of these, `restate` is given its model.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Q

from resolution.contests.verdict import declaration
from rpgtools import limits
from rpgtools.campaigns.models import Outcome, Part, Reach
from rpgtools.campaigns.words import revised_words, searchable
from rpgtools.text import shorten

RULING_KIND = "ruling"
BY_RULING, OVERRULED = "By the GM’s ruling", "Overruled"
UNNAMED_RULING = "The GM rules: "  # how release 0.1.0 began a ruling's title
SHARED = (Reach.ALL, Reach.PLAYERS)
# An outcome as it is told of one side, whether or not there was an opponent.
ALONE: dict[str, str] = {Outcome.WIN: Outcome.SUCCESS, Outcome.LOSS: Outcome.FAILURE}

Parts = Sequence[Part]


def restate(roots: Collection[int], model: type[Part] = Part) -> None:
    """Bring the marks up to date on these entries, and on those that follow from them."""
    entries: Any = model._meta.get_field("entry").related_model
    family = entries.objects.filter(Q(pk__in=roots) | Q(target__in=roots))
    parts = list(model.objects.filter(entry__in=family).select_related("entry").order_by("pk"))
    before = [(part.standing, part.revised) for part in parts]
    by_entry: dict[int, list[Part]] = defaultdict(list)
    sequels: dict[int | None, list[Parts]] = defaultdict(list)
    for part in parts:
        by_entry[part.entry_id].append(part)
        counts = not part.entry.voided and part.entry.kind != RULING_KIND
        part.standing = part.outcome if counts else ""
        if "voice" not in part.data:  # a post's mark is its latest text, which no void changes
            part.revised = None
    for _, told in sorted(by_entry.items()):
        sequels[told[0].entry.target_id].append(told)
    for root in by_entry.keys() & set(roots):
        _mark(by_entry[root], sequels[root])

    changed = [p for p, was in zip(parts, before, strict=True) if (p.standing, p.revised) != was]
    for part in changed:
        part.folded = searchable(revised_words(part.data, part.revised))
    model.objects.bulk_update(changed, ["standing", "revised", "folded"], batch_size=100)


def ruling_heading(roll: Parts) -> dict[str, str]:
    """A ruling's `title` and `who`, which name its roll as the roll's whole audience reads it."""
    head: dict[str, Any] = next((part.data for part in roll if part.reach in SHARED), {})
    title = shorten(head.get("title", "a contest"), limits.LINE)
    return {"title": f"The GM rules on “{title}”", "who": shorten(head.get("who", ""), limits.LINE)}


def _mark(roll: Parts, sequels: Sequence[Parts]) -> None:
    rulings = [told for told in sequels if told[0].entry.kind == RULING_KIND]
    heading = ruling_heading(roll)
    for head, *_ in rulings:
        if head.data.get("title", "").startswith(UNNAMED_RULING):
            _revise(head, **heading)
    if roll[0].entry.voided:
        return
    if in_force := [told for told in rulings if not told[0].entry.voided]:
        *earlier, latest = in_force
        outcomes = _outcomes(latest)
        _overrule(roll, outcomes, latest[0].data.get("verdict", ""))
        for told in earlier:
            if _outcomes(told) != outcomes:
                _revise(told[0], verdict="", badges=[OVERRULED])
    sides = {part.subject: part.standing for part in _sides(roll, unless=Reach.PLAYERS)}
    quotes = _quote([p.data for p in roll if p.reach in SHARED])
    now = _quote([revised_words(p.data, p.revised) for p in roll if p.reach in SHARED])
    for told in sequels:
        if told[0].entry.kind != RULING_KIND:
            _follow(told, sides, quotes, now)


def _overrule(roll: Parts, outcomes: Sequence[str], said: str) -> None:
    if outcomes == _outcomes(roll):
        return
    # Side by side in order, since unseen sides share the empty id.
    for unless in (Reach.PLAYERS, Reach.TWIN):
        for part, outcome in zip(_sides(roll, unless=unless), outcomes, strict=False):
            part.standing = outcome
    true_names = {p.subject: p.data["who"] for p in roll[::-1] if _names_a_side(p)}
    names = [true_names.get(part.subject, "") for part in _sides(roll, unless=Reach.PLAYERS)]
    won = Outcome.WIN in outcomes
    truly = declaration(outcomes, names) if won and len(names) == len(outcomes) else said
    for part in roll:
        if "verdict" not in part.data:
            continue
        badges = [BY_RULING, *part.data.get("badges", ())]
        if not part.outcome:  # who won, with any ranking
            verdict = truly if part.reach == Reach.TWIN and all(names) else said
            tone = Outcome.WIN if won else Outcome.TIE
            _revise(part, verdict=shorten(verdict, limits.LINE), tone=tone, text="", badges=badges)
        elif part.standing != part.outcome:
            verdict = "Stalemate" if part.standing == Outcome.TIE else Outcome(part.standing).label
            _revise(part, verdict=verdict, tone=part.standing, badges=badges)


def _follow(sequel: Parts, sides: dict[str, str], logged: str, now: str) -> None:
    """A sequel may quote the result, as a flourish does, or open with it, as a twist roll does."""
    for part in sequel:
        for name in ("text", "working"):
            if logged != now and logged in part.data.get(name, ""):
                _revise(part, **{name: part.data[name].replace(logged, now, 1)})
    whose = next((sides.get(p.subject) for p in sequel if p.reach != Reach.PLAYERS), None)
    echoes = [p for p in sequel if "verdict" in p.data and p.data.get("tone") in Outcome.values]
    if whose and echoes and echoes[0].data["tone"] != (outcome := ALONE.get(whose, whose)):
        for part in sequel:
            if part in echoes:
                _revise(part, verdict=Outcome(outcome).label, tone=outcome)
            elif "text" in part.data:  # it spoke of the other result
                _revise(part, text="")


def _sides(parts: Parts, *, unless: str) -> Iterator[Part]:
    return (part for part in parts if part.outcome and part.reach != unless)


def _outcomes(parts: Parts) -> list[str]:
    return [part.outcome for part in _sides(parts, unless=Reach.PLAYERS)]


def _names_a_side(part: Part) -> bool:
    return part.reach != Reach.PLAYERS and "who" in part.data and "title" not in part.data


def _quote(words: Sequence[Mapping[str, Any]]) -> str:
    """How a quotation of a roll with its result ends: see `rulings.gist`."""
    verdicts = "".join(f" — {each['verdict']}" for each in words if each.get("verdict"))
    return shorten(verdicts, limits.LINE) + "”"


def _revise(part: Part, **words: Any) -> None:
    part.revised = {**(part.revised or {}), **words}
