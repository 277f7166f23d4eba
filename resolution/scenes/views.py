from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from characters import held_changes, staging
from characters.visibility import Cast
from resolution.scenes import queue, sharing
from resolution.scenes.forms import JoiningForm, OpeningForm, TitleForm
from rpgtools.campaigns import side_scenes as scenes
from rpgtools.campaigns import unread, visible_scenes
from rpgtools.campaigns.access import gm_only, seated, side_scene_or_404
from rpgtools.campaigns.acts import Act, acting
from rpgtools.campaigns.models import Entry, Reader, Seat
from rpgtools.campaigns.visible_scenes import placed, table_address
from rpgtools.refusal import Gone
from rpgtools.text import listed
from rpgtools.web import shown
from rpgtools.web.pages import INVALID, done, go, posted, pressed, status_of


@seated
def side_scenes(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = sorted(visible_scenes.known_to(seat), key=lambda scene: (not scene.live, -scene.pk))
    new = {log.scene_uid: log.label for log in unread.of(seat).logs}
    return render(
        request,
        "resolution/scenes/list.html",
        {"scenes": [(scene, new.get(scene.uid)) for scene in known]},
    )


@seated
def open_side_scene(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        form = OpeningForm(seat, Cast(placed(seat, None)), None)
    else:
        with acting(request, placed(seat, None)) as act:
            form = OpeningForm(act.seat, Cast(act.seat), request.POST)
            if form.is_valid():
                scenes.open_scene(act, form.cleaned_data["title"], form.chosen_players)
                staging.set_all_in_scene(act.seat, form.chosen_npcs, True)
                return go(request, f"{table_address(act.seat)}#story")
    return render(request, "resolution/scenes/open.html", {"form": form}, status=status_of(form))


@gm_only
def side_scene(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """The GM's dialog for one scene, which stays open while its members are changed."""
    seat = placed(seat, side_scene_or_404(seat, uid))
    if not posted(request):
        return _dialog(request, seat)
    verb, argument = pressed(request)
    with acting(request, seat) as act:
        if verb == "rename":
            title = TitleForm(request.POST, auto_id="side-%s")
            if not title.is_valid():
                return _dialog(request, act.seat, title_form=title)
            scenes.rename(act, title.cleaned_data["title"])
        elif verb == "add":
            joining = _joining(act.seat, Cast(act.seat), request)
            if not joining.is_valid():
                return _dialog(request, act.seat, joining_form=joining)
            said = joining.cleaned_data
            meeting = joining.met if said.get("meet") else []
            sharing.bring_in(act, said["players"], with_past=said["past"], meeting=meeting)
        else:
            _press(request, act, verb, argument)
    return _dialog(request, act.seat) if verb in ("add", "remove", "past") else done(request)


def _press(request: HttpRequest, act: Act, verb: str, argument: str) -> None:
    if verb in ("remove", "past"):
        player = get_object_or_404(act.campaign.seats, uid=argument)
        (scenes.remove_member if verb == "remove" else scenes.share_past)(act, player)
    elif verb == "close":
        scenes.close(act)
    elif verb == "reopen":
        scenes.reopen(act)
    elif verb == "share":
        told = sharing.secrets_told(scenes.current(act), Cast(act.seat, retired=True))
        shown.check(request, {"Names": listed(told)})
        sharing.share(act)
    else:
        raise BadRequest


def _joining(gm: Seat, cast: Cast, request: HttpRequest | None = None) -> JoiningForm:
    assert gm.side_scene
    outsiders = [s for s in cast.seats if not (s.is_gm or s in gm.side_scene.members)]
    return JoiningForm(outsiders, sharing.met_here(gm, cast), request and request.POST)


def _dialog(request: HttpRequest, gm: Seat, **invalid: TitleForm | JoiningForm) -> HttpResponse:
    scene, cast = gm.side_scene, Cast(gm, retired=True)
    assert scene
    entries = scenes.for_everyone_in(scene)
    readers = Reader.objects.filter(entry__in=entries).values_list("seat")
    read, written = dict(readers.annotate(Count("pk"))), entries.count()
    context = {
        "scene": scene,
        "members": [(seat, read.get(seat.pk, 0) < written) for seat in scene.members],
        "title_form": TitleForm(initial={"title": scene.title}, auto_id="side-%s"),
        "joining_form": _joining(gm, cast),
        "names": listed(sharing.secrets_told(scene, cast)),
        **invalid,
    }
    status = INVALID if invalid else 200
    return render(request, "resolution/scenes/manage.html", context, status=status)


@seated
def scene_of_entry(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """To the table, on the side scene that an entry is in or about."""
    entry = get_object_or_404(Entry.objects.visible_to(seat), uid=uid)
    scene = next(iter(visible_scenes.known_to(seat, pk=entry.scene_id)), None)
    return redirect(f"{table_address(placed(seat, scene))}#story")


@seated
@require_POST
def held_change(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    """The GM makes it or drops it, and its player can withdraw one that they made by hand."""
    verb, _ = pressed(request)
    with acting(request, seat) as act:
        if (change := held_changes.waiting_for(act.seat).filter(uid=uid).first()) is None:
            raise Gone("That change is no longer waiting.")
        if not seat.is_gm and (verb != "drop" or change.cause_id):
            raise PermissionDenied("That is for the GM to decide.")
        if verb == "confirm":
            shown.check(request, {"Outsiders": queue.seen_outside_by(act.seat, change)})
            held_changes.confirm(act, change)
        elif verb == "drop":
            held_changes.drop(act, change)
        else:
            raise BadRequest
    return done(request)
