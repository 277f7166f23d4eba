import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from resolution.demo import campaigns
from resolution.demo.scripted import ScriptedCampaign
from rpgtools.campaigns import games
from rpgtools.web import addresses


class Command(BaseCommand):
    help = "Add one played-in campaign for each system, and print its seat links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print a list for scripts")

    def handle(self, *args: Any, **options: Any) -> None:
        scripts = (campaigns.play(game.key) for game in games.all_games())
        if options["json"]:
            self.stdout.write(json.dumps([_facts(script) for script in scripts], indent=2))
            return
        for script in scripts:
            self.stdout.write(f"{script.campaign.name} ({script.campaign.game.name})")
            for seat in (script.gm, *script.players):
                self.stdout.write(f"  {seat.name:<12} {addresses.link(seat.link_path)}")
            self.stdout.flush()
        self.stdout.write("Run `rpgtools serve`, then open a link.")


def _facts(script: ScriptedCampaign) -> dict[str, Any]:
    return {
        "system": script.campaign.system,
        "id": script.campaign.uid,
        "table": script.campaign.get_absolute_url(),
        "gm": script.gm.link_path,
        "players": [seat.link_path for seat in script.players],
    }
