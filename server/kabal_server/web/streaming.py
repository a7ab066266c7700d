"""Sending a file that is made as it goes."""

import logging
import socket
import struct
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from aiohttp import web

from kabal_server.store import STORE_FAULTS

log = logging.getLogger(__name__)

_PART_BYTES = 64 * 1024
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


async def json_file(
    request: web.Request, parts: AsyncGenerator[bytes], file: str
) -> web.StreamResponse:
    """A fault in the first part gets its usual reply. A later one breaks the connection."""
    headers = {
        "Content-Type": "application/json; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{file}"',
    }
    async with aclosing(parts):
        part = await _next_part(parts)
        response = web.StreamResponse(headers=headers)
        await response.prepare(request)
        try:
            while part and request.method != "HEAD":
                await response.write(part)
                part = await _next_part(parts)
        except BaseException as fault:
            _break_off(request)
            if not isinstance(fault, Exception):
                raise
            if not isinstance(fault, (ConnectionError, *STORE_FAULTS)):
                log.exception("A download of %s failed", file)
    return response


async def _next_part(parts: AsyncGenerator[bytes]) -> bytes:
    gathered = bytearray()
    while len(gathered) < _PART_BYTES and (part := await anext(parts, None)) is not None:
        gathered += part
    return bytes(gathered)


def _break_off(request: web.Request) -> None:
    """With a reset, since a proxy that speaks HTTP/1.0 takes a plain close for the file's end."""
    if transport := request.transport:
        with suppress(OSError):
            linger = socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE
            transport.get_extra_info("socket").setsockopt(*linger)
        transport.abort()
