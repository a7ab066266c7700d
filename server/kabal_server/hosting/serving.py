"""One node's life: from a listening socket and a Redis URL to a clean stop."""

import asyncio
import errno
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from aiohttp import web

from kabal_server.hosting.node import Node
from kabal_server.runtime.loop import collect_rarely
from kabal_server.runtime.scraping import Scrape, scrape_alone
from kabal_server.settings import Settings, SetupError
from kabal_server.store.store import connected, store_faults_as_setup_errors
from kabal_server.web.app import app_for
from kabal_server.web.base_path import serve_under
from kabal_server.web.routes.health import SCRAPE

log = logging.getLogger(__name__)

_BACKLOG = 2048  # A whole node's players come back at once after a restart.


def listen(settings: Settings) -> socket.socket:
    host, port = settings.listen_on, settings.port
    try:
        if host == "::" and not socket.has_dualstack_ipv6():
            host = "0.0.0.0"
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (TypeError, UnicodeError):
        raise SetupError(f"Cannot listen on {host!r}: choose another --host") from None
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is in use: stop what uses it, or choose another with --port"
            ) from None
        cause = str(fault.strerror).partition(" (")[0]
        raise SetupError(
            f"Cannot listen on {host}, port {port} ({cause}): choose another --host or --port"
        ) from None


async def serve_node(
    settings: Settings,
    url: str,
    listener: socket.socket,
    on_serving: Callable[[], None],
    until: asyncio.Event | None = None,
    scrape: Scrape = scrape_alone,
) -> None:
    """Serve until the event, or else Ctrl-C or SIGTERM. Then have the clients reconnect."""
    async with AsyncExitStack() as running:
        store = await running.enter_async_context(connected(url, settings.shards))
        node = Node(store, settings)
        with store_faults_as_setup_errors(store):
            await running.enter_async_context(node.running())
        app = app_for(node, node.connections)
        app[SCRAPE] = scrape
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        running.push_async_callback(runner.cleanup)
        assert runner.server
        serve_under(settings.base_path, runner.server)
        site = web.SockSite(runner, listener, backlog=_BACKLOG)
        await site.start()

        collect_rarely()
        stopped = until or stop_signal()
        facts = {"node": node.play.presence.node, "store": store.name}
        log.info("Node serving", extra=facts | {"timezone": node.settings.timezone.key})
        on_serving()
        await stopped.wait()
        log.info("Node draining", extra={"sockets": node.play.presence.open_sockets})
        await site.stop()
        await node.connections.drain()


def stop_signal() -> asyncio.Event:
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the main task instead.
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    # Until now Ctrl-C has cancelled this task, and redis-py can swallow a cancellation.
    if (task := asyncio.current_task()) and task.cancelling():
        stopped.set()
    return stopped
