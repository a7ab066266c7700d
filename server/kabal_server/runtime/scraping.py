"""One /metrics for several workers: whichever is asked gathers from all, by Unix sockets."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from prometheus_client import Metric, generate_latest
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector

Scrape = Callable[[], Awaitable[bytes]]

_PATIENCE_SECONDS = 2


async def scrape_alone() -> bytes:
    return generate_latest()


@asynccontextmanager
async def scraping_together(folder: Path, worker: int) -> AsyncIterator[Scrape]:
    def tell(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write(generate_latest())
        writer.close()

    socket = folder / str(worker)
    socket.unlink(missing_ok=True)
    server = await asyncio.start_unix_server(tell, socket)
    try:
        yield partial(_scrape_all, folder)
    finally:
        server.close()
        socket.unlink(missing_ok=True)


async def _scrape_all(folder: Path) -> bytes:
    families = _Families()
    sockets = sorted(await asyncio.to_thread(lambda: list(folder.iterdir())))
    for socket, text in zip(sockets, await asyncio.gather(*map(_ask, sockets)), strict=True):
        families.add(text, worker=socket.name)
    return generate_latest(families)


async def _ask(socket: Path) -> str:
    """A worker that is dead or stuck is left out."""
    with suppress(OSError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            reader, writer = await asyncio.open_unix_connection(socket)
            try:
                return (await reader.read()).decode()
            finally:
                writer.close()
    return ""


class _Families(Collector):
    """Labelled, not summed: a sum would seem to fall whenever one worker is replaced."""

    def __init__(self) -> None:
        self._by_name: dict[str, Metric] = {}

    def add(self, text: str, worker: str) -> None:
        for family in text_string_to_metric_families(text):
            empty = Metric(family.name, family.documentation, family.type)
            self._by_name.setdefault(family.name, empty).samples += [
                sample._replace(labels=sample.labels | {"worker": worker})
                for sample in family.samples
            ]

    def collect(self) -> Iterable[Metric]:
        return self._by_name.values()
