"""The GM's say over a log entry, a tie or a private note."""

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from resolution import systems
from resolution.contests import consequences, repeating, rulings
from resolution.contests.rendering import refilled
from resolution.entries import notes
from resolution.models import Contest, OpenNote, Progress
from resolution.posts import changes, commands
from resolution.posts.kinds import POST
from resolution.posts.services import close_note
from rpgtools import limits
from rpgtools.campaigns import followers, visible_entries
from rpgtools.campaigns.access import gm_only
from rpgtools.campaigns.acts import acting
from rpgtools.campaigns.models import Entry, Seat
from rpgtools.campaigns.visible_scenes import check_in_view
from rpgtools.refusal import Refusal
from rpgtools.web import shown
from rpgtools.web.forms import Text
from rpgtools.web.pages import done, posted, pressed, status_of


class RulingForm(forms.Form):
    words = Text("What happens", limits.MESSAGE, rows=2, help_text="Players read this.")
    reason = Text("Private reason", limits.LINE, help_text="Only GMs read this.")
    why_void = Text("Why void it", limits.LINE, help_text="Optional. Its audience reads this.")
    reply = Text("Reply", limits.POST)

    def checked(self) -> dict[str, str]:
        """For forms in the queue, which stay as they are and are told the error."""
        if not self.is_valid():
            raise Refusal(str(next(iter(self.errors.values()))[0]))
        return self.cleaned_data


@gm_only
def entry_tools(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.visible_to(seat), uid=uid)
    contest = Contest.objects.filter(entry=entry).first()
    form = RulingForm(posted(request), auto_id="ruling-%s")
    if not form.is_valid():
        (shown_entry,) = followers.attach(seat, visible_entries.load(seat, [entry.pk]))
        context = {
            "entry": shown_entry,
            "notes": [
                (each, note)
                for each, note in notes.on(shown_entry)
                if each.kind.voidable and (not each.voided or each.revealable)
            ],
            "form": form,
            "is_own_post": changes.own_posts(seat).filter(pk=entry.pk).exists(),
            "rulings": _rulings(seat, contest) if contest and not entry.voided else [],
            "voiding": consequences.of_void(seat, entry),
            "system_tools": systems.get(seat.campaign.system).entry_tools(seat, entry),
        }
        return render(request, "resolution/entry_tools.html", context, status=status_of(form))

    verb, winner = pressed(request)
    said = form.cleaned_data
    if verb == "redo":
        check_in_view(seat, entry.side_scene_id)
    with acting(request, seat) as act:
        entry.refresh_from_db()
        if verb == "reveal":
            rulings.reveal(act, entry)
        elif verb == "void" or (verb == "redo" and contest):
            shown.check(request, {"Effect": consequences.of_void(act.seat, entry)})
            rulings.void(act, entry, said["why_void"])
        elif verb == "rule" and contest:
            contest.refresh_from_db()
            if not entry.voided and winner in dict(rulings.choices_for(contest)):
                shown.check(request, {"Effect": consequences.of_ruling(act.seat, contest, winner)})
            rulings.rule_on(act, contest, winner, said["words"], said["reason"])
        else:
            raise BadRequest
    if verb == "redo" and contest:
        return refilled(request, repeating.redo(seat, contest))
    return done(request)


def _rulings(seat: Seat, contest: Contest) -> list[tuple[str, str, str]]:
    """Each with its label, and what it would do to anyone's sheet."""
    return [
        (winner, label, consequences.of_ruling(seat, contest, winner))
        for winner, label in rulings.choices_for(contest)
    ]


@gm_only
@require_POST
def tie(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    verb, winner = pressed(request)
    said = RulingForm(request.POST).checked()
    with acting(request, seat) as act:
        contest = get_object_or_404(act.campaign.contests, uid=uid)
        if contest.progress != Progress.TIED:
            raise Refusal("That tie has been settled already.")
        if verb == "stand":
            rulings.let_stand(act, contest)
        else:
            rulings.rule_on(act, contest, winner, said["words"], said["reason"])
    return done(request)


@gm_only
@require_POST
def note(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    reply = RulingForm(request.POST).checked()["reply"]
    if pressed(request)[0] == "reply" and not reply:
        raise Refusal("Type a reply, or press Done to close the note without one.")
    with acting(request, seat) as act:
        sent = Entry.objects.visible_to(seat).filter(kind=POST.key)
        first = get_object_or_404(sent, uid=uid)
        # Those that its card showed, and none that has come since.
        later = [each for each in request.POST.getlist("later") if each.isalnum()]
        OpenNote.objects.filter(entry__in=sent.filter(uid__in=later)).delete()
        close_note(act, first, commands.plain(reply))
    return done(request)
