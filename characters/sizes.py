"""How much a cast may hold, and how much of it one action may rewrite."""

from collections.abc import Sequence

from characters import systems
from characters.models import Character
from rpgtools import limits
from rpgtools.campaigns.models import Campaign
from rpgtools.refusal import Refusal


def check_count(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refusal(
            f"That would be more than {limits.CHARACTERS} characters, which is the limit."
        )


def check_cast(campaign: Campaign) -> None:
    """Call it within an action that has made sheets longer. A refusal undoes that."""
    if systems.get(campaign.system).lines_in(campaign) > limits.CAST_LINES:
        raise Refusal(
            f"A campaign’s sheets hold {limits.CAST_LINES:,} lines together, and these are full. "
            "The GM can delete characters who were never in play."
        )


def check_chosen(count: int) -> None:
    if count > limits.NPCS_CHOSEN:
        raise Refusal(f"Choose at most {limits.NPCS_CHOSEN} at once; you have {count}.")


def check_at_once(characters: Sequence[Character]) -> None:
    check_chosen(len(characters))
    lines = sum(systems.get(each.system).lines_of(each) for each in characters)
    if lines > limits.LINES_AT_ONCE:
        raise Refusal(
            f"Those sheets have {lines:,} lines, and one step takes {limits.LINES_AT_ONCE:,}. "
            "Choose fewer at once."
        )
