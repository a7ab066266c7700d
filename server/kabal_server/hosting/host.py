"""Hosting on one machine: the port, the store, the node, and what the host is told."""

import logging
import sys
from contextlib import suppress

import segno

from kabal_server.hosting.near_misses import near_misses
from kabal_server.hosting.serving import listen, serve_node
from kabal_server.hosting.supervisor import serve_workers
from kabal_server.hosting.upkeep import upkeep
from kabal_server.hosting.ways_in import WaysIn, note_start
from kabal_server.runtime.logs import start_logging
from kabal_server.runtime.open_files import raise_open_files_limit
from kabal_server.settings import Settings, SetupError
from kabal_server.store.embedded import store_url
from kabal_server.store.store import store_faults_as_setup_errors
from kabal_server.web.addresses import lan_url, listens_everywhere, reach_of, url_at
from kabal_server.web.lan import find_lan

log = logging.getLogger(__name__)


async def host_kabal(settings: Settings) -> None:
    if settings.workers > 1 and sys.platform == "win32":
        raise SetupError("--workers does not work on Windows: leave it out, or use WSL")
    start_logging(settings)
    for line in near_misses():
        log.warning(line)
    raise_open_files_limit()
    serve = serve_workers if settings.workers > 1 else serve_node
    with listen(settings) as listener:
        port = listener.getsockname()[1]
        async with store_url(settings) as url, upkeep(settings, url) as floors:
            wifi = lan_url(settings, port)
            here = url_at("127.0.0.1" if listens_everywhere(settings) else settings.host, port)
            with store_faults_as_setup_errors(floors.store):
                ways_in = await note_start(floors, settings.public_url or wifi or here)
            await serve(
                settings, url, listener, lambda: _print_addresses(settings, here, wifi, ways_in)
            )


def _print_addresses(settings: Settings, here: str, wifi: str | None, ways_in: WaysIn) -> None:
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
            with suppress(UnicodeEncodeError):
                segno.make_qr(shared).terminal(compact=True, border=2)
    elif reach_of(here) == "computer" and not is_for_wifi:
        print("Only this computer can reach it. For friends on your Wi-Fi, add --lan.")
    print(*advice, "Ctrl-C stops it.", sep="\n", flush=True)
