"""Doing a contest again: a player's "Same again", and the GM's "Void and redo"."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from characters.models import Character
from characters.visibility import Cast, after_unmasking
from resolution import systems
from resolution.contests import snapshots, store
from resolution.contests.spec import AnySpec, Contestant
from resolution.models import UNLOGGED, Contest
from rpgtools.campaigns.audiences import only
from rpgtools.campaigns.models import AudienceKind, Seat
from rpgtools.refusal import Refusal


@dataclass(frozen=True)
class Proposal:
    """An attempt as its player sent it, which the GM's changes leave alone."""

    actor: str = ""
    # As the player knew them, so that repeating it never sees through a new false name.
    opponent: str = ""
    opponent_name: str = ""
    terms: dict[str, Any] = field(default_factory=dict)
    choices: dict[str, Any] = field(default_factory=dict)
    public: bool = False
    readers: tuple[str, ...] = ()
    blind: bool = False


def proposal(spec: AnySpec) -> dict[str, Any]:
    """For `Contest.proposal`."""
    actor, *others = spec.sides
    known = others[0].character.known_as(spec.seat) if others else None
    kept = Proposal(
        actor=actor.character.uid,
        opponent=known.uid if known else "",
        opponent_name=known.name if known else "",
        terms=snapshots.dump(spec.terms),
        choices=snapshots.dump(actor.choices),
        public=spec.audience.is_everyone,
        readers=tuple(seat.uid for seat in spec.audience.seats),
        blind=spec.blind,
    )
    return snapshots.dump(kept)


def opponent_named(contest: Contest) -> str:
    """Whom its player chose, by the name that they knew then."""
    return snapshots.load(Proposal, contest.proposal, _from_form_data).opponent_name


def same_again(now: AnySpec, cast: Cast) -> AnySpec:
    """The last attempt in this scene, with the words of its form `now`, and as secret as both."""
    seat, play = now.seat, systems.get(now.campaign.system)
    last = (
        seat.contests.filter(side_scene=seat.side_scene_id)
        .exclude(proposal={})
        .order_by("-pk")
        .first()
    )
    if last is None:
        raise Refusal("You have made no attempt yet that could be repeated.")
    kept = snapshots.load(Proposal, last.proposal, _from_form_data)
    present = {each.uid: cast.by_uid[each.uid] for each in cast.playable if each.in_scene}
    actor = cast.by_uid.get(kept.actor)
    if actor is None or not actor.controlled_by(seat):
        raise Refusal("The character who did that last is not yours to play now.")
    choices = snapshots.load(play.choices_type, kept.choices, play.old_choices)
    sides = [Contestant(actor, play.renamed(actor, choices, last.created))]
    uid = kept.opponent and after_unmasking(seat.campaign_id, kept.opponent, only(seat))
    if opponent := present.get(uid):
        sides.append(Contestant(opponent, play.choices_type()))
    elif kept.opponent:
        name = kept.opponent_name or "your last opponent"
        raise Refusal(f"That can't be repeated: {name} is no longer there to act against.")
    _check_nothing_is_ignored(now, [side.character for side in sides])
    terms = store.terms_of(kept.terms, now.campaign)
    audience = now.audience
    if not kept.public:
        earlier = (each for each in cast.seats if each.uid in kept.readers)
        audience = only(seat, *filter(audience.includes, earlier))
    blind = now.blind or kept.blind
    return play.to_repeat(
        replace(now, sides=tuple(sides), terms=terms, audience=audience, blind=blind)
    )


def _check_nothing_is_ignored(now: AnySpec, last_time: list[Character]) -> None:
    main_button = "Use the main button, or clear that first."
    if any(opponent not in last_time for opponent in now.characters[1:]):
        raise Refusal(f"You have chosen another opponent since your last attempt. {main_button}")
    if systems.get(now.campaign.system).without_real_dice(now) != now:
        raise Refusal(f"You have typed real dice, which Same again would ignore. {main_button}")


def after_sending(sent: AnySpec) -> AnySpec:
    """What the form shows next. The GM's cards are let go, and only the audience stays."""
    wordless = replace(sent, title="", goal="", words="", reason="", ruling="", reveal=False)
    if sent.by_gm:
        return replace(wordless, sides=())
    return systems.get(sent.campaign.system).next_attempt(wordless)


def sent_already(attempt: AnySpec) -> Literal["", "as shown", "and cleared"]:
    """Whether its player has sent it already, and has added no words or choices since."""
    if attempt.title or attempt.goal:
        return ""
    theirs = attempt.seat.contests.filter(side_scene=attempt.seat.side_scene_id)
    waiting = theirs.filter(progress__in=UNLOGGED).values_list("proposal", flat=True)
    play = systems.get(attempt.campaign.system)
    now, *sent = (
        snapshots.load(Proposal, each, _from_form_data)
        for each in (proposal(play.completed(attempt)), *waiting.exclude(proposal={}))
    )
    if now in sent:
        return "as shown"
    blank = attempt.sides[0].choices == play.choices_type()
    return "and cleared" if blank and now in (replace(s, choices=now.choices) for s in sent) else ""


def redo(seat: Seat, voided: Contest) -> AnySpec:
    return systems.get(seat.campaign.system).without_real_dice(store.spec_of(seat, voided))


def _from_form_data(data: snapshots.FormData) -> dict[str, Any]:
    actor = snapshots.first(data, "actor") or snapshots.first(data, "order")
    return asdict(
        Proposal(
            actor=actor,
            opponent=snapshots.first(data, "against"),
            terms=snapshots.with_prefix(data, "terms"),
            choices=snapshots.with_prefix(data, actor),
            public=snapshots.first(data, "audience") == AudienceKind.TABLE,
            readers=tuple(data.get("readers", ())),
            blind=bool(data.get("blind")),
        )
    )
