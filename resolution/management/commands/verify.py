import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from resolution.archive import progress, verifying
from resolution.dice.check import Finding
from rpgtools.ops.terminal import for_terminal, opened
from rpgtools.refusal import Refusal

COUNTED = {
    Finding.HOLDS: "Rolls that hold",
    Finding.ALTERED: "Altered",
    Finding.NOT_YET: "Not yet checkable, as their seed is undisclosed",
    Finding.TYPED: "Real dice, typed in",
}


class Command(BaseCommand):
    help = "Recompute the dice in a campaign archive. Exits with 0 if they hold, else 1."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE")

    def handle(self, *args: str, **options: Any) -> None:
        path = options["path"]
        try:
            with progress.OnStderr() as report, opened(path) as file:
                found = verifying.verify(file, report)
        except Refusal as refusal:
            raise CommandError(for_terminal(f"{path} can't be read. {refusal}")) from None
        lines = [f"{words}: {found.rolls[finding]:,}" for finding, words in COUNTED.items()]
        if found.hashes:
            lines.append("The disclosed seeds' hashes, to compare with any that you kept:")
            lines += [f"  {hashed}" for hashed in found.hashes]
        if found.faults:
            lines += [*found.faults, "The dice do not hold."]
        else:
            checked = found.rolls[Finding.HOLDS]
            lines.append("The dice hold." if checked else "There are no rolls to check yet.")
        for line in lines:
            self.stdout.write(for_terminal(line))
        if found.faults:
            sys.exit(1)
