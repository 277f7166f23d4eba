"""The real application, with the floor on stock Django beside it, and the process's own clock."""

import time

from django.core.handlers.asgi import ASGIHandler

from rpgtools import asgi
from rpgtools.server.protocol import Receive, Scope, Send

STOCK = ASGIHandler()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope.get("path") == "/floor/":
        await STOCK(scope, receive, send)
    elif scope.get("path") == "/cpu/":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": str(time.process_time()).encode()})
    else:
        await asgi.application(scope, receive, send)
