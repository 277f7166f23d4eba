"""Changing a campaign's lists without breaking a sheet that relies on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from django.utils import timezone

from characters import cache, visibility
from characters.arabian import store
from characters.arabian.campaign_rules import lists_of
from characters.arabian.rules import relisting
from characters.arabian.rules.house import Rename
from characters.arabian.rules.sheet import Function
from characters.editing import changing_all
from rpgtools.campaigns.acts import Act
from rpgtools.refusal import Refusal

LONGEST_LIST = 200


@contextmanager
def relisted(act: Act) -> Iterator[list[Rename]]:
    """Wrap any change to the lists. Add each rename to what it yields, and the sheets follow."""
    campaign, rules = act.campaign, act.campaign.arabian
    before = lists_of(campaign)
    renames: list[Rename] = []
    with cache.rewriting(rules):
        yield renames
        for each in renames:
            rules.renames.create(**asdict(replace(each, made=timezone.now())))
            if not (each.of_vocation or each.only_for):
                rules.gear.filter(link=each.old).update(link=each.new)
    after, changed = lists_of(campaign), []
    for character in visibility.load(campaign.characters.all(), campaign):
        old = store.sheet_of(character)
        new = relisting.sheltered(old, before, relisting.following(old, renames), after)
        if new != old:
            changed.append((character, new))
    with changing_all(act, [c for c, _ in changed], "Followed a change to the campaign’s lists"):
        store.save_all(changed)
    act.stale()


def check_room(entries: int) -> None:
    if entries >= LONGEST_LIST:
        raise Refusal(f"A list holds {LONGEST_LIST} entries at most; remove one first.")


def add_specialization(act: Act, name: str, function: Function) -> None:
    listed = act.campaign.arabian.specializations
    check_room(listed.count())
    with relisted(act):
        listed.create(name=name, function=function)
