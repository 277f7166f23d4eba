"""What the GM can do about something that is already in the log. Each appends an entry."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from characters.namesakes import told_apart
from resolution import systems
from resolution.contests.standing import RULING_KIND, restate, ruling_heading
from resolution.contests.verdict import declaration, exceptions, ruled_outcomes, rulings
from resolution.models import Contest, OpenNote, Progress, Side
from resolution.notebook import handouts
from rpgtools.campaigns.acts import Act, knows_result
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, audience_of, scope_of
from rpgtools.campaigns.entry_kinds import EntryKind, kinds, register
from rpgtools.campaigns.models import Entry, Outcome, Part, Reach, Reader, Seat
from rpgtools.campaigns.words import Words, revised_words
from rpgtools.refusal import Refusal
from rpgtools.text import listed, shorten

RULING = register(
    EntryKind(RULING_KIND, "Ruling", look="card", voidable=True, sits_on_target=True, amends=True)
)
VOID = register(EntryKind("void", "Void", sits_on_target=True, amends=True, in_recap=False))
REVEAL = register(EntryKind("reveal", "Reveal", sits_on_target=True, amends=True, in_recap=False))


def choices_for(contest: Contest) -> list[tuple[str, str]]:
    sides = [(side.character, side.outcome) for side in contest.sides.all()]
    general = rulings(sides, [side.team for side in contest.sides.all()], opposed=contest.opposed)
    return general if contest.progress == Progress.TIED else general + exceptions(sides)


def rule_on(act: Act, contest: Contest, winner: str, words: str = "", reason: str = "") -> None:
    """Settle a tie, or set aside what the dice or the numbers said."""
    if contest.entry is None or contest.progress == Progress.VOID:
        raise Refusal("Only a contest that stands in the log can be ruled on.")
    if winner not in dict(choices_for(contest)):
        raise Refusal("Choose how it ends.")
    act.go_to(contest.side_scene_id)
    sides = list(contest.sides.select_related("character"))
    before = {side.character.uid: side.outcome for side in sides}
    outcomes = ruled_outcomes(before, winner, [side.team for side in sides])
    _settle(contest, sides, outcomes, Progress.SETTLED)

    names = told_apart(side.logged_name for side in sides)  # release 0.1.0 logged namesakes alike
    said = "Stalemate" if set(outcomes) == {Outcome.TIE} else declaration(outcomes, names)
    tone = Outcome.WIN if Outcome.WIN in outcomes else winner.partition(":")[0]
    title, who = ruling_heading(list(contest.entry.parts.order_by("pk"))).values()
    parts = [Words(title=title, who=who, verdict=said, tone=tone, text=words)]
    parts += [part for side in sides for part in about(side, Words(outcome=side.outcome))]
    true_names = [str(side.character) for side in sides]
    note = f"{declaration(outcomes, true_names)}. " if true_names != names else ""
    if note or reason:
        parts.append(Words(working=f"{note}{reason}".strip(), reach=Reach.GM))
    act.follow(contest.entry, RULING, *parts)
    restate([contest.entry.pk])
    act.stale(GM_ONLY)
    systems.get(act.campaign.system).ruled(act, contest)


def about(side: Side, words: Words) -> list[Words]:
    """Players find it by the id that the side was logged under, and GMs by the true one."""
    if side.logged_uid == side.character.uid:
        return [replace(words, subject=side.logged_uid)]
    return [
        replace(words, subject=side.logged_uid, reach=Reach.PLAYERS),
        replace(words, subject=side.character.uid, reach=Reach.TWIN),
    ]


def let_stand(act: Act, contest: Contest) -> None:
    """Leave a tie as it was logged."""
    contest.progress = Progress.SETTLED
    contest.save(update_fields=["progress"])
    act.stale(GM_ONLY)


def void(act: Act, entry: Entry, reason: str = "") -> None:
    if entry.voided:
        raise Refusal("That entry is void already.")
    if entry.kind not in kinds or not kinds[entry.kind].voidable:
        raise Refusal("That kind of entry can't be voided. Undo the change itself instead.")
    act.go_to(entry.side_scene_id)
    # What followed from it, such as a ruling or a twist, falls with it.
    following = Q(target=entry, kind__in=[key for key, kind in kinds.items() if kind.voidable])
    Entry.objects.filter(Q(pk=entry.pk) | following).update(voided=True)
    restate([entry.target_id or entry.pk])
    Contest.objects.filter(entry=entry).update(progress=Progress.VOID)
    OpenNote.objects.filter(entry=entry).delete()
    if entry.kind == handouts.HANDOUT.key:
        handouts.withdraw(entry)
    what = gist(entry, with_result=False)
    words = Words(text=f"The GM voids “{what}”" + (f": {reason}" if reason else "."))
    act.log(VOID, words, audience=audience_of(entry), target=entry)
    act.stale(GM_ONLY)
    if entry.kind == RULING.key:
        _fall_back(act, Contest.objects.get(entry=entry.target_id))
    systems.get(act.campaign.system).voided(act, entry)


def standing_outcomes(gm: Seat, contest: Contest, without: Entry | None = None) -> list[str]:
    """Its sides' outcomes by its latest ruling that stands, or else its own."""
    standing = _rulings_on(contest).exclude(pk=without.pk if without else 0).last()
    parts = Part.objects.visible_to(gm).filter(entry=standing or contest.entry)
    logged = dict(parts.exclude(outcome="").values_list("subject", "outcome"))
    return [logged[uid] for uid in contest.sides.values_list("character__uid", flat=True)]


