import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from resolution.archive import deleting
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.management.lookup import campaign_with_id
from rpgtools.ops.terminal import for_terminal


class Command(BaseCommand):
    help = "Delete one campaign for good, as its GM could. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", help="from `rpgtools campaigns`")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def handle(self, *args: Any, yes: bool, **options: Any) -> None:
        campaign = campaign_with_id(options["campaign"])
        name = for_terminal(campaign.name)
        if not yes:
            self._confirm(name)
        with acting_as(campaign.seats.filter(is_gm=True, active=True).earliest("pk")) as act:
            deleting.delete_campaign(act)
        deleting.purge_all()
        self.stdout.write(f"Deleted “{name}”.")

    def _confirm(self, name: str) -> None:
        if not sys.stdin.isatty():
            raise CommandError(f"This would delete “{name}” for good; add --yes to do it.")
        self.stdout.write(
            f"Delete “{name}” for good, with its log and characters? [y/N] ", ending=""
        )
        self.stdout.flush()
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was deleted.")
