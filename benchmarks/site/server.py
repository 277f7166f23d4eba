"""The real `rpgtools serve`, in a process of its own."""

import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import Failure


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@contextmanager
def serving(workers: int = 1) -> Iterator[Server]:
    """On a free loopback port. It inherits the data folder and the settings."""
    command = [sys.executable, "-m", "rpgtools", "serve", "--host", "127.0.0.1", "--port", "0"]
    command += ["--workers", str(workers)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            if address is None:
                raise Failure("The server did not start.")
            yield Server(int(address[1]), process.pid)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(timeout=20)
            finally:
                process.kill()


def peak_mb(pid: int) -> float:
    """The most that a process has had resident; without /proc, what it has now."""
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        kibibytes = re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]
    else:
        kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)], text=True)
    return int(kibibytes) * 1024 / 1e6
