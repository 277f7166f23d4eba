from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from rpgtools.ops import backups


class Command(BaseCommand):
    help = "Write the whole site, secrets included, to one file. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if self.stderr.isatty():
            self.stderr.write("Backing up…", style_func=str)
        backups.write(file.absolute())
        self.stdout.write(f"Backed up the site to {file} ({file.stat().st_size / 1e6:,.2f} MB).")
