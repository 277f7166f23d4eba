"""Figures, their targets, and how they are printed."""

import math
import os
import platform
import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


class Failure(Exception):
    """Something did not work, so there is nothing true to report about its speed."""


@dataclass(frozen=True)
class Figure:
    key: str
    value: float
    most: float | None = None
    least: float | None = None

    def __str__(self) -> str:
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        line = f"  {self.key:<44}{value:>10}"
        if self.most is not None:
            return f"{line}   at most {self.most:g}: {_verdict(self.value <= self.most)}"
        if self.least is not None:
            return f"{line}   at least {self.least:g}: {_verdict(self.value >= self.least)}"
        return line


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[math.ceil(len(samples) * 0.95) - 1]


def machine() -> str:
    about = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.+)", about.read_text()) if about.exists() else []
    return (
        f"{os.cpu_count()} cores of {models[0] if models else platform.machine()}, "
        f"{platform.system()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
