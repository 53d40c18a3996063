"""Downloads that may be large. Under ASGI, Django reads a plain file or iterator into memory whole."""

import asyncio
import io
import socket
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from typing import IO

from asgiref.sync import sync_to_async
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header

CHUNK_BYTES = 256 * 1024
SECONDS_STALLED = 300  # a download that takes nothing for so long is given up
AS_IT_IS = {"Content-Encoding": "identity"}  # or the middleware would compress it again

Write = Callable[[IO[bytes]], object]


def opaque(content: bytes, name: str) -> HttpResponse | FileResponse:
    """Never as what it claims to be: an uploaded page must not run on this site."""
    # A response lingers until Python next collects garbage, so a large one gets a file that it can close.
    response = streamed(io.BytesIO(content), name) if len(content) > CHUNK_BYTES else HttpResponse(content)
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=name))
    response["Content-Type"], response["X-Content-Type-Options"] = "application/octet-stream", "nosniff"
    return response


def streamed(file: IO[bytes], name: str) -> FileResponse:
    """For a file that must be whole before any of it is sent. The response closes the file."""
    file.seek(0)
    response = FileResponse(file, as_attachment=True, filename=name, headers=AS_IT_IS)
    response.streaming_content = _read(file)
    return response


async def _read(file: IO[bytes]) -> AsyncIterator[bytes]:
    while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
        yield chunk


class ZipAsWritten(StreamingHttpResponse):
    """`write` runs after the view has returned, outside its transaction, and only as fast as the download goes.

    If it fails, the connection is cut, so the browser does not take a part for the whole.
    """

    def __init__(self, write: Write, name: str) -> None:
        self._chunks = _piped(_as_in_the_view(write))
        disposition = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
        super().__init__(self._chunks, content_type="application/zip", headers=AS_IT_IS | disposition)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async with aclosing(self._chunks):  # when a download is cancelled, Django closes only this outer iterator
            async for chunk in super().__aiter__():
                yield chunk


def _as_in_the_view(write: Write) -> Write:
    zone, language = timezone.get_current_timezone(), translation.get_language()

    def write_later(file: IO[bytes]) -> None:
        with timezone.override(zone), translation.override(language):
            write(file)

    return write_later


async def _piped(write: Write) -> AsyncGenerator[bytes]:
    inlet, outlet = socket.socketpair()  # the one kind of pipe that every system's event loop can read
    inlet.settimeout(SECONDS_STALLED)
    outlet.setblocking(False)

    def fill() -> None:
        with inlet, inlet.makefile("wb") as file:
            write(file)

    filling = asyncio.ensure_future(sync_to_async(fill)())
    try:
        with outlet:
            while chunk := await asyncio.get_running_loop().sock_recv(outlet, CHUNK_BYTES):
                yield chunk
    except BaseException:
        with suppress(OSError):  # with its outlet closed, the writer stops
            await filling
        raise
    await filling
