"""What templates/resolution/contest.html is given."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from characters.models import Character
from characters.namesakes import UNSEEN
from characters.visibility import Cast, is_ready
from resolution.contests.forms.base import ContestForm
from resolution.contests.forms.gm import GmForm
from resolution.contests.forms.player import AttemptForm
from resolution.contests.previews import next_step
from resolution.contests.repeating import sent_already
from resolution.contests.snapshots import FormData
from resolution.contests.spec import AnySpec
from resolution.contests.verdict import NextStep, declaration, overruled
from resolution.contests.waiting import challenger
from resolution.entries.tones import tone
from resolution.models import Team
from rpgtools.campaigns.models import Outcome, Seat
from rpgtools.chances import percentage
from rpgtools.text import counted, listed
from rpgtools.web.pages import INVALID
from rpgtools.web.shown import Facts

TEMPLATE = "resolution/contest.html"


def new_form(seat: Seat, cast: Cast, data: FormData, *, strict: bool = False) -> ContestForm:
    return (GmForm if seat.is_gm else AttemptForm)(seat, cast, data, strict=strict)


def form_showing(spec: AnySpec, cast: Cast) -> ContestForm:
    return GmForm.showing(spec, cast) if spec.by_gm else AttemptForm.showing(spec, cast)


def draw(request: HttpRequest, form: ContestForm, error: str = "") -> HttpResponse:
    context = form_context(form) | {"error": error}
    return render(request, TEMPLATE, context, status=INVALID if error else 200)


def refilled(request: HttpRequest, spec: AnySpec) -> HttpResponse:
    """Close the dialog, and bring this contest into view in the GM's own form."""
    response = trigger_client_event(draw(request, form_showing(spec, Cast(spec.seat))), "done")
    return trigger_client_event(response, "redo", after="swap")


def audience_shown(form: ContestForm) -> Facts:
    return {"Seen by": form.spec.audience, "Blind": "yes" if form.spec.blind else ""}


def shown_in(form: ContestForm) -> Facts:
    """What the form says that its main buttons will do."""
    spec, preview = form.spec, form.preview
    sides = [f"{side.character} {side.outlook}".strip() for side in form.side_forms]
    chance = preview.chance
    return {
        **audience_shown(form),  # a refusal names the first of these that has changed
        "Players to ask": len(spec.askable) if spec.by_gm and not spec.waiting else "",
        "Button": _button(form),
        "Working": preview.working,
        "Chance": "" if chance is None else f"{percentage(chance)} {preview.chance_of}",
        "Sides": "; ".join(sides) if len(sides) > 1 else "",
        "Verdict": (_verdict(form) or {}).get("said"),
        "Who": _sentence(form) if spec.by_gm else "",
        "Unseen": listed(map(str, _unseen(spec))),
    }


def _premature(form: ContestForm) -> str:
    """A ruling settles it, whatever has yet to be chosen."""
    return "" if form.spec.ruling or form.preview.missing else form.preview.premature


def _button(form: ContestForm) -> str:
    return form.preview.button or ("Publish" if form.seat.is_gm else "Send to the GM")


def _sentence(form: ContestForm) -> str:
    """For the GM, so by true names."""
    spec = form.spec
    if form.preview.sentence or not form.play.is_opposed(spec):
        return form.preview.sentence or listed(map(str, spec.characters))
    teams = [listed(str(side.character) for side in team) for team in spec.teams]
    return " against ".join(teams) if len(teams) < 3 else f"{listed(teams)}, each for themselves"


def _unseen(spec: AnySpec) -> list[Character]:
    """For the GM: the hidden NPCs in a contest that players will read."""
    return spec.unseen if spec.by_gm else []


def _set_under_more(form: ContestForm) -> list[str]:
    spec = form.spec
    shared = {
        "overruled": spec.ruling,
        "title": spec.title,
        "words": spec.words,
        "private": not spec.audience.is_everyone,
        "blind": spec.blind,
    }
    return [*form.preview.more, *(name for name, on in shared.items() if on and not spec.answering)]


