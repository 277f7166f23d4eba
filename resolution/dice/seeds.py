"""A campaign's two seeds, and throwing dice from them."""

import secrets
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from resolution.dice import derive
from resolution.dice.derive import Throw
from resolution.models import Seed
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.entry_kinds import EntryKind, register
from rpgtools.campaigns.models import AudienceKind, Campaign, Part, Reach
from rpgtools.campaigns.words import Words

SEED = register(EntryKind("seed", "Dice seed", in_recap=False))
SOME_CHECKABLE = "Dice that the whole table saw can now be checked. Only a GM can check any others."
ONLY_FOR_THE_GM = "Only a GM can check the latest dice, since the whole table did not see them."


def throw(
    act: Act, *, sides: int, count: int, side: str, secret: bool, explode: bool = False
) -> Throw:
    """`side` must differ between one action's throws; `secret` if any player can't see them."""
    (seed,) = _in_use(act.campaign.pk, secret)
    faces = derive.faces_for(seed.value, sides, count, explode, side, act.key)
    return Throw(sides, count, explode, faces, side, act.key, seed.hash)


@compiled
def _in_use(campaign_id: int, for_gm: bool) -> QuerySet[Seed]:
    return Seed.objects.filter(campaign=campaign_id, for_gm=for_gm, ended=None)


def start(campaign: Campaign) -> None:
    """Retire the seeds in use, which discloses them, and start a new pair."""
    campaign.seeds.filter(ended=None).update(ended=timezone.now())
    values = {for_gm: secrets.token_hex(32) for for_gm in (False, True)}
    Seed.objects.bulk_create(
        Seed(campaign=campaign, for_gm=for_gm, value=value, hash=derive.hash_of(value))
        for for_gm, value in values.items()
    )


def disclose(act: Act) -> None:
    """Start new seeds. The log says so only to those who know that dice were rolled."""
    (table_seed,) = _in_use(act.campaign.pk, False)
    start(act.campaign)
    since = act.campaign.entries.filter(created__gte=table_seed.started).order_by("created", "pk")
    if (first := since.first()) is None:
        return
    rolls = Part.objects.filter(campaign=act.campaign, entry__gte=first, rolled=True)
    known = rolls.filter(entry__audience=AudienceKind.TABLE, sealed=False)
    # Whether dice behind a closed sheet were typed in is no business of the table's.
    hidden = known.filter(Q(reach__in=[Reach.SEAT, Reach.GM]) | Q(data__dice__has_key="seed"))
    if known.filter(data__dice__seed=table_seed.hash).exists():
        act.log(SEED, Words(text=SOME_CHECKABLE))
    elif hidden.exists():
        act.log(SEED, Words(text=ONLY_FOR_THE_GM))
    elif rolls.filter(data__dice__has_key="seed").exists():
        act.log(SEED, Words(text=ONLY_FOR_THE_GM), audience=GM_ONLY)


def on_campaign_created(campaign: Campaign, **_: Any) -> None:
    start(campaign)


def on_session_ended(act: Act, **_: Any) -> None:
    disclose(act)
