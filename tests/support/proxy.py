"""A TCP proxy on loopback that can delay, stall and cut connections, and spoil requests."""

import asyncio
import random
import re
import threading
import time
from contextlib import suppress


def without_upgrade(request):
    """As nginx sends it on, unless it is told to pass `Upgrade` and `Connection`."""
    request = re.sub(rb"(?i)\r\nUpgrade: [^\r]*", b"", request)
    return re.sub(rb"(?i)\r\nConnection: upgrade", b"\r\nConnection: close", request)


def without_port(request):
    """As nginx sends it on with `proxy_set_header Host $host`."""
    return re.sub(rb"(\r\nHost: [^:\r]+):\d+", rb"\1", request)


class Proxy:
    """Runs in a thread of its own, so that it serves sync and async tests alike.

    `delay` is added in each direction, give or take `jitter`.
    With `bytes_a_second`, all connections share a link of that speed towards the clients.
    With several ports, connections take them in turn.
    `rewrite` gets the bytes that a client sends, and gives those to pass on, if any.
    """

    def __init__(self, *ports, delay=0.0, jitter=0.0, rewrite=None, bytes_a_second=None):
        self.ports = list(ports)
        self.delay = delay
        self.jitter = jitter
        self.bytes_a_second = bytes_a_second
        self._link = asyncio.Lock()
        self._random = random.Random(0)
        self.rewrite = rewrite
        self.is_refusing = False
        self._transports = set()
        self._loop = asyncio.new_event_loop()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._call(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self._call(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self, *, stay_down=False):
        """Drop every connection with whatever it holds. `mend` ends staying down."""
        self.is_refusing = stay_down
        self._call(self._cut())

    def stall(self):
        """Keep connections open, but pass nothing on until `mend`."""
        self._call(self._set(self._flowing.clear))

    def mend(self):
        self.is_refusing = False
        self._call(self._set(self._flowing.set))

    def _call(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _set(self, change):
        change()

    async def _cut(self):
        for transport in list(self._transports):
            transport.abort()

    async def _close(self):
        self._server.close()
        await self._cut()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, reader, writer):
        ends = [writer.transport]
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_refusing:
                self.ports.append(self.ports.pop(0))
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.ports[-1])
                ends.append(far_writer.transport)
                self._transports.update(ends)
                await asyncio.gather(
                    self._pass(reader, far_writer, is_from_client=True),
                    self._pass(far_reader, writer),
                )
        for end in ends:
            end.abort()
        self._transports.difference_update(ends)

    async def _pass(self, reader, writer, *, is_from_client=False):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                await self._flowing.wait()
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                if passed := self.rewrite(data) if is_from_client and self.rewrite else data:
                    if self.bytes_a_second and not is_from_client:
                        async with self._link:
                            await asyncio.sleep(len(passed) / self.bytes_a_second)
                    delay = self.delay + self._random.uniform(-self.jitter, self.jitter)
                    on_the_way.put_nowait((time.monotonic() + delay, passed))
        on_the_way.put_nowait((time.monotonic() + self.delay, b""))
        await delivery
