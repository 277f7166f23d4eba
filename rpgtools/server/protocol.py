"""What the layers in front of Django share: ASGI's types, and sending a refusal."""

import io
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.core.handlers.asgi import ASGIRequest

from rpgtools.refusal import Refusal
from rpgtools.web import errors

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def client_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


async def refuse(scope: Scope, send: Send, refusal: Refusal) -> None:
    """Answer without reading the request's body, and without the database."""
    response = errors.refused(ASGIRequest({**scope, "method": "GET"}, io.BytesIO()), refusal)
    response["Content-Length"] = len(response.content)
    response["Cache-Control"] = "no-store"
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
