from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from rpgtools.campaigns.models import Seat
from rpgtools.web import addresses


class Command(BaseCommand):
    help = "Print the seat link of a campaign's first GM. Whoever opens it can take that seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", help="from `rpgtools campaigns`")

    def handle(self, *args: Any, campaign: str, **options: Any) -> None:
        uid = campaign.strip().lower().encode(errors="replace").decode()
        gms = Seat.objects.filter(campaign__uid=uid, is_gm=True, active=True)
        if (seat := gms.order_by("pk").first()) is None:
            raise CommandError(f"No campaign has the id “{uid}”; `rpgtools campaigns` lists them.")
        self.stdout.write(addresses.link(seat.link_path))
