import math
from typing import Any

from django.core.management import BaseCommand
from django.db.models import Count, OuterRef, Q, Subquery

from resolution.archive import sizes
from rpgtools.campaigns.models import Campaign, Entry

# Scripts read the first five columns by their places, so new ones go at the end.
ROW = "{:<16}  {:<10}  {:>5}  {:<11}  {:<{width}}  {:>10}"


class Command(BaseCommand):
    help = "List the campaigns, oldest first."

    def handle(self, *args: Any, **options: Any) -> None:
        latest = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-pk").values("created")
        campaigns = Campaign.objects.order_by("pk").annotate(
            seated=Count("seats", filter=Q(seats__active=True)), played=Subquery(latest[:1])
        )
        if not campaigns:
            self.stdout.write("No campaigns yet.")
            return
        held, width = sizes.of_every_campaign(), max(4, *(len(each.name) for each in campaigns))
        headings = ("ID", "SYSTEM", "SEATS", "LAST PLAYED", "NAME", "SIZE")
        self.stdout.write(ROW.format(*headings, width=width))
        for each in campaigns:
            played = f"{each.played:%Y-%m-%d}" if each.played else "never"
            name, size = printable(each.name), f"{math.ceil(held[each.pk] / 1000)} kB"
            cells = (each.uid, each.system, each.seated, played, name, size)
            self.stdout.write(ROW.format(*cells, width=width))


def printable(name: str) -> str:
    """Visitors choose names, and a terminal obeys control characters."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
