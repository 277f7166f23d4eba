"""Awarding experience, spending it, and undoing either."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters import onlookers, sizes
from characters.access import owner_or_gm, sheet_gm
from characters.arabian import in_play
from characters.arabian.campaign_rules import lists_of
from characters.arabian.forms.experience import PURCHASE_FORMS, AwardForm, PurchaseForm, Shop, price
from characters.arabian.forms.fields import short_id
from characters.arabian.rules.advancement import Offer
from characters.arabian.rules.sheet import Sheet
from characters.arabian.store import sheet_of
from characters.editing import changing_all, editing
from characters.models import Character
from characters.visibility import Cast, see
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.web import shown
from rpgtools.web.pages import INVALID, HtmxRequest, done, posted, pressed, status_of


@gm_only
def award(request: HtmxRequest, seat: Seat) -> HttpResponse:
    cast = Cast(seat)
    learners = [row for row in cast.rows if not sheet_of(row).pools]
    form = AwardForm(learners, posted(request))
    if form.is_valid():
        amount, note = form.cleaned_data["amount"], form.cleaned_data["note"]
        chosen = [row for row in learners if row.uid in form.cleaned_data["who"]]
        sizes.check_at_once(chosen)
        with acting(request, seat) as act:
            with changing_all(act, chosen, "Awarded experience"):
                in_play.award_all(act, chosen, amount, note)
            onlookers.check_confirmed(request, act)
        return done(request)
    alone = request.htmx.target == "dialog-body" or (form.errors and request.htmx)
    template = "characters/arabian/award.html" + ("#form" if alone else "")
    context = {"form": form, "party": cast.party, "anyone": bool(learners)}
    return render(request, template, context, status=status_of(form))


@owner_or_gm
def spend(request: HtmxRequest, seat: Seat | None, character: Character) -> HttpResponse:
    if sheet_of(character).pools:
        raise Http404
    if request.method != "POST":
        return _draw(request, seat, character)
    verb, key = pressed(request)
    with editing(request, seat, character, "Spent experience") as act:
        sheet, lists = sheet_of(character), lists_of(character.campaign)
        form = PURCHASE_FORMS[verb](sheet, lists, request.POST) if verb in PURCHASE_FORMS else None
        if form is None:
            offer = _offered(Shop(sheet, lists), key)
            shown.check(request, price(offer.cost))
            in_play.buy(act, character, offer.purchase)
        else:
            shown.check(request, form.prices)
            if form.is_valid():
                in_play.buy(act, character, *form.purchases())
    return _draw(request, seat, character, form if form and form.errors else None)


@sheet_gm
@require_POST
def undo(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    with editing(request, seat, character, "Undid a line of the ledger") as act:
        keys = _line_keys(sheet_of(character))
        if (key := pressed(request)[1]) not in keys:
            raise Refusal("Nothing was undone, because the ledger has changed. Look again.")
        in_play.undo(act, character, keys.index(key))
    return done(request)


def _offered(shop: Shop, key: str) -> Offer:
    if key not in shop.by_key:
        raise Refusal("Nothing was bought: the sheet has changed since that was offered.")
    return shop.by_key[key]


def _line_keys(sheet: Sheet) -> list[str]:
    return [short_id(index, line.amount, line.note) for index, line in enumerate(sheet.ledger)]


def _draw(
    request: HtmxRequest, seat: Seat | None, character: Character, sent: PurchaseForm | None = None
) -> HttpResponse:
    sheet, lists = sheet_of(character), lists_of(character.campaign)
    context = {
        "character": see(character, seat),
        "shop": Shop(sheet, lists),
        "costs": lists.costs,
        "forms": {
            name: sent if isinstance(sent, form) else form(sheet, lists)
            for name, form in PURCHASE_FORMS.items()
        },
        "ledger": list(zip(_line_keys(sheet), sheet.ledger, strict=True))[::-1],
    }
    partial = "#shop" if request.method == "POST" and request.htmx else ""
    status = INVALID if sent else 200
    return render(request, f"characters/arabian/experience.html{partial}", context, status=status)
