import math
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db.models import Count, OuterRef, Q, Subquery

from resolution.archive import sizes
from rpgtools.campaigns.models import Campaign, Entry

ROW = "{:<16}  {:<10}  {:>5}  {:<11}  {}{}"


class Command(BaseCommand):
    help = "List the campaigns, oldest first."

    def add_arguments(self, parser: CommandParser) -> None:
        # An option, since scripts take a row's name to be all that follows its fourth column.
        parser.add_argument("--size", action="store_true", help="add each campaign's size")

    def handle(self, *args: Any, **options: Any) -> None:
        latest = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-pk").values("created")
        campaigns = Campaign.objects.order_by("pk").annotate(
            seated=Count("seats", filter=Q(seats__active=True)), played=Subquery(latest[:1])
        )
        if not campaigns:
            self.stdout.write("No campaigns yet.")
            return
        held = sizes.of_every_campaign() if options["size"] else None
        size = "" if held is None else f"{'SIZE':>10}  "
        self.stdout.write(ROW.format("ID", "SYSTEM", "SEATS", "LAST PLAYED", size, "NAME"))
        for each in campaigns:
            played = f"{each.played:%Y-%m-%d}" if each.played else "never"
            size = "" if held is None else f"{math.ceil(held[each.pk] / 1000):>7} kB  "
            name = printable(each.name)
            self.stdout.write(ROW.format(each.uid, each.system, each.seated, played, size, name))


def printable(name: str) -> str:
    """Visitors choose names, and a terminal obeys control characters."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
