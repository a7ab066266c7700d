"""For a command that starts a server of its own on this machine."""

import socket
from contextlib import suppress

import aiohttp


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def is_ready(url: str) -> bool:
    with suppress(aiohttp.ClientError):
        async with aiohttp.request("GET", f"{url}/readyz") as reply:
            return reply.ok
    return False
