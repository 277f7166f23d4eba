import argparse
import json
import os
import resource
import sys
import tempfile
import time
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

import django

from benchmarks.report import Failure, machine
from benchmarks.site.postgres import throwaway_database
from benchmarks.sizes import FULL, QUICK, Sizes
from rpgtools.ops import startup


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/bench", description="Measure a throwaway site on loopback, with SQLite."
    )
    parser.add_argument("--quick", action="store_true", help="smaller sizes, in about a minute")
    parser.add_argument("--json", metavar="FILE", type=Path, help="also write the figures here")
    parser.add_argument(
        "--postgres",
        metavar="URL",
        help="only the many fights, with two workers and a throwaway database on this server",
    )
    options = parser.parse_args()
    file: Path | None = options.json
    if file and (file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK)):
        parser.error(f"cannot write to {file}")
    sizes = QUICK if options.quick else FULL
    print(f"Machine: {machine()}\nSizes: {sizes}", flush=True)
    try:
        _allow_files(sizes.tables * 6 + 500)
        with (
            tempfile.TemporaryDirectory(prefix="rpgtools-bench-") as folder,
            throwaway_database(options.postgres) if options.postgres else nullcontext("") as url,
        ):
            figures = _measure(sizes, Path(folder), url)
    except Failure as failure:
        sys.exit(str(failure))
    except TimeoutError:
        sys.exit("The server stopped answering.")
    except KeyboardInterrupt:
        sys.exit(130)
    if file:
        about = {"quick": options.quick, "sizes": asdict(sizes), "machine": machine()}
        file.write_text(json.dumps(figures | about, indent=2) + "\n")


def _measure(sizes: Sizes, folder: Path, database_url: str) -> dict[str, object]:
    start = time.monotonic()
    _set_up(folder / "data", database_url)
    from benchmarks import run  # which needs Django set up

    figures: dict[str, object] = {}
    sections = run.on_postgresql(sizes) if database_url else run.everything(sizes, folder)
    for title, section in sections:
        print(f"\n{title} (at {time.monotonic() - start:.0f} s)", *section, sep="\n", flush=True)
        figures |= {figure.key: round(figure.value, 3) for figure in section}
    return figures


def _set_up(data_dir: Path, database_url: str = "") -> None:
    """A new site, whatever the shell says about a real one. Child processes inherit it."""
    for name in [name for name in os.environ if name.startswith(("RPGTOOLS_", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "benchmarks.site.settings",
        "RPGTOOLS_DATA_DIR": str(data_dir),
        "RPGTOOLS_THROTTLE_SCALE": "1000",  # everyone comes from one address
        "RPGTOOLS_DAILY_BACKUPS": "0",  # one would fall on whatever is measured first
    }
    if database_url:
        os.environ["DATABASE_URL"] = database_url
    startup.prepare()
    django.setup()


def _allow_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
        except (ValueError, OSError):
            raise Failure(f"This needs {count:,} open files; `ulimit -Hn` is {hard:,}.") from None


if __name__ == "__main__":
    main()
