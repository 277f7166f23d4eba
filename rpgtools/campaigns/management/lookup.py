from django.core.management import CommandError

from rpgtools.campaigns.models import Campaign
from rpgtools.ops.terminal import for_terminal


def campaign_with_id(typed: str) -> Campaign:
    """The campaign that a command line names."""
    uid = for_terminal(typed.strip()).lower()
    if (campaign := Campaign.objects.filter(uid=uid).first()) is None:
        raise CommandError(f"No campaign has the id “{uid}”. `rpgtools campaigns` lists them.")
    return campaign
