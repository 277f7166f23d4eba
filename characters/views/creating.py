"""Starting a character: blank, ready-made, brought along, or as a quick NPC."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from characters import quotas, services, surprises, systems
from characters.editing import changing
from characters.files import sheet_file
from characters.forms import KNOWN_OFF_STAGE, NewCharacterForm, QuickNpcForm
from characters.models import Character
from characters.problems import breaches
from characters.views import portraits
from characters.visibility import problems
from rpgtools.campaigns import games, guests
from rpgtools.campaigns.access import gm_only, public, seated
from rpgtools.campaigns.acts import Act, acting, acting_alone
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.text import listed
from rpgtools.web.pages import INVALID, done, go, posted, pressed, status_of


@public
def choose_system(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/choose_system.html", {"games": games.all_games()})


@public
def new_alone(request: HttpRequest, system: str) -> HttpResponse:
    game = games.get_or_404(system)
    form = NewCharacterForm(posted(request))
    if form.is_valid():
        quotas.admit(request)
        owner, file = guests.user_for(request), _ready_made(request, system, None)
        with acting_alone(request):
            character = services.create_alone(owner, system, form.cleaned_data["name"], file)
            if pressed(request)[0] == "surprise":
                surprises.surprise(character, str(owner))
        return go(request, first_page(character))
    context = {"game": game, "start": {"form": form, **_shortcuts(system)}}
    return render(request, "characters/new.html", context, status=status_of(form))


@seated
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    npc, on_stage = seat.is_gm and "npc" in request.GET, "on_stage" in request.GET
    form = NewCharacterForm(posted(request))
    if not form.is_valid():
        context = {"start": ways_to_start(seat, form, npc=npc, on_stage=on_stage)}
        return render(request, "characters/new.html", context, status=status_of(form))
    verb, uid = pressed(request)
    with acting(request, seat) as act:
        if verb == "claim":
            character = get_object_or_404(_unclaimed(seat), uid=uid)
            with changing(act, character):
                services.claim(act, character)
        elif verb == "bring":
            original = get_object_or_404(_elsewhere(seat), uid=uid)
            own = sheet_file.dump_for(original, original.seat)
            character = services.create(act, file=own, npc=npc, on_stage=on_stage)
            portraits.copy(request, original, character)
        else:
            file = _ready_made(request, seat.campaign.system, act.campaign)
            name = form.cleaned_data["name"]
            character = services.create(act, name, file=file, npc=npc, on_stage=on_stage)
            if verb == "surprise":
                with changing(act, character):
                    surprises.surprise(character, seat.name)
    if verb == "bring":
        say_how_it_fits(request, character)
    return go(request, first_page(character))


class QuickNpcs:
    """The forms of characters/quick_npc.html, and the NPCs that they make."""

    def __init__(self, request: HttpRequest, seat: Seat, *, on_stage: bool = False) -> None:
        self.request, self.seat, self.on_stage = request, seat, on_stage
        system = systems.get(seat.campaign.system)
        sent, ready = posted(request), _ready_made(request, seat.campaign.system, seat.campaign)
        self.form = QuickNpcForm(sent, prefix="quick", usual_name=ready["name"] if ready else "")
        if not on_stage:
            self.form.fields["shown"].label = KNOWN_OFF_STAGE
        self.details = system.npc_form(sent, prefix="quick")
        self.file = self.details.adapt(ready) if ready and self.details.is_valid() else None
        self.context: dict[str, Any] = {
            "form": self.form,
            "details": self.details,
            "ready": system.ready_made(),
        }

    def make(self, *, awaits_contest: bool = False) -> list[Character]:
        """Nobody, unless the forms were sent and are valid."""
        if not self.is_valid():
            return []
        with acting(self.request, self.seat) as act:
            hidden = not self.form.cleaned_data["shown"]
            return self.create(act, hidden=hidden, awaits_contest=awaits_contest)

    def is_valid(self) -> bool:
        return self.form.is_valid() and self.details.is_valid()

    def create(self, act: Act, *, hidden: bool, awaits_contest: bool = False) -> list[Character]:
        return services.create_npcs(
            *(act, self.form.cleaned_data["name"], self.file or self.details.fill),
            count=self.form.cleaned_data["count"] or 1,
            hidden=hidden,
            on_stage=self.on_stage,
            awaits_contest=awaits_contest,
        )


@gm_only
def quick_npc(request: HttpRequest, seat: Seat) -> HttpResponse:
    quick = QuickNpcs(request, seat)
    if npcs := quick.make():
        return done(request, said=f"Added {listed(map(str, npcs))}, off stage.")
    status = INVALID if request.method == "POST" else 200
    return render(request, "characters/quick_npc.html", quick.context, status=status)


def ways_to_start(
    seat: Seat, form: NewCharacterForm | None = None, *, npc: bool = False, on_stage: bool = False
) -> dict[str, Any]:
    """What characters/start.html shows."""
    query = "?npc" + "&on_stage" * on_stage if npc else ""
    return {
        "action": reverse("new_character", args=[seat.campaign.uid]) + query,
        "npc": npc,
        "form": form or NewCharacterForm(),
        **_shortcuts(seat.campaign.system),
        "unclaimed": [] if seat.is_gm else [(each.uid, str(each)) for each in _unclaimed(seat)],
        "elsewhere": _elsewhere(seat).values("uid", "name", "campaign__name"),
    }


def first_page(character: Character) -> str:
    if character.locked:
        return character.get_absolute_url()
    return reverse("build", args=[character.uid, "review" if character.reached else "who"])


def say_how_it_fits(request: HttpRequest, character: Character) -> None:
    rules = "this campaign’s rules" if character.campaign else "the rules"
    if breaches(problems(character)):
        messages.warning(request, f"{character} does not fit {rules} yet, so stays a draft.")
    else:
        messages.success(request, f"{character} fits {rules}.")


def _shortcuts(key: str) -> dict[str, Any]:
    system = systems.get(key)
    return {"ready": system.ready_made(), "surprises": system.has_surprises}


def _ready_made(
    request: HttpRequest, system: str, campaign: Campaign | None
) -> Mapping[str, Any] | None:
    verb, name = pressed(request)
    if verb != "ready":
        return None
    for file in systems.get(system).ready_made():
        if file["name"] == name:
            return systems.get(system).ready_for(campaign, file) if campaign else file
    raise Http404


def _unclaimed(seat: Seat) -> QuerySet[Character]:
    # A departed player's sheet is not on offer: it is private until the GM hands it on.
    return seat.campaign.characters.filter(is_npc=False, retired=False, seat=None).order_by("pk")


def _elsewhere(seat: Seat) -> QuerySet[Character]:
    """This person's PCs of the same system, outside this campaign. Bringing one copies it."""
    if seat.watched:
        return Character.objects.none()
    user = seat.holding.user_id
    held = Seat.objects.filter(holdings__user=user, active=True).exclude(campaign=seat.campaign_id)
    mine = Character.objects.filter(Q(owner=user) | Q(seat__in=held), system=seat.campaign.system)
    return mine.order_by("-pk")
