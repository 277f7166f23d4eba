"""Reads the form data that release 0.1.0 kept with a contest."""

from characters.namesakes import UNNAMED
from resolution.arabian.rollers import named_targets
from resolution.arabian.spec import UP_TO_THE_GM
from resolution.contests.snapshots import FormData, first
from rpgtools.campaigns.models import Campaign


def terms(data: FormData, campaign: Campaign) -> object:
    return {
        "function": first(data, "function") or None,
        "against": _against(data, campaign),
        "secret": bool(data.get("secret")),
    }


def choices(data: FormData) -> object:
    chips = (value.partition(" › ") for value in data.get("gear", ()))
    gear = [{"item": item, "properties": [name] if name else []} for item, _, name in chips]
    return {
        "function": first(data, "function") or None,
        "specializations": data.get("specializations", ()),
        "gear": gear,
        "advantages": [*data.get("passive", ()), *data.get("active", ())],
        "circumstance": first(data, "circumstance") or 0,
        "aim": first(data, "aim") or None,
        "faces": [int(letter) for letter in first(data, "faces") if letter.isdecimal()],
        "at_job": {"job": True, "otherwise": False}.get(first(data, "npc_pool")),
        "openly": bool(data.get("openly")),
        "items_allowed": len({use["item"] for use in gear}),
    }


def _against(data: FormData, campaign: Campaign) -> object:
    """What can no longer be found, such as a renamed target, is left to the GM."""
    chosen = first(data, "target")
    if chosen in ("", "*opposed"):
        return None
    if chosen == "*other":
        return {"successes": first(data, "successes")} if data.get("successes") else UP_TO_THE_GM
    if not chosen.startswith("*mend:"):
        return named_targets(campaign).get(chosen, UP_TO_THE_GM)
    condition, _, called = chosen.removeprefix("*mend:").partition(":")
    if not called:
        return {"condition": condition}
    # An ally was named as the first, second... of those whom players know by that name.
    number, _, name = called.partition(":")
    known = campaign.characters.filter(hidden=False, retired=False).order_by("pk")
    alike = (each for each in known if (each.alias or each.name or UNNAMED) == name)
    namesakes = {str(n): each for n, each in enumerate(alike, 1)}
    if number not in namesakes:
        return UP_TO_THE_GM
    return {"condition": condition, "patient": namesakes[number].public_uid}
