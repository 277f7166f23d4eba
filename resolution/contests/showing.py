"""Drawing the contest form."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import trigger_client_event

from characters import systems as sheet_systems
from characters.forms import QuickNpcForm
from resolution.contests.draft import Draft
from resolution.contests.verdict import declaration, overruled
from rpgtools.campaigns.models import Outcome
from rpgtools.text import listed


def refilled(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Close the dialog, and bring this draft into view in the GM's own form."""
    response = render(request, "resolution/contest.html", form_context(draft))
    trigger_client_event(response, "done")
    return trigger_client_event(response, "redo", after="swap")


def form_context(draft: Draft, *, error: str = "", npc_sent: Any = None) -> dict[str, Any]:
    seat, pending, preview = draft.seat, draft.pending, draft.preview
    address = [draft.campaign.uid, *([pending.uid] if pending else [])]
    context: dict[str, Any] = {
        "form_id": draft.setting.form_id,
        "action": reverse("contest", args=address),
        "system_template": f"resolution/{draft.play.key}/form.html",
        "is_gm": seat.is_gm,
        "form": draft.form,
        "terms": None if draft.answering else draft.terms,
        "sides": draft.own,
        "preview": preview,
        "chance": None if preview.chance is None else preview.chance * 100,
        "asks_goal": draft.play.asks_goal,
        "seen_by": str(draft.audience),
        "blind": draft.blind,
        "error": error,
        "answering": draft.answering,
        "settling": bool(pending) and seat.is_gm,
        "button": preview.button or ("Publish" if seat.is_gm else "Send to the GM"),
    }
    if seat.is_gm:
        return context | _for_gm(draft, npc_sent)
    if pending:
        others = [c.public_name for c in draft.contestants if c != draft.actor and not c.hidden]
        context["request_from"] = "The GM" if pending.request else pending.author.name
        context["declinable"] = not pending.request
        context["request_words"] = {"title": pending.title, "summary": pending.summary}
        context["opponents"] = listed(others)
    else:
        context["opponents"] = listed(c.public_name for c in draft.contestants[1:])
        context["can_repeat"] = seat.contests.exists()
    return context


def _for_gm(draft: Draft, npc_sent: Any) -> dict[str, Any]:
    options: dict[str, Any] = {"prefix": "npc", "auto_id": f"{draft.setting.form_id}-%s"}
    npc_form = sheet_systems.get(draft.campaign.system).npc_form
    # Until its own button is pressed, the NPC form only keeps what has been typed into it.
    typed = {k.removeprefix("npc-"): v for k, v in draft.raw.items() if k.startswith("npc-")}
    initial = {name: values[0] if len(values) == 1 else values for name, values in typed.items()}
    context: dict[str, Any] = {
        "askable": 0 if draft.pending else len(draft.askable),
        "asks_beyond": not draft.pending
        and not all(draft.audience.includes(character.seat) for character in draft.askable),
        "awaited": [side.character.uid for side in draft.stored if side.awaited],
        "party_size": sum(bool(each.player) for each in draft.cast.playable),
        "npc": QuickNpcForm(npc_sent, initial=initial, **options),
        "npc_details": npc_form(npc_sent, initial=initial, **options),
        "rulings": draft.rulings,
        "winner": draft.winner,
    }
    if verdict := draft.preview.verdict:
        final = overruled(verdict, draft.winner) if draft.winner else verdict
        outcomes = [showing.outcome for showing in final.results]
        context["verdict"] = {
            "said": declaration(outcomes, [str(s.character) for s in final.results]),
            "tone": Outcome.WIN if Outcome.WIN in outcomes else outcomes[0],
            "tied": Outcome.TIE in outcomes and not draft.winner,
            "why": verdict.why,
            "sides": sorted(verdict.results, key=lambda showing: showing.place),
        }
    return context
