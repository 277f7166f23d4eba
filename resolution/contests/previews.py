"""What a contest would come to, without changing anything."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from characters.campaign_settings import SETTINGS
from characters.visibility import is_ready
from resolution import systems
from resolution.contests.spec import AnySpec, Contestant
from resolution.contests.verdict import NextStep, Preview, with_teams
from rpgtools import limits
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.models import Entry

SETTINGS_CHANGES_SHOWN = 5


def preview(spec: AnySpec) -> Preview:
    """What `spec.seat` may know of it. `resolve` refuses whatever this finds missing or bad."""
    if not spec.own:
        return _refused(Preview(), _why_nobody(spec))
    shown = systems.get(spec.campaign.system).preview(spec, next_step(spec))
    if obstacle := next(_obstacles(spec), ""):
        return _refused(shown, obstacle)
    if obstacle := next(_obstacles_to_asking(spec), ""):
        shown = replace(shown, missing_to_ask=obstacle)
    verdict = with_teams(shown.verdict, spec) if shown.verdict and spec.by_gm else None
    return replace(shown, verdict=verdict)


def next_step(spec: AnySpec) -> NextStep:
    if spec.by_gm:
        return NextStep.LOG
    play = systems.get(spec.campaign.system)
    if any(side.awaited for side in spec.others):
        return NextStep.PLAYERS
    if not spec.answering and spec.challenged and play.opponent_answers:
        return NextStep.PLAYERS
    changed = any(_no_longer_as_sent(spec, side) for side in spec.others)
    return NextStep.GM if changed or play.needs_gm(spec) else NextStep.LOG


def _no_longer_as_sent(spec: AnySpec, side: Contestant[Any]) -> bool:
    if side.character.retired or side.known_as or not is_ready(side.character):
        return True
    if side.proposed is None or not side.working_when_sent:
        return False
    return systems.get(spec.campaign.system).working(spec, side) != side.working_when_sent


def warnings(spec: AnySpec) -> Iterator[str]:
    """For the GM: who is still in the contest, although they could not be chosen for it now."""
    for character in spec.characters:
        if character.retired:
            yield f"{character} has been retired. Untick them to go on without them."
        elif spec.waiting and not is_ready(character):
            yield f"{character}’s sheet now breaks a rule. It counts as it stands."


def changes_since_sent(sent: AnySpec) -> Iterator[str]:
    """What has changed under a waiting contest, given as it was stored."""
    assert sent.waiting
    later = Entry.objects.visible_to(sent.seat).filter(created__gt=sent.waiting.created)
    changes = later.filter(kind=SETTINGS.key).order_by("-pk")[:SETTINGS_CHANGES_SHOWN]
    for entry in reversed(visible_entries.load(sent.seat, changes)):
        yield f"Since this was sent: {entry.gist}"
    if not sent.by_gm:
        return
    play = systems.get(sent.campaign.system)
    for side in sent.sides:
        if side.known_as:
            name = side.character.known_as(sent.audience).name
            yield (
                f"When this was sent, players knew {side.character} as {side.known_as}. The log "
                f"will say {name}, so they can tell that the two are one."
            )
        if (then := side.working_when_sent) and (now := play.working(sent, side)) != then:
            yield f"When this was sent, {side.character} had “{then}”. That is now “{now}”."


def _refused(shown: Preview, why: str) -> Preview:
    return replace(shown, missing=why, missing_to_ask=why, verdict=None)


def _why_nobody(spec: AnySpec) -> str:
    if spec.answering:
        return "You have answered that already."
    return "That character is not yours to play." if spec.sides else "Choose who is in the contest."


def _obstacles_to_asking(spec: AnySpec) -> Iterator[str]:
    for character in spec.characters:
        if character.retired:
            yield f"{character} has been retired. Untick them before you ask."
    if spec.ruling:
        yield "A ruling can't go with a request. Choose “By the rules”, or publish it now."


def _obstacles(spec: AnySpec) -> Iterator[str]:
    if len(spec.sides) > limits.CONTESTANTS:
        yield f"One contest holds {limits.CONTESTANTS} characters at most."
    for side in spec.own:
        character = side.character
        if character.retired and not spec.by_gm:
            yield f"{character} has left the story."
        elif is_ready(character):
            continue
        elif not spec.by_gm:
            yield f"{character}’s sheet breaks a rule. Put it right first."
        elif not spec.waiting:
            yield f"{character}’s sheet breaks a rule. Untick them, or approve it as an exception."
