from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from rpgtools.campaigns.management.lookup import campaign_with_id
from rpgtools.web import addresses


class Command(BaseCommand):
    help = "Print the seat link of a campaign's first GM. Whoever opens it can take that seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", help="from `rpgtools campaigns`")

    def handle(self, *args: Any, campaign: str, **options: Any) -> None:
        gms = campaign_with_id(campaign).seats.filter(is_gm=True, active=True)
        self.stdout.write(addresses.link(gms.earliest("pk").link_path))
