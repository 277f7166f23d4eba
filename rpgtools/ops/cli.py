"""The `rpgtools` command: public names for the management commands that hosts use."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module, metadata
from pathlib import Path

import django
from django import db
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured

from rpgtools.ops import datadir, startup
from rpgtools.refusal import Refusal


class Use(Enum):
    """What a command does with the site."""

    NOTHING = auto()
    READS = auto()  # so it works while the data folder is full or read-only
    WRITES = auto()
    MENDS = auto()  # so it works when the key or the database is lost


@dataclass(frozen=True)
class Command:
    name: str  # of the management command
    help: str
    use: Use = Use.WRITES
    migrates: bool = True


COMMANDS = {
    # `serve` migrates by itself, once it has its port.
    "serve": Command("serve", "run the site", migrates=False),
    "demo": Command("demo", "add a played-in campaign for each system"),
    "check": Command("check_sheets", "check sheet files", Use.NOTHING, migrates=False),
    "export": Command("export_campaign", "write a campaign to an archive", Use.READS),
    "import": Command("import_campaign", "add a campaign from an archive"),
    "verify": Command("verify", "recompute an archive's dice", Use.NOTHING, migrates=False),
    "backup": Command("backup", "write the whole site to a file", Use.READS, migrates=False),
    "restore": Command("restore", "replace the site with a backup", Use.MENDS, migrates=False),
    "secret-key": Command("secret_key", "replace a lost secret key", Use.MENDS, migrates=False),
    "campaigns": Command("campaigns", "list the campaigns", Use.READS),
    "delete": Command("delete_campaign", "delete a campaign for good"),
    "gm-link": Command("gm_link", "print a seat link for a locked-out GM"),
}
DJANGOS_OWN_OPTIONS = {
    *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
    *("--no-color", "--force-color"),
}


def usage() -> str:
    lines = [f"  {name:<10} {command.help}" for name, command in COMMANDS.items()]
    return "\n".join(["usage: rpgtools COMMAND [options]", "", *lines])


def manage(argv: list[str]) -> None:
    """For manage.py, where a fault in a command should show its traceback."""
    with _one_message():
        _configure(Use.WRITES)
        if not any(argument.startswith("--settings") for argument in argv):
            import_module(os.environ["DJANGO_SETTINGS_MODULE"])  # or Django hides what is wrong
    management.execute_from_command_line(argv)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # names come in any script; terminals don't
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in ("-h", "--help", "help"):
        print(usage())
    elif name == "--version":
        print("rpgtools", metadata.version("rpgtools"))
    elif name not in COMMANDS:
        sys.exit(f"rpgtools has no command “{name}”.\n{usage()}")
    else:
        with _one_message():
            _run(name, arguments)


def _run(name: str, arguments: list[str]) -> None:
    public = COMMANDS[name]
    _configure(Use.NOTHING if {"-h", "--help"} & set(arguments) else public.use)
    django.setup()
    command = management.load_command_class(management.get_commands()[public.name], public.name)
    command.suppressed_base_arguments = DJANGOS_OWN_OPTIONS
    command.requires_system_checks = []  # they are for developers, and CI runs them
    parser = command.create_parser("rpgtools", name)
    parser.called_from_command_line = True  # so a wrong option shows the usage
    options = vars(parser.parse_args(arguments))
    from rpgtools.ops import reading, upgrades  # which need Django set up

    with ExitStack() as held:
        held.callback(db.connections.close_all)
        if public.use is Use.READS:
            output = Path(options["file"]) if "file" in options else None
            held.enter_context(reading.site(output=output, migrated=public.migrates))
        elif public.migrates:
            upgrades.migrate_if_behind()
        command.execute(*options.pop("args", ()), **options)
        sys.stdout.flush()


def _configure(use: Use) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgtools.settings")
    if use is Use.NOTHING:
        return
    try:
        startup.prepare(to_mend=use is Use.MENDS)
        if use is not Use.READS:
            datadir.try_writing()
    except OSError as error:
        if error.filename == str(datadir.location() / datadir.KEY_FILE):
            raise
        raise Refusal(
            f"Cannot write to the data folder {datadir.location()} ({error.strerror}); "
            "set RPGTOOLS_DATA_DIR to a folder that you can write to."
        ) from error


@contextmanager
def _one_message() -> Iterator[None]:
    """Turn a user's mistake, or a fault of their machine, into one sentence and no traceback."""
    try:
        yield
    except management.CommandError as error:
        print(error, file=sys.stderr)
        sys.exit(error.returncode)
    except (Refusal, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except db.DatabaseError as error:
        name = settings.DATABASES["default"]["NAME"]
        cause = " ".join(str(error).split())
        if cause == "disk I/O error" and datadir.is_full():  # all that SQLite says of it
            cause = "its disk is full. `backup` and `export` to another disk still work."
        sys.exit(f"Cannot use the database {name}: {cause}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # as in `| head`
        sys.exit(1)
    except OSError as error:
        cause = str(error.strerror or error)
        sys.exit(f"Cannot use {error.filename}: {cause}." if error.filename else f"{cause}.")
    except KeyboardInterrupt:
        sys.exit(130)
