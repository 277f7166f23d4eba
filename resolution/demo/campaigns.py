"""Each system's demo campaign."""

from collections.abc import Callable

from django.db import transaction

from resolution.demo.scripted import ScriptedCampaign

_evenings: dict[str, Callable[[ScriptedCampaign], None]] = {}


def register(system: str, evening: Callable[[ScriptedCampaign], None]) -> None:
    """`evening` plays a short one in a new campaign, with at least one player.

    Whatever it logs after its call of `mark_read` is unread.
    """
    _evenings[system] = evening


@transaction.atomic
def play(system: str) -> ScriptedCampaign:
    """A new campaign of this system, with an evening already played."""
    script = ScriptedCampaign(system)
    _evenings[system](script)
    return script
