"""A campaign's settings and lists as plain values. With no campaign, the house defaults."""

from dataclasses import asdict, fields
from typing import Any

from django.db.models import QuerySet

from characters import cache
from characters.arabian.models import (
    CampaignRules,
    ListedItem,
    ListedProperty,
    ListedSpecialization,
    ListedTarget,
    ListedVocation,
)
from characters.arabian.rules.house import HOUSE, Costs, Lists, Rename, Settings, Target
from characters.arabian.rules.sheet import Function, Item, Property
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Campaign


def settings_of(campaign: Campaign | None) -> Settings:
    return Settings(**_values(_rules(campaign), Settings)) if campaign else Settings()


def lists_of(campaign: Campaign | None) -> Lists:
    """Change the lists or the costs only inside `cache.rewriting(campaign.arabian)`."""
    return cache.values_of([_rules(campaign)], _read)[0] if campaign else HOUSE


def _rules(campaign: Campaign) -> CampaignRules:
    if not Campaign.arabian.is_cached(campaign):
        (campaign.arabian,) = _stored_rules(campaign.pk)
    return campaign.arabian


@compiled
def _stored_rules(campaign_id: int) -> QuerySet[CampaignRules]:
    return CampaignRules.objects.filter(campaign=campaign_id)


def set_up(campaign: Campaign) -> None:
    rules = CampaignRules.objects.create(campaign=campaign)
    ListedTarget.objects.bulk_create(ListedTarget(rules=rules, **asdict(t)) for t in HOUSE.targets)
    listed = [
        ListedSpecialization(rules=rules, function=function, name=name)
        for function, names in HOUSE.specializations.items()
        for name in names
    ]
    for vocation in HOUSE.vocations:
        row = rules.vocations.create(**ListedVocation.columns(vocation))
        listed += (
            ListedSpecialization(rules=rules, vocation=row, name=name)
            for name in vocation.specializations
        )
    ListedSpecialization.objects.bulk_create(listed)
    items = ListedItem.objects.bulk_create(
        ListedItem(rules=rules, name=item.name, combat=item.combat, link=item.link)
        for item in HOUSE.gear
    )
    ListedProperty.objects.bulk_create(
        ListedProperty(item=stored, **asdict(each))
        for stored, item in zip(items, HOUSE.gear, strict=True)
        for each in item.properties
    )


def item_of(row: ListedItem) -> Item:
    properties = (Property(each.name, each.rank) for each in row.properties.all())
    return Item(row.name, row.combat, row.link, tuple(properties))


def _read(ids: list[int]) -> dict[int, Lists]:
    return {pk: _lists(CampaignRules.objects.get(pk=pk)) for pk in ids}


def _lists(rules: CampaignRules) -> Lists:
    listed = list(rules.specializations.all())
    return Lists(
        specializations={f: tuple(s.name for s in listed if s.function == f) for f in Function},
        vocations=tuple(
            row.vocation(s.name for s in listed if s.vocation_id == row.pk)
            for row in rules.vocations.all()
        ),
        gear=tuple(map(item_of, rules.gear.prefetch_related("properties"))),
        targets=tuple(Target(row.name, row.successes) for row in rules.targets.all()),
        costs=Costs(**_values(rules, Costs)),
        renames=tuple(Rename(**_values(row, Rename)) for row in rules.renames.all()),
    )


def _values(row: object, shape: type[Settings | Costs | Rename]) -> dict[str, Any]:
    return {field.name: getattr(row, field.name) for field in fields(shape)}
