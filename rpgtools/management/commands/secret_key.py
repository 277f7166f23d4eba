from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError

from rpgtools.ops import backups, datadir, keys, startup, upgrades


class Command(BaseCommand):
    help = "Give a site whose secret key is missing or wrong its key back, or a new one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        option = parser.add_mutually_exclusive_group(required=True).add_argument
        option("--from", dest="backup", metavar="BACKUP", type=Path, help="any backup of this site")
        option("--new", action="store_true", help="make a new key, which signs everyone out")

    def handle(self, *args: Any, backup: Path | None, **options: Any) -> None:
        startup.refuse_lost_database()
        if (present := datadir.secret_key()) and keys.fits(present):
            self.stdout.write("This site's key is in order; nothing was changed.")
        elif backup:
            key = backups.manifest_of(backup).secret_key
            if not keys.fits(key):
                raise CommandError(f"{backup} holds another site's key; nothing was changed.")
            datadir.set_secret_key(key)
            self.stdout.write("The key is back, and everyone is still signed in.")
        else:
            settings.SECRET_KEY = startup.new_key()
            datadir.set_secret_key(settings.SECRET_KEY)
            upgrades.migrate_if_behind()
            Session.objects.all().delete()
            self.stdout.write(
                "Made a new key. People get back in by their passwords or seat links; "
                "`rpgtools gm-link` prints a GM's."
            )
