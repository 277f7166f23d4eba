"""The seeds, and every roll that the reader may see, recomputed."""

from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from resolution.dice import seeds
from resolution.dice.audit import FOR_THE_GM, Auditor
from resolution.dice.check import Finding
from resolution.history import searching
from resolution.history.searching import Search, Source
from rpgtools.campaigns import followers, visible_entries
from rpgtools.campaigns.access import gm_only, seated
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.web.pages import done

LATEST = 1000  # rolls are checked, until the reader asks for all


@seated
def dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    auditor = Auditor(seat)
    if "seed" in request.GET:
        return _one_seed(request, auditor, request.GET["seed"])
    # Nothing is kept from an earlier check, since it is the stored log that is in question.
    edge = None if "all" in request.GET else auditor.before_the_latest(LATEST)
    findings, altered = auditor.findings(after=edge[0] if edge else 0)
    totals = sum(findings.values(), Counter())
    listed = [
        (seed, findings[seed.hash])
        for seed in auditor.seeds.values()
        if not (edge and seed.ended and seed.ended < edge[1])
    ]
    context = {
        "only_the_latest": bool(edge),
        "holds": totals[Finding.HOLDS],
        "altered": totals[Finding.ALTERED],
        "not_yet": totals[Finding.NOT_YET],
        "typed": totals[Finding.TYPED],
        "for_the_gm": totals[FOR_THE_GM],
        "any_rolls": totals.total(),
        "entries": followers.hosts(seat, visible_entries.load(seat, altered[: searching.PAGE])),
        "more_altered": len(altered) > searching.PAGE,
        "in_use": [(seed, found.total(), 0) for seed, found in listed if not seed.ended],
        "retired": [
            (seed, found.total(), found[Finding.ALTERED]) for seed, found in listed if seed.ended
        ],
    }
    return render(request, "resolution/history/dice.html", context)


def _one_seed(request: HttpRequest, auditor: Auditor, hashed: str) -> HttpResponse:
    if hashed not in auditor.seeds:
        raise Http404
    search = Search(auditor.seat).having(Source(auditor.rolls().filter(data__dice__seed=hashed)))
    highest = None
    if uid := request.GET.get("before"):
        highest = get_object_or_404(Entry.objects.visible_to(auditor.seat), uid=uid).pk - 1
    page, seed = searching.page(search, highest=highest), auditor.seeds[hashed]
    rolls = [
        (entry, [throw for throw in auditor.checked(entry.parts) if throw.seed is seed])
        for entry in page.entries
    ]
    context = {"seed": seed, "rolls": rolls, "page": page}
    return render(request, "resolution/history/seed.html", context)


@gm_only
@require_POST
def disclose(request: HttpRequest, seat: Seat) -> HttpResponse:
    with acting(request, seat) as act:
        seeds.disclose(act)
    return done(request)
