"""Taking a build back to an earlier one, while all that play has added stays."""

from dataclasses import replace

from characters.arabian.rules.gear import with_item
from characters.arabian.rules.ledger import rebuilt, starting
from characters.arabian.rules.sheet import Sheet


def restored(sheet: Sheet, earlier: Sheet) -> Sheet:
    """The earlier starting build, under today's ledger, gifts and conditions."""
    then, now = starting(earlier), starting(sheet)
    gifts = gear = tuple(item for item in now.gear if item.given)
    # A version that release 0.1.0 stored on PostgreSQL has lost the order of these two.
    places = {each.name: place for place, each in enumerate(now.specializations)}
    in_order = sorted(then.specializations, key=lambda each: places.get(each.name, len(places)))
    unchanged = {(item.name, frozenset(item.properties)): item.properties for item in now.gear}
    for item in then.gear:
        if not item.given:
            properties = unchanged.get((item.name, frozenset(item.properties)), item.properties)
            item = replace(item, properties=properties)
            gear = with_item(gear, item)  # a gift keeps its name, which purchases refer to
    start = replace(
        then,
        specializations=tuple(in_order),
        gear=(*gear[len(gifts) :], *gifts),
        conditions=sheet.conditions,
        kept_vocation=sheet.kept_vocation if then.vocation == sheet.vocation else None,
    )
    return rebuilt(sheet, start)
