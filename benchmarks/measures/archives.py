"""`rpgtools export` and `import`, each in a new process, at two sizes.

Run as a module, this is that process. It times the command without Python's start-up, which
would flatter the smaller archive's ratio.
"""

import json
import os
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path
from statistics import median

import django
from django.core.management import call_command, load_command_class

from benchmarks.report import Failure, Figure
from benchmarks.site.server import peak_mb


def scaling(large_uid: str, small_uid: str, folder: Path, exports: int) -> list[Figure]:
    large, small = folder / "large.json", folder / "small.json"
    # The small export takes about a second, which is too short to trust one timing of it.
    pairs = [(*_export(small_uid, small), *_export(large_uid, large)) for _ in range(exports)]
    small_out, small_out_mb, large_out, large_out_mb = map(median, zip(*pairs, strict=True))
    small_in, _ = _run("import_campaign", small)
    large_in, large_in_mb = _run("import_campaign", large)
    return [
        Figure("export_large_vs_small", large_out / small_out, most=12),
        Figure("import_large_vs_small", large_in / small_in, most=12),
        Figure("export_memory_large_vs_small", large_out_mb / small_out_mb, most=1.1),
        Figure("export_seconds", large_out),
        Figure("import_seconds", large_in),
        Figure("export_mb", large_out_mb),
        Figure("import_mb", large_in_mb),
        Figure("archive_file_mb", large.stat().st_size / 1e6),
    ]


def _export(uid: str, file: Path) -> tuple[float, float]:
    file.unlink(missing_ok=True)
    return _run("export_campaign", uid, file)


def _run(*arguments: object) -> tuple[float, float]:
    command = [sys.executable, "-m", __name__, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=1800)
    if done.returncode:
        raise Failure(f"{arguments[0]} failed:\n{done.stderr}")
    seconds, mb = json.loads(done.stdout)
    return seconds, mb


def _timed(name: str, *arguments: str) -> None:
    django.setup()
    command = load_command_class("resolution", name)
    start = time.perf_counter()
    call_command(command, *arguments, stdout=StringIO())
    print(json.dumps([time.perf_counter() - start, peak_mb(os.getpid())]))


if __name__ == "__main__":
    _timed(*sys.argv[1:])
