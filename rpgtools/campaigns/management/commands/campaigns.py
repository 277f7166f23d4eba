from typing import Any

from django.core.management import BaseCommand
from django.db.models import Count, OuterRef, Q, Subquery

from rpgtools.campaigns.models import Campaign, Entry

ROW = "{:<16}  {:<10}  {:>5}  {:<11}  {}"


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
        self.stdout.write(ROW.format("ID", "SYSTEM", "SEATS", "LAST PLAYED", "NAME"))
        for each in campaigns:
            played = f"{each.played:%Y-%m-%d}" if each.played else "never"
            name = printable(each.name)
            self.stdout.write(ROW.format(each.uid, each.system, each.seated, played, name))


def printable(name: str) -> str:
    """Visitors choose names, and a terminal obeys control characters."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
