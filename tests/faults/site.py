"""Nodes on one store, behind proxies that send each new connection to the next node."""

import asyncio
import random
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager

from tests.faults.stores import frozen
from tests.support.proxy import Proxy
from tests.support.servers import Kabal, wait_for

_SECONDS_BETWEEN_FAULTS = 0.7


@contextmanager
def nodes_on(store, count, **settings):
    nodes = [
        Kabal(store.folder / f"node{n}", redis_url=store.urls[n % len(store.urls)], **settings)
        for n in range(count)
    ]
    with ExitStack() as running:
        for node in nodes:
            running.callback(node.start(wait=False).stop)
        for node in nodes:
            wait_for(node.is_ready, "a node")
        yield nodes
    for node in nodes:
        node.assert_no_faults()


@contextmanager
def proxies_to(nodes, count):
    with ExitStack() as running:
        yield [running.enter_context(Proxy(*(node.port for node in nodes))) for _ in range(count)]


class Faults:
    """The seed fixes which faults come and in what order. Timing is the machine's own."""

    def __init__(self, store, nodes, proxies, seed):
        self._chance = random.Random(seed)
        self._kinds = {
            "node killed": (nodes, _kill),
            "node drained": (nodes, _drain),
            "node frozen": (nodes, _freeze),
            "Redis killed": ([store], type(store).crash),
            "Redis frozen": ([store], type(store).freeze),
            "Redis hung up": ([store], type(store).hang_up),
            "connections cut": (proxies, lambda proxy, chance: proxy.cut()),
            "connections stalled": (proxies, _stall),
        }
        self._turns = {id(target): asyncio.Lock() for target in (store, *nodes, *proxies)}
        self.caused = Counter()

    async def cause(self, seconds):
        """Rounds of one fault of each kind, which overlap, until the time is up."""
        until = time.monotonic() + seconds
        while not self.caused or time.monotonic() < until:
            async with asyncio.TaskGroup() as faults:
                for kind in self._chance.sample(list(self._kinds), len(self._kinds)):
                    target = self._chance.choice(self._kinds[kind][0])
                    chance = random.Random(self._chance.random())
                    await asyncio.sleep(chance.uniform(0, _SECONDS_BETWEEN_FAULTS))
                    faults.create_task(self._cause(kind, target, chance))

    async def _cause(self, kind, target, chance):
        async with self._turns[id(target)]:
            await asyncio.to_thread(self._kinds[kind][1], target, chance)
        self.caused[kind] += 1


def _kill(node, chance):
    node.kill()
    _start_again(node)


def _drain(node, chance):
    node.stop(signal.SIGTERM)
    assert node.process.returncode == 0, node.log.read_text()
    _start_again(node)


def _freeze(node, chance):
    with frozen(node.process):
        time.sleep(chance.uniform(1, 3))


def _start_again(node):
    """As a supervisor would, since a node refuses to start while Redis is away."""

    def is_up():
        if node.process.poll() is not None:
            node.start(wait=False)
        try:
            return node.fetch("/readyz")[0] == 200
        except OSError:
            return False

    wait_for(is_up, "a node to start again")


def _stall(proxy, chance):
    proxy.stall()
    time.sleep(chance.uniform(0.5, 2))
    if chance.random() < 0.5:
        proxy.cut()
    proxy.mend()
