"""The real server, in a process of its own, on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def environment(data_dir, **more):
    """For a subprocess: its own SQLite database, and the tests' tiny system beside the three."""
    inherited = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    ours = {"RPGTOOLS_DATA_DIR": str(data_dir), "RPGTOOLS_TEST_SERVER": "1"}
    return {**inherited, **ours, "DJANGO_SETTINGS_MODULE": "tests.settings", **more}


class Server:
    def __init__(self, data_dir, *options, **env):
        self.data_dir, self.options, self.port = Path(data_dir), options, 0
        self.env = environment(data_dir, **env)
        self.log = self.data_dir.with_suffix(".log")

    def start(self):
        """Start it; after a stop, on the same port."""
        command = [sys.executable, "-m", "tests.browser.launch", "serve", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.options],
                cwd=ROOT,
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        for line in self.process.stdout:
            if found := re.search(r"http://[\w.]+:(\d+)", line):
                self.port = int(found[1])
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

    def run(self, script):
        """Run Python against this server's database, and return the JSON that it prints."""
        command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", script]
        done = subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")
