"""The list of prepared scenes, and the page on which one is written."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import portraits
from resolution.preparing import plans, services
from resolution.preparing.forms import NewForm, PreparedForm
from resolution.preparing.models import PreparedScene
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_scenes import table_address
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, done, go, posted, pressed, status_of


@gm_only
def prepared_scenes(request: HtmxRequest, seat: Seat) -> HttpResponse:
    form, template = NewForm(posted(request)), "resolution/preparing/list.html"
    if form.is_valid():
        with acting(request, seat) as act:
            prepared = services.prepare(act, form.cleaned_data["title"])
        return go(request, prepared.get_absolute_url())
    if form.is_bound and request.htmx:
        return render(request, f"{template}#new", {"form": form}, status=status_of(form))
    every = plans.plans_of(seat, list(plans.scenes_of(seat).defer("notes")))
    started = sorted((plan for plan in every if plan.runs), key=lambda plan: -plan.runs[-1].pk)
    context = {
        "form": form,
        "running": [plan for plan in started if plan.running],
        "coming": [plan for plan in every if not plan.runs],
        "played": [plan for plan in started if not plan.running],
        "many": len(every) > 8,
    }
    return render(request, template, context, status=status_of(form))


@gm_only
def prepared_scene(request: HtmxRequest, seat: Seat, uid: str) -> HttpResponse:
    """Its Start button sends this form, so the last words typed are among those read out."""
    if request.method != "POST":
        return _draw(request, seat, plans.find(seat, uid))
    with acting(request, seat) as act:
        prepared = plans.find(act.seat, uid)
        sent = PreparedForm(request.POST, row=prepared)
        if sent.merge():
            act.stale(GM_ONLY)
        if pressed(request)[0] == "start" and not sent.errors:
            shown.check(request, plans.plan_of(act.seat, prepared).shown)
            services.start(act, prepared)
            return go(request, table_address(act.seat))
    return _draw(request, seat, prepared, sent)


@gm_only
@require_POST
def arrange(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    with acting(request, seat) as act:
        prepared = plans.find(act.seat, uid)
        match pressed(request)[0]:
            case "up" | "down" | "first" as way:
                services.move(act, prepared, way)
            case "delete":
                services.delete(act, prepared)
                return go(request, reverse("prepared_scenes", args=[seat.campaign.uid]))
            case _:
                raise BadRequest
    return done(request)


def _draw(
    request: HtmxRequest, gm: Seat, prepared: PreparedScene, sent: PreparedForm | None = None
) -> HttpResponse:
    form, plan = PreparedForm(row=prepared), plans.plan_of(gm, prepared)
    portraits.preload([part.npc for part in plan.cast])
    context = {
        "form": form.after(sent) if sent else form,
        "plan": plan,
        "prepared": prepared,
        "cast": [(part, portraits.address(part.npc, part.npc.uid)) for part in plan.cast],
        "any_unknown": any(not part.known for part in plan.playing),
        "several_hidden": sum(not part.seen for part in plan.playing) > 1,
    }
    template = "resolution/preparing/scene.html" + ("#saved" if sent and request.htmx else "")
    return render(request, template, context, status=status_of(form))
