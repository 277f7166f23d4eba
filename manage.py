#!/usr/bin/env python
"""Django's own commands, for developers. Hosts use `rpgtools`."""

import os
import sys

from rpgtools.ops import cli

if __name__ == "__main__":
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("RPGTOOLS_DEBUG", "1")
    cli.manage(sys.argv)
