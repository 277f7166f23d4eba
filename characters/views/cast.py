"""The cast's page, and what the GM does there to the NPCs that are chosen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from characters import crowds, notes, portraits, several, systems, tags
from characters.forms import TaggingForm
from characters.models import Character
from characters.views.files import ask_if_there_already, seats_elsewhere
from characters.visibility import Cast, VisibleCharacter, load
from rpgtools.campaigns import visible_scenes
from rpgtools.campaigns.access import gm_only, seated, side_scene_or_404
from rpgtools.campaigns.acts import Act, acting
from rpgtools.campaigns.models import Seat
from rpgtools.campaigns.visible_scenes import placed
from rpgtools.text import by_name, counted, isolated, listed
from rpgtools.web import shown
from rpgtools.web.pages import INVALID, done, pressed

TEMPLATE = "characters/several.html"
PLACES = ("In the scene", "Off stage", "Hidden")
CROWD = 8  # more characters than this get a search box


@dataclass(frozen=True)
class Listing:
    character: VisibleCharacter
    tags: Sequence[str]

    @property
    def words(self) -> str:
        """What a search looks through."""
        seen = self.character
        facts = seen.name, seen.alias, seen.passes_as, seen.player, seen.known_for, seen.concept
        return " ".join(filter(None, [*facts, *self.tags]))

    @property
    def marks(self) -> list[str]:
        """The GM's filters that leave it showing."""
        seen = self.character
        holds = (seen.in_scene, not seen.in_scene, seen.hidden)
        places = [place for place, held in zip(PLACES, holds, strict=True) if held]
        here = places if seen.is_npc and not seen.retired else []
        return [*here, *(f"#{tag}" for tag in self.tags)]


@seated
def cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    everyone, tagged = Cast(seat, retired=True), tags.by_npc(seat)
    listings = [Listing(seen, tagged.get(seen.uid, ())) for seen in everyone.party + everyone.npcs]
    active = [each for each in listings if not each.character.retired]
    marks = Counter(mark for each in listings for mark in each.marks)
    in_order = [*PLACES, *sorted(marks.keys() - PLACES, key=by_name)]
    context = {
        "party": [each for each in active if not each.character.is_npc],
        "npcs": [each for each in active if each.character.is_npc],
        "retired": [each for each in listings if each.character.retired],
        "choosing": seat.is_gm and bool(everyone.npcs),
        "crowded": len(listings) > CROWD,
        "filters": [(mark, marks[mark]) for mark in in_order],
        "kept_notes": notes.on_others(seat),
        "links": systems.get(seat.campaign.system).gm_links(seat.campaign) if seat.is_gm else (),
    }
    return render(request, "characters/cast.html", context)


@gm_only
def several_npcs(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Each button names its scene, so it does not matter which tab this was opened from."""
    gm = placed(seat, None)
    if request.method != "POST":
        uids = request.GET.getlist("npc")
        return _dialog(request, gm, several.chosen(gm, uids)) if uids else render(request, TEMPLATE)
    verb, argument = pressed(request)
    uids = [argument] if verb == "reveal" and argument else request.POST.getlist("npc")
    if verb == "copy":
        return done(request, said=_copy(request, gm, several.chosen(gm, uids), argument))
    form = TaggingForm({"tags": argument} if argument else request.POST)
    if verb == "tag" and not form.is_valid():
        return _dialog(request, gm, several.chosen(gm, uids), form)
    with acting(request, gm) as act:
        npcs = several.chosen(act.seat, uids)
        if verb == "tag":
            tags.add(act, npcs, form.cleaned_data["tags"])
            said = f"Tagged {_who(npcs)}."
        else:
            said = _press(request, act, npcs, verb, argument)
    return done(request, said=said)


def _press(request: HttpRequest, act: Act, npcs: list[Character], verb: str, argument: str) -> str:
    if verb in ("enter", "exit"):
        where = "the scene"
        if argument:
            scene = side_scene_or_404(act.seat, argument)
            scene.check_live()
            act.go_to(scene.pk)
            where = f"“{isolated(scene.title)}”"
        moved = several.set_in_scene(act, npcs, verb == "enter")
        if verb == "exit":
            return f"Took {_who(moved)} out of {where}."
        hidden = several.unknown(act.seat, moved)
        warning = f" Still hidden: {_who(hidden)}." if hidden else ""
        return f"Brought {_who(moved)} into {where}.{warning}"
    if verb == "reveal":
        shown.check(request, _revealing(act.seat, npcs))
        return f"Revealed {_who(several.reveal(act, npcs))}."
    if verb == "retire":
        return f"Retired {_who(several.retire(act, npcs, retired=True))}."
    if verb == "return":
        return f"Brought back {_who(several.retire(act, npcs, retired=False))}."
    if verb == "untag":
        tags.remove(act, npcs, argument)
        return f"Removed the tag “{isolated(argument)}”."
    raise BadRequest


def _copy(request: HttpRequest, gm: Seat, npcs: list[Character], seat_uid: str) -> str:
    there = get_object_or_404(seats_elsewhere(request, gm, npcs[0]), uid=seat_uid)
    originals = load(Character.objects.filter(pk__in=[npc.pk for npc in npcs]), gm.campaign)
    newcomers = crowds.copies_of(originals, gm)
    with acting(request, there) as act:
        ask_if_there_already(request, act.seat, npcs)
        pairs = zip(originals, crowds.add(act, newcomers), strict=True)
        faceless = [npc for npc, copy in pairs if not portraits.copy(npc, copy)]
    said = f"Copied {_who(npcs)} to {isolated(there.campaign.name)}, hidden and off stage."
    return said + f" It has no room for the portraits of {_who(faceless)}." * bool(faceless)


def _dialog(
    request: HttpRequest, gm: Seat, npcs: list[Character], invalid: TaggingForm | None = None
) -> HttpResponse:
    tagged = tags.by_npc(gm)
    own = Counter(tag for npc in npcs for tag in tagged.get(npc.uid, ()))
    in_use = sorted({tag for texts in tagged.values() for tag in texts}, key=by_name)
    context = {
        "npcs": npcs,
        "heading": _who(npcs, most=1),
        "names": listed(map(str, npcs)),
        "form": invalid or TaggingForm(),
        "own_tags": [tag for tag in in_use if own[tag]],
        "other_tags": [tag for tag in in_use if own[tag] < len(npcs)],
        "revealing": _revealing(gm, npcs),
        "any_active": any(not npc.retired for npc in npcs),
        "any_retired": any(npc.retired for npc in npcs),
        "side_scenes": visible_scenes.known_to(gm, closed=False),
        "campaigns": seats_elsewhere(request, gm, npcs[0]).values("uid", "campaign__name"),
    }
    return render(request, TEMPLATE, context, status=INVALID if invalid else 200)


def _revealing(gm: Seat, npcs: list[Character]) -> dict[str, str]:
    return {"Revealed": listed(map(several.revealed_as, several.unknown(gm, npcs)))}


def _who(npcs: Sequence[Character], most: int = 3) -> str:
    return counted(len(npcs), "NPC") if len(npcs) > most else listed(map(str, npcs)) or "nobody"
