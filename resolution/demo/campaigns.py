"""Each system's demo campaign."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from resolution.archive import deleting
from resolution.demo.scripted import ScriptedCampaign
from rpgtools.campaigns.acts import Act, acting_as
from rpgtools.campaigns.models import Holding, Seat
from rpgtools.server import request_queue
from rpgtools.server.long_work import ShortWrites

_evenings: dict[str, Callable[[ScriptedCampaign], None]] = {}
_playing = threading.Lock()  # two at once would each take the other's pauses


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


@contextmanager
def played_for_a_visitor(system: str) -> Iterator[ScriptedCampaign]:
    """As `play`, with room for other tables between its actions.

    Nobody can reach it until they are given a seat, within the block. If nobody is, it goes; if the
    server is killed first, it expires as any demo does.
    """
    if not connection.in_atomic_block:
        connection.close()  # PostgreSQL's goes back to the pool, while this waits its turn
    script = None
    try:
        with _playing:
            script = _Paced(system)
            _evenings[system](script)
        yield script
    finally:
        if script and not Holding.objects.filter(seat__campaign=script.campaign).exists():
            deleting.condemn(script.campaign.pk)
            deleting.purge(script.campaign)


class _Paced(ScriptedCampaign):
    def __init__(self, system: str) -> None:
        self.writes = ShortWrites()
        with self.writes.next():
            super().__init__(system)
            self.campaign.is_demo = True
            self.campaign.save(update_fields=["is_demo"])

    @contextmanager
    def acting(self, seat: Seat) -> Iterator[Act]:
        # Its visitor is waiting, so it pauses only for someone.
        with self.writes.next(pause=not request_queue.is_idle()), acting_as(seat) as act:
            yield act
