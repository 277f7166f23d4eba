"""The guided builder: a shared first and last step around each system's own."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import cache, reviews, services, surprises, systems
from characters.access import owner_or_gm
from characters.editing import check_may_rebuild, editing, why_not_rebuild
from characters.forms import WhoForm
from characters.models import Character
from characters.problems import breaches
from characters.systems import Step, StepForm
from characters.views.portraits import chooser
from characters.visibility import problems, see
from rpgtools.campaigns.models import Seat
from rpgtools.web import shown
from rpgtools.web.pages import HtmxRequest, go, pressed, status_of

WHO = Step(
    "who",
    "Who they are",
    "Only the name is needed. The rest can wait.",
    StepForm,
    "characters/who.html",
)
REVIEW = Step("review", "Review", "", StepForm, "characters/review.html")


@owner_or_gm
def build(request: HtmxRequest, seat: Seat | None, character: Character, step: str) -> HttpResponse:
    current = next((each for each in _steps(character) if each.key == step), None)
    if current is None:
        raise Http404
    if request.method != "POST":
        if why_not_rebuild(seat, character):
            return redirect(character)
        return _draw(request, seat, character, current, _form(current, character, seat))

    verb, argument = pressed(request)
    with editing(request, seat, character, f"Changed: {current.title}"):
        check_may_rebuild(seat, character)
        if verb == "surprise":
            shown.check(request, _promise(surprises.would_replace_work(character)))
        sent = _form(current, character, seat, request.POST)
        with cache.rewriting(character):
            changes = sent.merge()
        if verb == "finish" and seat and not seat.is_gm and not sent.errors:
            services.submit(character)
        elif verb == "surprise" and not sent.errors:
            surprises.surprise(character, str(seat or character.owner))
        elif verb not in ("", "go", "finish", "surprise"):
            character.refresh_from_db()
            with cache.rewriting(character):
                sent.press(verb, argument)
        keys = [each.key for each in _steps(character)]
        if (changes or verb) and step in keys and keys.index(step) > character.reached:
            Character.objects.filter(pk=character.pk).update(reached=keys.index(step))

    if verb == "finish" and not sent.errors:
        return go(request, (character.campaign or character).get_absolute_url())
    if verb == "surprise" and current != REVIEW and not sent.errors:
        return go(request, reverse("build", args=[character.uid, REVIEW.key]))
    if verb == "go" and argument in keys and not sent.errors:
        return go(request, reverse("build", args=[character.uid, argument]))
    form = _form(current, character, seat).after(sent, keep_scratch=not verb or bool(sent.errors))
    return _draw(request, seat, character, current, form)


def _steps(character: Character) -> list[Step]:
    return [WHO, *systems.get(character.system).steps(character), REVIEW]


def _form(
    step: Step, character: Character, seat: Seat | None, data: QueryDict | None = None
) -> StepForm:
    """Only the first step depends on who is asking, since answers are a seat's own."""
    return WhoForm(character, seat, data) if step == WHO else step.form(character, data)


def _promise(replaces_work: bool) -> shown.Facts:
    return {
        "What a surprise replaces": "a build that someone chose" if replaces_work else "nothing"
    }


def _draw(
    request: HtmxRequest, seat: Seat | None, character: Character, step: Step, form: StepForm
) -> HttpResponse:
    steps, found = _steps(character), problems(character)
    if step not in steps:
        return go(request, reverse("build", args=[character.uid, WHO.key]))
    index = steps.index(step)
    # A step that is not yet begun is simply empty, so its problems wait until the review.
    begun = steps if step == REVIEW else steps[: max(character.reached, index - 1) + 1]
    unmet = {each: [p for p in found if p.step == each.key] for each in [*begun, step]}
    broken = {each: breaches(listed) for each, listed in unmet.items()}
    by_field: dict[str, list[str]] = {}
    for problem in unmet[step]:
        by_field.setdefault(problem.field, []).append(problem.message)
    context: dict[str, Any] = {
        "character": see(character, seat),
        "form": form,
        "chooser": chooser(character) if step in (WHO, REVIEW) else None,
        "step": step,
        "number": index + 1,
        "trail": [(each, bool(broken.get(each))) for each in steps],
        "previous": steps[index - 1] if index else None,
        "next": steps[index + 1] if step != REVIEW else None,
        "field_problems": by_field,
        "problems_here": [p for p in unmet[step] if p.field not in form.fields],
        "problems_elsewhere": [(s, ps) for s, ps in broken.items() if ps and s != step],
    }
    if step in (WHO, REVIEW) and surprises.offered(character):
        work = surprises.would_replace_work(character)
        context["surprise"] = {"replaces_work": work, "promise": _promise(work)}
    if step == REVIEW and not any(p.step != WHO.key for p in breaches(found)):
        context["review"] = reviews.of(character)
    template = "characters/build.html" + ("#form" if request.htmx else "")
    return render(request, template, context, status=status_of(form))
