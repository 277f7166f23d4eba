import contextlib
import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import BaseCommand, CommandError

from rpgtools import assets
from rpgtools.live.hub import hub


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # streams never end by themselves, and uvicorn would wait for them
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            listener = socket.create_server((host, port), backlog=2048)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        assets.collect_if_changed()
        config = uvicorn.Config(
            "rpgtools.asgi:application",
            lifespan="off",
            access_log=False,
            log_config=None,
            timeout_graceful_shutdown=3,
        )
        self.stdout.write(f"rpgtools is at http://{host}:{listener.getsockname()[1]}/")
        self.stdout.flush()
        with contextlib.suppress(KeyboardInterrupt):
            Server(config).run([listener])
