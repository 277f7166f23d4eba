"""The harm that waits for the GM, taken together: what it comes to, and applying it at once."""

from collections.abc import Iterable, Sequence

from characters.arabian.rules.conditions import WOUNDS, with_milder, worst_wound
from characters.arabian.rules.sheet import Condition
from characters.arabian.store import sheet_of
from characters.models import Character
from resolution.arabian import stakes
from resolution.arabian.models import Stake
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import AudienceKind
from rpgtools.refusal import Refusal

Hit = tuple[Stake, Condition]


def in_order(hits: Iterable[Stake]) -> list[Hit]:
    """What each would do after those before it, so that three hits by 1 come to Dying."""
    marked: dict[int, frozenset[Condition]] = {}
    found = []
    for hit in hits:
        before = marked.get(hit.subject_id, sheet_of(hit.subject).conditions)
        condition = stakes.condition_at_stake(hit, before)
        marked[hit.subject_id] = before | with_milder(condition)
        found.append((hit, condition))
    return found


def by_subject(hits: Sequence[Hit]) -> dict[Character, list[Condition]]:
    """Each one's worst new wound, and whatever else was aimed for that they don't have yet."""
    found: dict[Character, list[Condition]] = {}
    for hit, condition in hits:
        if condition not in sheet_of(hit.subject).conditions:
            found.setdefault(hit.subject, []).append(condition)
    return {
        subject: [c for c in dict.fromkeys(all_) if c not in WOUNDS or c is worst_wound(all_)]
        for subject, all_ in found.items()
    }


def unchanged(hits: Sequence[Hit]) -> list[Character]:
    """Those who already have all that these hits would give them."""
    changed = by_subject(hits)
    return list(dict.fromkeys(hit.subject for hit, _ in hits if hit.subject not in changed))


def would_show_a_secret(hit: Stake) -> bool:
    """Whether players would see a condition come from a roll whose result is kept from some."""
    contest = hit.contest
    return not hit.subject.hidden and (contest.blind or contest.audience != AudienceKind.TABLE)


def apply_all(act: Act, shown: dict[str, str]) -> None:
    """`shown` has each hit's id and condition as the GM saw them. A newer hit goes on waiting."""
    rows = Stake.objects.filter(campaign=act.campaign, proposed=True, heals=False, uid__in=shown)
    hits = list(rows.order_by("pk"))
    if len(hits) < len(shown) or not hits:
        raise Refusal("Nothing was done: some of that harm has been dealt with already.")
    for hit in hits:
        stakes.confirm(act, hit, shown[hit.uid])
