"""Two limits that uvicorn lacks: on a request's headers, and on a reader who has stopped."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 64_000  # a request's address and headers
PATIENCE = 60.0  # seconds for which a client may take, or send, nothing


class LimitedConnection(HttpToolsProtocol):
    head: int | None = None  # bytes so far, while a request's headers are arriving
    dropping: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # So that `pause_writing` is called for any bytes that wait, a response's last included.
        transport.set_write_buffer_limits(high=0)

    def data_received(self, data: bytes) -> None:
        # The piece in which headers start or end may be mostly a body, so it is not counted.
        # `SizeLimit` measures them exactly once they are whole.
        if self.head is not None:
            self.head += len(data)
        super().data_received(data)
        if self.head is not None and self.head > HEAD_BYTES:
            self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.head = 0

    def on_headers_complete(self) -> None:
        self.head = None
        super().on_headers_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.dropping = self.loop.call_later(PATIENCE, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._keep()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._keep()

    def _keep(self) -> None:
        if self.dropping:
            self.dropping.cancel()
