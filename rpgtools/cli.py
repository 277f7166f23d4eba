"""The `rpgtools` command: public names for the management commands that hosts use."""

import os
import sys
from dataclasses import dataclass

from rpgtools import datadir


@dataclass(frozen=True)
class Command:
    name: str  # of the management command
    help: str
    needs_data: bool = True
    migrates: bool = True


COMMANDS = {
    "serve": Command("serve", "run the site"),
    "demo": Command("demo", "add a played-in campaign for each system"),
    "check": Command("check_sheets", "check sheet files", needs_data=False, migrates=False),
    "export": Command("export_campaign", "write a campaign to an archive"),
    "import": Command("import_campaign", "add a campaign from an archive"),
    "verify": Command("verify", "recompute an archive's dice", needs_data=False, migrates=False),
}


def usage() -> str:
    lines = [f"  {name:<10} {command.help}" for name, command in COMMANDS.items()]
    return "\n".join(["usage: rpgtools COMMAND [options]", "", *lines])


def manage(argv: list[str]) -> None:
    _start(needs_data=True)
    from django.core.management import execute_from_command_line

    execute_from_command_line(argv)


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in ("-h", "--help", "help"):
        print(usage())
        return
    if name not in COMMANDS:
        sys.exit(f"rpgtools has no command “{name}”.\n{usage()}")
    command = COMMANDS[name]
    _start(needs_data=command.needs_data)

    import django
    from django.core import management

    django.setup()
    if command.migrates:
        management.call_command("migrate", verbosity=0)
    app = management.get_commands()[command.name]
    management.load_command_class(app, command.name).run_from_argv(["rpgtools", name, *arguments])


def _start(*, needs_data: bool) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgtools.settings")
    try:
        if needs_data:
            datadir.prepare()
    except OSError as error:
        sys.exit(
            f"Cannot write to the data folder {datadir.location()} ({error.strerror}); "
            "set RPGTOOLS_DATA_DIR to a folder that you can write to."
        )
