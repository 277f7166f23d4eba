import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from resolution.archive import progress, reader, writer
from rpgtools.campaigns.management.lookup import campaign_with_id
from rpgtools.ops import scratch
from rpgtools.ops.terminal import for_terminal
from rpgtools.refusal import Refusal


class Command(BaseCommand):
    help = "Write one campaign, with all its secrets, to a JSON archive. Safe while it is in play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID")
        parser.add_argument("file", metavar="FILE")

    def handle(self, *args: str, **options: Any) -> None:
        campaign, path = campaign_with_id(options["campaign"]), Path(options["file"])
        try:
            with progress.OnStderr() as report, closing(writer.export(campaign, report)) as pieces:
                _write(path, pieces)
        except OSError as error:
            raise CommandError(for_terminal(f"Cannot write {path}: {error.strerror}.")) from None
        except Refusal as refusal:
            raise CommandError(for_terminal(str(refusal))) from None
        if path.is_file():  # otherwise the archive itself may be on standard output
            self.stdout.write(for_terminal(f"Wrote {campaign.name} to {path}"))


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    """Only an earlier archive or an empty file is replaced, and only by a whole archive."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            stream.writelines(pieces)
        return
    if path.exists() and path.stat().st_size:
        with path.open("rb") as earlier:
            if not reader.is_archive(earlier):
                raise Refusal(f"{path} exists and is not a campaign archive; choose another name.")
    path = path.resolve()
    with scratch.folder(path.parent) as folder:
        partial = folder / "archive"
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
