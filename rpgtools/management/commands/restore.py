from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from rpgtools.ops import backups


class Command(BaseCommand):
    help = "Replace the whole site with a backup, keeping what it replaces. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if self.stderr.isatty():
            self.stderr.write("Checking and restoring…", style_func=str)
        kept = backups.restore(file)
        self.stdout.write(f"Restored the site from {file}.")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")
