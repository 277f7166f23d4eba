import subprocess
import sys

from django.conf import settings

SCRIPT = """
import sys, django
django.setup()
from rpgtools.campaigns.entry_kinds import kinds
assert "rpgtools.urls" not in sys.modules
print(*sorted(kinds))
import rpgtools.urls
print(*sorted(kinds))
"""


def test_a_command_knows_every_kind_of_entry_without_loading_the_views():
    run = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(run, cwd=settings.ASSETS, capture_output=True, text=True, check=True)
    at_start, with_views = (line.split() for line in done.stdout.splitlines())
    assert at_start == with_views
    assert {"settings", "contest", "arabian.gear", "notamber.roll"} <= set(at_start)
