import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from characters.files import sheet_file
from characters.namesakes import UNNAMED
from characters.problems import breaches
from rpgtools.campaigns import games
from rpgtools.ops.terminal import for_terminal, opened
from rpgtools.refusal import Refusal


class Command(BaseCommand):
    help = "Check sheet files against the default rules. Exits with 0 if all are legal, else 1."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE")

    def handle(self, *args: str, **options: Any) -> None:
        legal = [self.check_one(path) for path in options["paths"]]
        if not all(legal):
            sys.exit(1)

    def check_one(self, path: str) -> bool:
        try:
            with opened(path) as file:
                data = sheet_file.read(file)
        except Refusal as refusal:
            self.say(f"{path}: can't be read. {refusal}")
            return False
        problems = sheet_file.check(data)
        broken = breaches(problems)
        name = sheet_file.split(data)[0].name or UNNAMED
        game = games.get(sheet_file.system_of(data))
        self.say(f"{path}: {name} is {'not ' if broken else ''}a legal {game.name} character.")
        for problem in problems:
            self.say(f"  - {'Advice: ' if problem.advice else ''}{problem.message}")
        return not broken

    def say(self, text: str) -> None:
        self.stdout.write(for_terminal(text))