def _rulings_on(contest: Contest) -> QuerySet[Entry]:
    assert contest.entry
    return contest.entry.followers.filter(kind=RULING.key, voided=False).order_by("pk")


def _fall_back(act: Act, contest: Contest) -> None:
    sides, outcomes = list(contest.sides.all()), standing_outcomes(act.seat, contest)
    tied = Outcome.TIE in outcomes and not _rulings_on(contest).exists()
    _settle(contest, sides, outcomes, Progress.TIED if tied else Progress.SETTLED)
    systems.get(act.campaign.system).ruled(act, contest)


def _settle(contest: Contest, sides: list[Side], outcomes: list[str], progress: str) -> None:
    for side, outcome in zip(sides, outcomes, strict=True):
        side.outcome = outcome
        side.save(update_fields=["outcome"])
    contest.progress = progress
    contest.save(update_fields=["progress"])


def reveal(act: Act, entry: Entry) -> None:
    """Show everyone in its scene an entry and all that followed from it. Private parts stay so."""
    apart = [key for key, kind in kinds.items() if kind.own_audience]
    while entry.target and entry.kind not in apart:
        entry = entry.target
    act.go_to(entry.side_scene_id)
    audience = act.reach()
    if knows_result(entry).is_everyone:
        who = "The whole table" if audience == TABLE else "Everyone in that scene"
        raise Refusal(f"{who} can see that already.")
    family, generation = [], [entry.pk]
    while generation:
        family += generation
        followers = Entry.objects.filter(target__in=generation).exclude(kind__in=apart)
        generation = list(followers.values_list("pk", flat=True))
    wider = {"audience": audience.kind, "scope": scope_of(audience, act.seat)}
    Entry.objects.filter(pk__in=family).update(**wider, reader_names="")
    if audience == TABLE:
        Reader.objects.filter(entry__in=family).delete()
    readers = (Reader(entry_id=pk, seat=seat) for pk in family for seat in audience.seats)
    Reader.objects.bulk_create(readers, ignore_conflicts=True)
    Part.objects.filter(entry__in=family).update(sealed=False)
    Contest.objects.filter(entry=entry).update(**wider, blind=False)

    text = f"The GM reveals “{gist(entry, with_result=True)}”."
    sides = entry.contest.sides.filter(logged_uid="") if hasattr(entry, "contest") else []
    faces = (side.character.known_as(audience) for side in sides)
    if known := [face.name for face in faces if face.seen]:
        text += f" Unseen at the time: {listed(known)}."
    act.log(REVEAL, Words(text=text), target=entry)
    act.stale()


def gist(entry: Entry, *, with_result: bool) -> str:
    """The entry in a line, from only the parts that all of its audience can read."""
    shared = entry.parts.filter(reach__in=[Reach.ALL, Reach.PLAYERS], sealed=False).order_by("pk")
    first, *_ = parts = [revised_words(part.data, part.revised) for part in shared] or [{}]
    if "voice" in first:  # a quotation would outlast an edit or a retraction
        return f"{first.get('who', '')}’s post"
    verdicts = [part["verdict"] for part in parts if with_result and part.get("verdict")]
    return shorten(
        " — ".join([first.get("title") or first.get("text", "an entry"), *verdicts]), 160
    )
