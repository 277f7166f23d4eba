"""The cards' "+ Add": a new NPC, or someone who is out of the scene."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import trigger_client_event

from characters import tags
from characters.disclosure import set_in_scene
from characters.editing import changing
from characters.views.creating import QuickNpcs
from characters.visibility import Cast
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.web.pages import INVALID, done, pressed


@gm_only
def add_to_scene(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It is opened with the contest form's `lineup` and `audience`, and keeps what they say."""
    sent = request.POST if request.method == "POST" else request.GET
    under_way = any(sent.getlist("lineup"))
    secret = any(kind != AudienceKind.TABLE for kind in sent.getlist("audience"))
    verb, uid = pressed(request)
    joins = verb == "join" or (under_way and verb != "add")
    if verb == "enter":
        with acting(request, seat) as act:
            npc = get_object_or_404(act.campaign.characters, uid=uid)
            if not (npc.is_npc or act.seat.side_scene):
                raise Http404
            with changing(act, npc):
                set_in_scene(act, npc, True)
        return _added(request, [npc.uid] if joins else [])
    quick = QuickNpcs(request, seat, on_stage=True)
    if npcs := quick.make(awaits_contest=joins and not secret):
        return _added(request, [npc.uid for npc in npcs] if joins else [])
    cast, tagged = Cast(seat), tags.by_npc(seat)
    elsewhere = (seen for seen in (*cast.party, *cast.npcs) if not seen.in_scene)
    context = quick.context | {
        "under_way": under_way,
        "secret": secret,
        "elsewhere": [(seen, tagged.get(seen.uid, ())) for seen in elsewhere],
    }
    status = INVALID if request.method == "POST" else 200
    return render(request, "resolution/add.html", context, status=status)


def _added(request: HttpRequest, chosen: list[str]) -> HttpResponse:
    """The page taps their cards: see `lineup`."""
    if not chosen:
        return done(request)
    return trigger_client_event(done(request), "tapped", {"taps": "+" + " &".join(chosen)})
