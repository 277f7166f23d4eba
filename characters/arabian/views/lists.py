"""The campaign's own lists, which its GM edits."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters import cache
from characters.arabian import list_changes
from characters.arabian.campaign_rules import item_of, settings_of
from characters.arabian.forms.lists import ENTRY_FORMS, CostsForm, EntryForm
from characters.arabian.rules.house import NAMED_IN_THE_TEXT, Target
from characters.arabian.rules.sheet import Function
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Campaign, Seat
from rpgtools.web.pages import go, pressed, status_of


@gm_only
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    rules, tier = seat.campaign.arabian, settings_of(seat.campaign).tier
    listed = list(rules.specializations.all())
    context = {
        "functions": [(f, [each for each in listed if each.function == f]) for f in Function],
        "authors": NAMED_IN_THE_TEXT,
        "vocations": [
            (row.uid, row.vocation(each.name for each in listed if each.vocation_id == row.pk))
            for row in rules.vocations.all()
        ],
        "gear": [(row.uid, item_of(row)) for row in rules.gear.prefetch_related("properties")],
        "targets": [
            (row.uid, row.name, Target(row.name, row.successes).at(tier))
            for row in rules.targets.all()
        ],
        "tier": tier,
        "form": CostsForm(row=seat.campaign.arabian),
    }
    return render(request, "characters/arabian/lists.html", context)


@gm_only
@require_POST
def costs(request: HttpRequest, seat: Seat) -> HttpResponse:
    with acting(request, seat) as act:
        sent = CostsForm(request.POST, row=act.campaign.arabian)
        with cache.rewriting(act.campaign.arabian):
            sent.merge()
    context = {"form": CostsForm(row=act.campaign.arabian).after(sent)}
    return render(request, "characters/arabian/lists.html#costs", context, status=status_of(sent))


@gm_only
def entry(request: HttpRequest, seat: Seat, kind: str, uid: str = "") -> HttpResponse:
    if kind not in ENTRY_FORMS:
        raise Http404
    if request.method != "POST":
        return _draw(request, _form(request, seat.campaign, kind, uid))
    removing = pressed(request)[0] == "remove"
    with acting(request, seat) as act, list_changes.relisted(act) as renames:
        sent = _form(request, act.campaign, kind, uid, request.POST)
        if not uid:
            list_changes.check_room(sent.siblings.count())
        if uid and removing:
            sent.remove()
        else:
            sent.save(renames)
    if not removing and sent.errors:
        return _draw(request, _form(request, act.campaign, kind, uid).after(sent) if uid else sent)
    return go(request, reverse("arabian:lists", args=[seat.campaign.uid]) + f"#{kind}")


def _form(
    request: HttpRequest, campaign: Campaign, kind: str, uid: str, data: Any = None
) -> EntryForm:
    form, rules = ENTRY_FORMS[kind], campaign.arabian
    if uid:
        # A Vocation's own Specializations are edited with the Vocation.
        own = {"vocation": None} if kind == "specializations" else {}
        return form(campaign, get_object_or_404(form.model, rules=rules, uid=uid, **own), data)
    row = form.model(rules=rules)
    if kind == "specializations":
        row.function = request.GET.get("function", "")
    return form(campaign, row, data)


def _draw(request: HttpRequest, form: EntryForm) -> HttpResponse:
    partial = "#form" if request.method == "POST" else ""
    context = {"form": form, "is_new": not form.row.pk}
    return render(
        request, f"characters/arabian/entry.html{partial}", context, status=status_of(form)
    )
