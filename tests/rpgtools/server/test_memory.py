import subprocess
import sys

STARTS_AMONG_GARBAGE = """
import gc, weakref

class Leftover:
    pass

gc.disable()
leftover = Leftover()
leftover.itself = leftover
still_there = weakref.ref(leftover)
del leftover

import rpgtools.asgi

gc.collect()
print("kept" if still_there() else "freed")
"""


def test_garbage_from_before_the_server_started_is_not_kept():
    """Migrating leaves tens of megabytes of it."""
    command = [sys.executable, "-c", STARTS_AMONG_GARBAGE]
    assert subprocess.check_output(command, text=True) == "freed\n"
