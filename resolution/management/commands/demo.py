import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from resolution.demo import tables
from resolution.demo.stage import Stage
from rpgtools.campaigns import games
from rpgtools.web import addresses


class Command(BaseCommand):
    help = "Add one played-in campaign for each system, and print its seat links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print a list for scripts")

    def handle(self, *args: Any, **options: Any) -> None:
        stages = (tables.play(game.key) for game in games.all_games())
        if options["json"]:
            self.stdout.write(json.dumps([_facts(stage) for stage in stages], indent=2))
            return
        for stage in stages:
            self.stdout.write(f"{stage.campaign.name} ({stage.campaign.game.name})")
            for seat in (stage.gm, *stage.players):
                self.stdout.write(f"  {seat.name:<12} {addresses.link(seat.link_path)}")
            self.stdout.flush()
        self.stdout.write("Run `rpgtools serve`, then open a link.")


def _facts(stage: Stage) -> dict[str, Any]:
    return {
        "system": stage.campaign.system,
        "id": stage.campaign.uid,
        "table": stage.campaign.get_absolute_url(),
        "gm": stage.gm.link_path,
        "players": [seat.link_path for seat in stage.players],
    }
