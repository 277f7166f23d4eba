"""What templates/resolution/contest.html is given."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from characters import systems as sheet_systems
from characters.forms import QuickNpcForm
from characters.systems import NpcForm
from characters.visibility import Cast
from resolution.contests.forms.base import ContestForm
from resolution.contests.forms.gm import GmForm
from resolution.contests.forms.player import AttemptForm
from resolution.contests.snapshots import FormData, with_prefix
from resolution.contests.spec import AnySpec
from resolution.contests.verdict import declaration, overruled
from resolution.contests.waiting import challenger
from rpgtools.campaigns.models import Outcome, Seat
from rpgtools.chances import percentage
from rpgtools.text import listed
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
    }


def _button(form: ContestForm) -> str:
    return form.preview.button or ("Publish" if form.seat.is_gm else "Send to the GM")


def form_context(form: ContestForm) -> dict[str, Any]:
    spec, preview = form.spec, form.preview
    seat, waiting = spec.seat, spec.waiting
    address = [spec.campaign.uid, *([waiting.uid] if waiting else [])]
    context: dict[str, Any] = {
        "form_id": form.context.form_id,
        "action": reverse("contest", args=address),
        "system_template": f"resolution/{form.play.key}/form.html",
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
        "blind": spec.blind,
        "answering": spec.answering,
        "settling": bool(waiting) and seat.is_gm,
        "button": _button(form),
        "shown": shown_in(form),
        "audience_shown": audience_shown(form),
    }
    if isinstance(form, GmForm):
        return context | _for_gm(form)
    known = (side for side in spec.others if not side.character.hidden)
    context["opponents"] = listed(side.known_as or side.character.public_name for side in known)
    if waiting:
        context["challenger"] = challenger(waiting)
        context["declinable"] = not waiting.request
        context["request_words"] = {"title": waiting.title, "summary": waiting.summary}
    else:
        context["can_repeat"] = seat.contests.exists()
    return context


def npc_forms(form: ContestForm, sent: Any = None) -> tuple[QuickNpcForm, NpcForm]:
    """Until their own button is pressed, these only keep what has been typed into them."""
    typed = with_prefix(form.sent_values, "npc")
    options: dict[str, Any] = {
        "prefix": "npc",
        "auto_id": f"{form.context.form_id}-%s",
        "initial": {name: v[0] if len(v) == 1 else v for name, v in typed.items()},
    }
    details = sheet_systems.get(form.seat.campaign.system).npc_form
    return QuickNpcForm(sent, **options), details(sent, **options)


def _for_gm(form: GmForm) -> dict[str, Any]:
    spec, (npc, npc_details) = form.spec, npc_forms(form)
    askable = [] if spec.waiting else spec.askable
    return {
        "askable": len(askable),
        "players_asked": len({character.seat_id for character in askable}),
        "asks_beyond": not all(spec.audience.includes(character.seat) for character in askable),
        "awaited": [side.character.uid for side in spec.sides if side.awaited],
        "party_size": sum(bool(each.player) for each in form.cast.playable),
        "npc": npc,
        "npc_details": npc_details,
        "rulings": [(value, label) for value, (_, label) in form.ruling_chips.items()],
        "winner": form.sent("winner") if spec.ruling else "",
        "verdict": _verdict(form),
    }


def _verdict(form: ContestForm) -> dict[str, Any] | None:
    if (verdict := form.preview.verdict) is None:
        return None
    ruling = form.spec.ruling
    final = overruled(verdict, ruling) if ruling else verdict
    outcomes = [result.outcome for result in final.results]
    return {
        "said": declaration(outcomes, [str(result.character) for result in final.results]),
        "tone": Outcome.WIN if Outcome.WIN in outcomes else outcomes[0],
        "tied": Outcome.TIE in outcomes and not ruling,
        "why": verdict.why,
        "sides": sorted(verdict.results, key=lambda result: result.place),
    }
