"""Hosting on one machine: the port, the store, the node, and what the host is told."""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ipaddress import ip_network

from kabal_server.hosting.near_misses import near_misses
from kabal_server.hosting.serving import listen, serve_node, stop_signal
from kabal_server.hosting.supervisor import serve_workers
from kabal_server.hosting.tunnel import tunnel_to
from kabal_server.hosting.upkeep import upkeep
from kabal_server.hosting.ways_in import WaysIn, note_start, print_qr
from kabal_server.runtime.logs import start_logging
from kabal_server.runtime.open_files import raise_open_files_limit
from kabal_server.settings import Settings, SetupError
from kabal_server.store import STORE_FAULTS
from kabal_server.store.embedded import store_url
from kabal_server.store.store import store_faults_as_setup_errors
from kabal_server.web.addresses import LOOPBACK, lan_url, listens_everywhere, reach_of, url_at
from kabal_server.web.lan import find_lan

log = logging.getLogger(__name__)


async def host_kabal(settings: Settings) -> None:
    if settings.workers > 1 and sys.platform == "win32":
        raise SetupError("--workers does not work on Windows: leave it out, or use WSL")
    if settings.share and settings.public_url:
        raise SetupError("--share gets an address of its own: leave out --share or --public-url")
    start_logging(settings)
    for line in near_misses():
        log.warning(line)
    raise_open_files_limit()
    with listen(settings) as listener:
        port = listener.getsockname()[1]
        here = url_at("127.0.0.1" if listens_everywhere(settings) else settings.host, port)
        await (_share if settings.share else _host)(settings, listener, here)


async def _host(settings: Settings, listener: socket.socket, here: str) -> None:
    async with store_url(settings) as url, upkeep(settings, url) as floors:
        wifi = lan_url(settings, listener.getsockname()[1])
        with store_faults_as_setup_errors(floors.store):
            ways_in = await note_start(floors, settings.public_url or wifi or here)
        serve = serve_workers if settings.workers > 1 else serve_node
        await serve(settings, url, listener, lambda: _print_start(settings, here, wifi, ways_in))


async def _share(settings: Settings, listener: socket.socket, here: str) -> None:
    """The nodes start again for each new address, so that all who reconnect learn it."""
    proxies = [*settings.trusted_proxies, *LOOPBACK, ip_network(listener.getsockname()[0])]
    is_private = settings.private or "private" not in settings.model_fields_set
    settings = settings.model_copy(update={"private": is_private, "trusted_proxies": proxies})
    serve = serve_workers if settings.workers > 1 else serve_node
    async with (
        tunnel_to(here) as tunnel,
        store_url(settings) as url,
        upkeep(settings, url) as floors,
    ):
        interrupted, news = stop_signal(), f"Kabal is open at {here}"
        while not interrupted.is_set():
            shared = settings.model_copy(update={"public_url": tunnel.address})
            with store_faults_as_setup_errors(floors.store):
                ways_in = await note_start(floors, tunnel.address)
            tell = partial(_print_share, news, ways_in.invitation or tunnel.address, ways_in)
            # A node closes its listener, and connections wait in the original meanwhile.
            with listener.dup() as lent, _either(tunnel.until_moved, interrupted.wait) as until:
                await serve(shared, url, lent, tell, until)
            news = "The tunnel's address has changed, and the old link is dead. Send the new one."
        with suppress(*STORE_FAULTS):
            await floors.last_start.forget_tunnel()


@contextmanager
def _either(*waits: Callable[[], Awaitable[object]]) -> Iterator[asyncio.Event]:
    """An event that is set when the first of these ends."""
    ended, tasks = asyncio.Event(), [asyncio.ensure_future(wait()) for wait in waits]
    for task in tasks:
        task.add_done_callback(lambda _: ended.set())
    try:
        yield ended
    finally:
        for task in tasks:
            task.cancel()


def _print_start(settings: Settings, here: str, wifi: str | None, ways_in: WaysIn) -> None:
    is_for_wifi = listens_everywhere(settings) and not settings.public_url
    advice = [*filter(None, [is_for_wifi and find_lan().advice]), *ways_in.advice]
    if settings.log_format == "json":
        address = settings.public_url or wifi or here
        log.info("Kabal is open", extra={"address": address, "advice": advice})
        return
    print(f"Kabal is open at {here}")
    if shared := settings.public_url or wifi:
        # Not into a service's log, which others may read.
        if ways_in.invitation and sys.stdout.isatty():
            shared = ways_in.invitation
        print(f"{'Friends' if settings.public_url else 'Friends on your Wi-Fi'} open {shared}")
        if settings.lan or sys.stdout.isatty():
            print_qr(shared)
    elif reach_of(here) == "computer" and not is_for_wifi:
        print("Only this computer can reach it. Add --lan for your Wi-Fi, or --share for anywhere.")
    print(*advice, "Ctrl-C stops it.", sep="\n", flush=True)


def _print_share(news: str, link: str, ways_in: WaysIn) -> None:
    print(news, f"Friends open {link}", sep="\n")
    print_qr(link)
    print("The link can take a moment to work. It lasts until Kabal stops, so it suits an evening.")
    print('For longer, see "A tunnel with a fixed name" in docs/hosting.md.')
    print(*ways_in.advice, "Ctrl-C stops it.", sep="\n", flush=True)
