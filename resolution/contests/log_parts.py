"""Turns a verdict into the parts of an entry. Who learns what about a contest is decided here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from characters.visibility import public_names, sheet_is_open
from resolution.contests.verdict import Verdict, declaration, headline
from rpgtools.campaigns.audiences import Audience
from rpgtools.campaigns.models import Outcome, Reach
from rpgtools.campaigns.words import Words
from rpgtools.text import listed


def parts(
    verdict: Verdict,
    readers: Audience,
    *,
    title: str,
    goal: str,
    words: str,
    gm_note: str,
    blind: bool,
) -> Iterator[Words]:
    cast = [side.character for side in verdict.results]
    true = list(_telling(verdict, [(str(c), c.uid) for c in cast], title, words, blind))
    known = list(zip(cast, public_names(cast, readers), strict=True))
    faces = [(name, c.known_as(readers).uid) for c, name in known]
    told = list(_telling(verdict, faces, title, words, blind))
    if goal:
        for telling in (true, told):
            telling.insert(1, Words(text=goal_words(goal)))
    for for_gm, for_players in zip(true, told, strict=True):
        if for_gm == for_players or for_gm.reach == Reach.GM:
            yield for_gm
        else:
            yield replace(for_players, reach=Reach.PLAYERS)
            yield replace(for_gm, reach=Reach.TWIN)
    yield from (replace(part, sealed=blind) for part in verdict.extra)
    masks = [f"{c} as “{name}”" for c, name in known if name != str(c)]
    notes = [verdict.why, gm_note, f"Players see {listed(masks)}." if masks else ""]
    if any(notes):
        yield Words(working=" ".join(filter(None, notes)), reach=Reach.GM)


def goal_words(goal: str) -> str:
    return f"Goal: “{goal}”"


def _telling(
    verdict: Verdict, faces: Sequence[tuple[str, str]], title: str, words: str, blind: bool
) -> Iterator[Words]:
    """The entry under one set of names and ids."""
    names, alone = [name for name, _ in faces], len(faces) == 1
    head = headline(verdict, names)
    badges = ("Blind",) if blind else ()
    heading = Words(title=title or head, face=names[0], who=head if title else "", badges=badges)
    yield replace(heading, subject=faces[0][1])

    if verdict.opposed:
        outcomes = [side.outcome for side in verdict.results]
        said = ", ".join(filter(None, [declaration(outcomes, names), verdict.score]))
        tone = Outcome.WIN if Outcome.WIN in outcomes else Outcome.TIE
        yield Words(verdict=said, tone=tone, text=_ranking(verdict, names), sealed=blind)

    for side, (name, uid) in zip(verdict.results, faces, strict=True):
        result = Words(subject=uid, outcome=side.outcome, sealed=blind)
        if not verdict.opposed:
            said = ", ".join(filter(None, [Outcome(side.outcome).label, side.score]))
            result = replace(result, who="" if alone else name, verdict=said, tone=side.outcome)
        detail = replace(
            result,
            who="" if alone else name,
            dice=side.throw.stored(side.marks) if side.throw else None,
            badges=side.badges,
            working=side.working,
            chance=side.chance,
        )
        if not (side.throw or side.working):
            yield result
        elif side.openly or sheet_is_open(side.character):
            yield detail
        else:
            yield result
            seat = side.character.seat
            private = replace(detail, verdict="", tone="", outcome="")
            yield replace(private, reach=Reach.SEAT if seat else Reach.GM, seat=seat)

    if words:
        yield Words(text=words, sealed=blind)


def _ranking(verdict: Verdict, names: Sequence[str]) -> str:
    places = sorted({side.place for side in verdict.results})
    if len(names) < 3 or len(places) < 2:
        return ""
    pairs = list(zip(verdict.results, names, strict=True))
    lines, ahead = [], 0
    for place in places:
        level = [name for side, name in pairs if side.place == place]
        lines.append(f"{ahead + 1}. {listed(level)}")  # after two tied for first comes third
        ahead += len(level)
    return "\n".join(lines)
