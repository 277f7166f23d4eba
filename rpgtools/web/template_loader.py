"""Loads templates without their indentation, so that formatting them costs browsers nothing."""

import re

from django.template import Origin
from django.template.loaders import filesystem

INDENTATION = re.compile(r"^ +", re.MULTILINE)
CONTROL_LINE = re.compile(
    r"^({% (?:if|elif|else|endif|for|empty|endfor|with|endwith)\b[^%\n]*%})\n", re.MULTILINE
)


class Loader(filesystem.Loader):
    """Drops indentation, and the line break after an `if`, `for` or `with` that is on its own line.

    Only the template's own text changes, never a value put into it. The line numbers in Django's
    error messages therefore run a little low.
    """

    def get_contents(self, origin: Origin) -> str:
        return CONTROL_LINE.sub(r"\1", INDENTATION.sub("", super().get_contents(origin)))
