"""Who is in a prepared scene."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters import several, tags
from characters.views.creating import QuickNpcs
from resolution.preparing import plans, services
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_scenes import placed
from rpgtools.text import by_name, counted, isolated
from rpgtools.web.pages import INVALID, done, pressed


@gm_only
def cast(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """A button is for the NPC that it names, or else for those in the form."""
    if request.method != "POST":
        return _picker(request, seat, uid)
    verb, npc = pressed(request)
    with acting(request, seat) as act:
        prepared = plans.find(act.seat, uid)
        npcs = several.chosen(act.seat, [npc] if npc else request.POST.getlist("npc"))
        if verb == "add":
            services.add_to_cast(act, prepared, npcs, revealed="revealed" in request.POST)
        elif verb == "remove":
            services.remove_from_cast(act, prepared, npcs)
        elif verb in ("reveal", "hide"):
            services.set_revealed(act, prepared, npcs, verb == "reveal")
        else:
            raise BadRequest
    return done(request)


@gm_only
def quick_npc(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    quick = QuickNpcs(request, seat)
    quick.form.fields["shown"].label = "Reveal them as the scene starts"
    if quick.is_valid():
        with acting(request, placed(seat, None)) as act:
            prepared, npcs = plans.find(act.seat, uid), quick.create(act, hidden=True)
            services.add_to_cast(act, prepared, npcs, revealed=quick.form.cleaned_data["shown"])
        return done(request)
    context = quick.context | {"prepared": plans.find(seat, uid)}
    status = INVALID if request.method == "POST" else 200
    return render(request, "resolution/preparing/quick_npc.html", context, status=status)


@gm_only
@require_POST
def several_npcs(request: HttpRequest, seat: Seat) -> HttpResponse:
    """From the cast's page, where the button names the scene."""
    verb, uid = pressed(request)
    if verb not in ("add", "remove"):
        raise BadRequest
    with acting(request, seat) as act:
        prepared = plans.find(act.seat, uid)
        change = services.add_to_cast if verb == "add" else services.remove_from_cast
        change(act, prepared, several.chosen(act.seat, request.POST.getlist("npc")))
        size = counted(prepared.roles.count(), "NPC")
    return done(request, said=f"“{isolated(prepared.title)}” now has {size}.")


def _picker(request: HttpRequest, gm: Seat, uid: str) -> HttpResponse:
    prepared, tagged = plans.find(gm, uid), tags.by_npc(gm)
    cast_now = set(prepared.roles.values_list("character", flat=True))
    others = [npc for npc in several.npcs_of(gm, retired=False) if npc.pk not in cast_now]
    npcs = [(npc, tagged.get(npc.uid, [])) for npc in others]
    context = {
        "prepared": prepared,
        "npcs": npcs,
        "tags": sorted({tag for _, own in npcs for tag in own}, key=by_name),
    }
    return render(request, "resolution/preparing/picker.html", context)
