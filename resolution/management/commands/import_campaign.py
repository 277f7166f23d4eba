from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from resolution.archive import progress
from resolution.archive.importing import Import
from rpgtools.ops.terminal import for_terminal, opened
from rpgtools.refusal import Refusal
from rpgtools.web import addresses


class Command(BaseCommand):
    help = "Add a campaign from an archive, and print its id and the GM's seat link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE")

    def handle(self, *args: str, **options: Any) -> None:
        path = options["path"]
        try:
            with progress.OnStderr() as report, opened(path) as file:
                seat = Import(file, report).save()
        except Refusal as refusal:
            raise CommandError(for_terminal(f"{path} was not imported. {refusal}")) from None
        self.stdout.write(for_terminal(f"Imported {seat.campaign.name}."))
        self.stdout.write(f"Campaign id: {seat.campaign.uid}")
        self.stdout.write(f"GM seat link: {addresses.link(seat.link_path)}")
