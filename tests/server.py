"""The real server, in a process of its own, on loopback."""

import atexit
import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).parent.parent


def environment(data_dir, **more):
    """For a subprocess: its own SQLite database, and the tests' tiny system beside the three."""
    inherited = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    ours = {"RPGTOOLS_DATA_DIR": str(data_dir), "RPGTOOLS_TEST_SERVER": "1"}
    return {**inherited, **ours, "DJANGO_SETTINGS_MODULE": "tests.settings", **more}


def own_database():
    """More environment, for a new PostgreSQL database if that is what the suite is running on."""
    if not (url := os.environ.get("DATABASE_URL")):
        return {}
    name = f"test_server_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name}")
    atexit.register(administer, f"DROP DATABASE {name} WITH (FORCE)")
    return {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}


def administer(statement):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        return connection.execute(statement).rowcount


def refusal(done):
    """The one line that a command's user gets for a mistake."""
    assert done.returncode != 0, done.stderr
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def eventually(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError("It never happened")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    program = (sys.executable, "-m", "tests.browser.launch")
    cwd = ROOT

    def __init__(self, data_dir, *options, **env):
        self.data_dir, self.options, self.port = Path(data_dir), options, 0
        self.env = environment(data_dir, **env)
        self.log = self.data_dir.with_suffix(".log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        """Start it; after a stop, on the same port."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *self.options],
                cwd=self.cwd,
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if line.startswith("Ctrl-C"):
                self.port = int(re.search(r"http://[\w.]+:(\d+)", self.said)[1])
                self.url = f"http://127.0.0.1:{self.port}"
                return self
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(timeout=20)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def dice(self, *throws):
        """Give the next throws these faces."""
        (self.data_dir / "dice.json").write_text(json.dumps(throws))

    def command(self, *arguments, **env):
        """Run `rpgtools ...` on this server's data."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=self.cwd,
            env={**self.env, **env},
            capture_output=True,
            text=True,
            timeout=120,
        )

    def run(self, script):
        """Run Python against this server's database, and return the JSON that it prints."""
        command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", script]
        done = subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")
