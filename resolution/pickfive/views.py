from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from characters.pickfive.rules import ATTRIBUTES, POWERS, PickKind
from characters.pickfive.store import sheet_of
from characters.visibility import Cast
from resolution.contests import store
from resolution.contests.rendering import refilled
from resolution.pickfive.ladder import ladders
from resolution.pickfive.spec import on_other_ground
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_scenes import check_in_view
from rpgtools.web.pages import pressed


@gm_only
def ladder(request: HttpRequest, seat: Seat) -> HttpResponse:
    cast = Cast(seat)
    picks = (pick for character in cast.rows for pick in sheet_of(character).picks)
    holdings = {pick.key: pick for pick in picks if pick.kind is PickKind.HOLDING}
    context = {
        "attributes": ladders(ATTRIBUTES, cast.seen, seat.campaign),
        "powers": ladders([*POWERS, *holdings.values()], cast.seen, seat.campaign),
    }
    return render(request, "resolution/pickfive/ladder.html", context)


@gm_only
@require_POST
def rerun(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """Preview the same contestants, for the same audience, on another Attribute."""
    contest = get_object_or_404(seat.campaign.contests, uid=uid)
    check_in_view(seat, contest.side_scene_id)
    earlier = store.spec_of(seat, contest)
    ground = tuple(pick for pick in ATTRIBUTES if pick.name == pressed(request)[1])
    return refilled(
        request,
        on_other_ground(replace(earlier, title="", words="", reason="", waiting=None), ground),
    )
