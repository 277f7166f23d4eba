"""The table's story column: the log, and the box to write in."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters import staging
from characters.models import Character
from characters.visibility import Cast
from resolution.catching_up import previously
from resolution.catching_up.backlog import Backlog
from resolution.posts import log
from resolution.posts.forms import PostForm
from rpgtools.campaigns.access import seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, pressed, status_of


def story_context(request: HttpRequest, seat: Seat, cast: Cast) -> dict[str, Any]:
    backlog = Backlog(seat)
    first = backlog.first_here
    return {
        "backlog": backlog,
        "new_from": first and first.uid,
        "greeting": None if seat.is_gm else previously.greeting_for(seat),
        "say": PostForm(seat, cast.seats, cast.rows),
        "log": log.opening(seat, request.GET.get("at") or (first.uid if first else "")),
    }


@seated
def more(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The entries `before` or `after` one that the page has, or `at` one, or else the last."""
    side = "after" if "after" in request.GET else "before"
    if side not in request.GET:
        stretch = log.opening(seat, request.GET.get("at", ""))
    elif edge := log.position(seat, request.GET[side], only_drawn=True):
        stretch = (log.after if side == "after" else log.before)(seat, edge)
    else:
        raise Http404
    context = {"log": stretch, "campaign_uid": seat.campaign.uid, "is_gm": seat.is_gm}
    return render(request, "resolution/story.html#log", context)


@seated
@require_POST
def say(request: HtmxRequest, seat: Seat) -> HttpResponse:
    if request.htmx and not pressed(request)[0]:
        form = PostForm(seat, *_people(seat), request.POST)
        return render(request, "resolution/say.html", {"say": form})
    with acting(request, seat) as act:
        act.check_scene()
        people = _people(act.seat)
        form = PostForm(act.seat, *people, request.POST, sending=True)
        if form.is_valid():
            if not shown.showed(request, form.shown_before_typing):
                shown.check(request, form.shown)
            form.send(act)
            form = PostForm(act.seat, *people, _emptied(request.POST))
    return render(request, "resolution/say.html", {"say": form}, status=status_of(form))


def _people(seat: Seat) -> tuple[list[Seat], list[Character]]:
    """Without the sheets, which a `Cast` would load for every post."""
    seats = seat.campaign.seats.filter(active=True).order_by("pk")
    cast = Character.objects.known_to(seat).filter(retired=False).defer("notes", "gm_notes")
    characters = list((cast if seat.is_gm else cast.filter(is_npc=False)).order_by("pk"))
    staging.place(characters, seat)
    return list(seats), characters


def _emptied(sent: QueryDict) -> QueryDict:
    choices = sent.copy()
    choices["message"] = ""
    return choices
