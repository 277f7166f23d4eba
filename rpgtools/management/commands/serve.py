import contextlib
import errno
import signal
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from rpgtools.ops import database, datadir, keys, static_files, upgrades
from rpgtools.server.connections import LimitedConnection
from rpgtools.web import addresses

EVERYWHERE = ("0.0.0.0", "::")
MOST_WORKERS = 64
OPEN_FILES = 65_536
IN_USE = "Another rpgtools is already using {}; stop it, or set another RPGTOOLS_DATA_DIR."


class Command(BaseCommand):
    help = "Run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        option = parser.add_argument
        option("--host", metavar="H", help="the address to listen on (default: 127.0.0.1)")
        option("--port", metavar="N", type=int, default=8000, help="default: 8000")
        option("--lan", action="store_true", help="open the site to phones on this network")
        option("--workers", metavar="N", type=int, default=1, help="more than 1 needs PostgreSQL")

    def handle(
        self, *args: Any, host: str | None, port: int, lan: bool, workers: int, **options: Any
    ) -> None:
        # A shell's background jobs ignore SIGINT, and uvicorn handles it only once it is up.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        host = (host or ("0.0.0.0" if lan else "127.0.0.1")).strip("[]").lower()
        _check_workers(workers)
        nearby = _reachable_at(host)
        if lan:
            _check_lan(host, nearby)
        with _listen(host, port) as listener, contextlib.ExitStack() as held:
            upgrades.migrate_if_behind()
            if database.is_sqlite():
                held.enter_context(database.exclusive_use(IN_USE.format(datadir.location())))
            call_command("clearsessions")
            keys.refuse_another_sites(settings.SECRET_KEY)
            connection.close()
            static_files.collect_if_changed()
            self._announce(host, listener.getsockname()[1], nearby, qr=lan)
            _serve(listener, workers)

    def _announce(self, host: str, port: int, nearby: list[str], *, qr: bool) -> None:
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        local, *shared = (f"http://{_bracketed(each)}:{port}" for each in [here, *nearby])
        names = [host, *nearby, *(addresses.machine_names() if nearby else [])]
        addresses.announce(local, shared[0] if shared else "", [*map(_bracketed, names)])
        say = self.stdout.write
        say(f"rpgtools is at {local}/")
        if settings.PUBLIC_URL:
            shared = [settings.PUBLIC_URL]
            say(f"Its public address is {settings.PUBLIC_URL}/")
        elif shared:
            say(f"Phones on this network can open {shared[0]}/")
        if qr and (sys.stdout.encoding or "").lower().startswith("utf"):
            segno.make_qr(f"{shared[0]}/").terminal(sys.stdout, compact=True, border=2)
        if shared[1:]:
            say(f"If they cannot, choose another address with --host: {', '.join(nearby[1:])}")
        if not shared:
            say("Only this computer can reach it; add --lan to let phones in.")
        say(f"Data folder: {datadir.location()}\nCtrl-C stops it.")
        self.stdout.flush()


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers takes a number from 1 to {MOST_WORKERS}.")
    if workers > 1 and database.is_sqlite():
        raise CommandError(
            "Several workers need PostgreSQL (set DATABASE_URL): SQLite has no way to tell one "
            "worker of another's rolls, so tables would lag."
        )


def _check_lan(host: str, nearby: list[str]) -> None:
    if addresses.is_loopback(host):
        raise CommandError(f"Phones cannot reach {host}; with --lan, leave out --host.")
    if settings.PUBLIC_URL.startswith("https:"):
        raise CommandError("--lan serves plain HTTP; unset RPGTOOLS_PUBLIC_URL to use it.")
    if not nearby:
        raise CommandError("--lan found no network; join the players' Wi-Fi and start again.")


def _reachable_at(host: str) -> list[str]:
    if host in EVERYWHERE:
        return addresses.on_the_lan()
    return [] if addresses.is_loopback(host) else [host]


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}; --port takes a number up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        advice = {
            errno.EADDRINUSE: f"Port {port} is already in use; choose another with --port.",
            errno.EACCES: f"Port {port} is for administrators; choose one above 1023 with --port.",
        }
        unknown = f"Cannot listen on {host}; --host takes one of this machine's addresses."
        raise CommandError(advice.get(getattr(error, "errno", 0), unknown)) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _serve(listener: socket.socket, workers: int) -> None:
    _allow_many_streams()
    config = uvicorn.Config(
        ":".join(settings.ASGI_APPLICATION.rsplit(".", 1)),
        workers=workers,
        http=LimitedConnection,
        lifespan="on",
        ws="none",
        access_log=False,
        log_config=None,
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=30,  # on a busy machine, starting Django takes a while
    )
    with contextlib.suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()


def _allow_many_streams() -> None:
    """Each stream is an open file, and a process usually starts with room for 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