def form_context(form: ContestForm) -> dict[str, Any]:
    spec, preview = form.spec, form.preview
    seat, waiting = spec.seat, spec.waiting
    address = [spec.campaign.uid, *([waiting.uid] if waiting else [])]
    context: dict[str, Any] = {
        "form_id": form.context.form_id,
        "revision": seat.revision,
        "action": reverse("contest", args=address),
        "system_template": f"resolution/{form.play.key}/form.html",
        "more_template": form.play.more_template,
        "move_buttons": form.play.moves and form.play.moves.role_buttons.items(),
        "more": _set_under_more(form),
        "has_errors": bool(form.first_error),
        "is_gm": seat.is_gm,
        # Fields alone, since the form itself holds the spec.
        "form": {name: form[name] for name in form.fields},
        "terms": form.terms_form,
        "sides": form.side_forms,
        "notices": form.notices(),
        "preview": preview,
        "chance": None if preview.chance is None else percentage(preview.chance),
        "asks_goal": form.play.asks_goal,
        "seen_by": str(spec.audience),
        "side_scene": seat.side_scene,
        "side_scene_id": seat.side_scene_id,
        "blind": spec.blind,
        "answering": spec.answering,
        "settling": bool(waiting) and seat.is_gm,
        "button": _button(form),
        "shown": shown_in(form),
        "audience_shown": audience_shown(form),
    }
    if isinstance(form, GmForm):
        return context | _for_gm(form)
    known = [side for side in spec.others if side.character.known_as(seat).seen]
    team = next((side.team for side in spec.own), Team.ALONE)
    for name, allied in (("opponents", False), ("allies", True)):
        those = (side for side in known if bool(team and side.team == team) == allied)
        context[name] = listed(
            side.known_as or side.character.known_as(seat).name for side in those
        )
    if waiting:
        context["challenger"] = challenger(waiting, seat)
        context["declinable"] = not waiting.request
        context["request_words"] = {"title": waiting.title, "summary": waiting.summary}
    elif spec.own:
        if not (spec.others and form.play.in_rounds(seat)):  # or the main button is the same again
            context["can_repeat"] = seat.contests.filter(side_scene=seat.side_scene_id).exists()
        goes_on = not preview.missing and next_step(spec) is not NextStep.LOG
        context["sent_already"] = goes_on and sent_already(spec)
        context["as_saved"] = form.play.to_repeat(spec) == spec
    return context


def _for_gm(form: GmForm) -> dict[str, Any]:
    spec = form.spec
    drawn = {each.uid for each in form.cast.playable if each.in_scene}
    unseen = _unseen(spec)
    askable = [] if spec.waiting else spec.askable
    players = len({character.seat_id for character in askable})
    return {
        "askable": len(askable),
        "ask_button": form.preview.ask_button or f"Ask {counted(players, 'player', 'players')}",
        # Players would rather throw their own dice.
        "ask_first": bool(askable) and _asks_first(form),
        "asks_beyond": not all(spec.audience.includes(character.seat) for character in askable),
        "awaited": [side.character.uid for side in spec.sides if side.awaited],
        "sentence": _sentence(form),
        "arrangement": _arrangement(form.context.teams),
        "lacks_opponent": _lacks_opponent(form),
        "without_cards": [
            (c.uid, str(c), _why_no_card(c)) for c in spec.characters if c.uid not in drawn
        ],
        "unseen": listed(map(str, unseen)),
        "unseen_as": UNSEEN,
        "title": spec.title,
        "goal": spec.goal,
        "rulings": [(value, label) for value, (_, label) in form.ruling_chips.items()],
        "winner": form.sent("winner") if spec.ruling else "",
        "verdict": _verdict(form),
        "premature": _premature(form),
    }


def _asks_first(form: GmForm) -> bool:
    only_players = len(form.spec.askable) == len(form.spec.sides)
    undecided = only_players and not form.preview.verdict
    return form.preview.asks_first or undecided or bool(_premature(form))


def _lacks_opponent(form: GmForm) -> bool:
    """Whether the GM's next tap is likely to be on another card."""
    chosen = form.spec.characters
    alike = len(chosen) == 1 or (form.context.together and all(c.is_npc for c in chosen))
    return alike and not form.spec.waiting


def _arrangement(teams: Sequence[int]) -> str:
    if Team.OPPOSING in teams:
        return "sides"
    return "together" if Team.ACTING in teams else "each"


def _why_no_card(character: Character) -> str:
    if character.retired:
        return "retired"
    return "out of the scene" if is_ready(character) else "breaks a rule"


def _verdict(form: ContestForm) -> dict[str, Any] | None:
    if (verdict := form.preview.verdict) is None or _premature(form):
        return None
    ruling = form.spec.ruling
    final = overruled(verdict, ruling) if ruling else verdict
    outcomes = [result.outcome for result in final.results]
    return {
        "said": declaration(outcomes, [str(result.character) for result in final.results]),
        "tone": tone(result.outcome for result in final.results if not result.character.is_npc),
        "tied": Outcome.TIE in outcomes and not ruling,
        "level": any(result.outcome == Outcome.TIE for result in verdict.results),
        "why": verdict.why,
        "sides": sorted(verdict.results, key=lambda result: result.place),
    }
