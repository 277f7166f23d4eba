"""Changing a campaign's lists without breaking a sheet that relies on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from characters import cache, visibility
from characters.arabian import store
from characters.arabian.campaign_rules import lists_of
from characters.arabian.rules import relisting
from characters.arabian.rules.sheet import Function, Sheet
from characters.editing import changing
from rpgtools.campaigns.acts import Act
from rpgtools.refusal import Refusal

LONGEST_LIST = 200


@dataclass
class Renames:
    """Old names mapped to new ones, to be applied to every sheet."""

    specializations: dict[str, str] = field(default_factory=dict)
    vocations: dict[str, str] = field(default_factory=dict)

    def follow(self, sheet: Sheet) -> Sheet:
        for old, new in self.specializations.items():
            sheet = relisting.with_specialization_renamed(sheet, old, new)
        return replace(sheet, vocation=self.vocations.get(sheet.vocation, sheet.vocation))


@contextmanager
def relisted(act: Act) -> Iterator[Renames]:
    """Wrap any change to the lists. Afterwards, each sheet gets the renames and stays legal."""
    campaign, renames = act.campaign, Renames()
    before = lists_of(campaign)
    with cache.rewriting(campaign.arabian):
        yield renames
        for old_name, new_name in renames.specializations.items():
            campaign.arabian.gear.filter(link=old_name).update(link=new_name)
    after = lists_of(campaign)
    for character in visibility.load(campaign.characters.all(), campaign):
        old = store.sheet_of(character)
        new = relisting.sheltered(old, before, renames.follow(old), after)
        if new != old:
            with changing(act, character, "Followed a change to the campaign’s lists"):
                store.save(character, new)
    act.stale()


def check_room(entries: int) -> None:
    if entries >= LONGEST_LIST:
        raise Refusal(f"A list holds {LONGEST_LIST} entries at most; remove one first.")


def add_specialization(act: Act, name: str, function: Function) -> None:
    listed = act.campaign.arabian.specializations
    check_room(listed.count())
    with relisted(act):
        listed.create(name=name, function=function)
