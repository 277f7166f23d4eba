"""A campaign's two seeds, and throwing dice from them."""

import secrets
from typing import Any

from django.utils import timezone

from resolution.dice import derive
from resolution.dice.derive import Throw
from resolution.models import Seed
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import Campaign
from rpgtools.campaigns.words import Words

SEED = register(EntryKind("seed", "Dice seed", in_recap=False))


def throw(
    act: Act, *, sides: int, count: int, side: str, secret: bool, explode: bool = False
) -> Throw:
    """`side` must differ between one action's throws; `secret` if any player can't see them."""
    seed = act.campaign.seeds.get(for_gm=secret, ended=None)
    faces = derive.faces_for(seed.value, sides, count, explode, side, act.key)
    return Throw(sides, count, explode, faces, side, act.key, seed.hash)


def start(campaign: Campaign) -> Seed:
    """Retire the seeds in use, which discloses them, and start a new pair. Returns the table's."""
    campaign.seeds.filter(ended=None).update(ended=timezone.now())
    values = {for_gm: secrets.token_hex(32) for for_gm in (False, True)}
    table, _ = Seed.objects.bulk_create(
        Seed(campaign=campaign, for_gm=for_gm, value=value, hash=derive.hash_of(value))
        for for_gm, value in values.items()
    )
    return table


def disclose(act: Act) -> None:
    new = start(act.campaign)
    text = "The dice seed is disclosed, so every roll so far can be checked."
    act.log(SEED, Words(text=text, working=f"The next seed’s hash is {new.hash}"))
    act.stale()


def on_campaign_created(campaign: Campaign, **_: Any) -> None:
    start(campaign)


def on_session_ended(act: Act, **_: Any) -> None:
    disclose(act)
