"""A node's routes in this process, on a real Redis, fed with races that are made up."""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
from aiohttp.test_utils import TestServer
from pydantic import TypeAdapter
from redis import Redis as Client

from kabal_client import Api, open_api
from kabal_server.contests import keys
from kabal_server.hosting.node import Node
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import pack_race
from kabal_server.runtime.scraping import scrape_alone
from kabal_server.settings import Settings
from kabal_server.store.store import connected
from kabal_server.web.app import app_for
from kabal_server.web.routes.health import SCRAPE
from tests.support.races import DEAL, ended_race
from tests.support.servers import Redis, wait_for
from tests.support.store_clock import CAN_BE_SET, WHY_NOT, store_clock


@dataclass
class Person:
    id: str
    token: str
    api: Api


class Site:
    def __init__(self, node, url, api, exits):
        self.node = node
        self.url = url
        self.api = api
        """As a stranger."""
        self._exits = exits

    def redis(self):
        return Client.from_url(self.node.settings.redis_url)

    async def api_for(self, token):
        return await self._exits.enter_async_context(open_api(self.url, token))

    async def people(self, *names):
        signed = [await self.api.sign_up(name) for name in names]
        return [Person(one.player, one.token, await self.api_for(one.token)) for one in signed]

    def ended(self, *seats, **fields):
        """A ranked race that has just ended, unless `fields` say otherwise."""
        return ended_race(*seats, **{"started_at": self.node.store.now() - 300_000} | fields)

    async def race(self, *seats, **fields):
        race = self.ended(*seats, **fields)
        await self.node.store.call("SET", self.node.store.shards.race(race.id), pack_race(race))
        await self.node.play.outbox.deliver(race)
        return race

    async def attempt(self, seat, day=None, *, is_first=True, **fields):
        day = day or self.node.contests.daily.today()
        await self.store_deal(day)
        return await self.race(seat, kind=DailyTry(day=day, is_first=is_first), **fields)

    async def store_deal(self, day):
        """So that no test waits for the solver."""
        await self.node.store.call(
            "SET", keys.of_day(day, "deal"), TypeAdapter(Deal).dump_json(DEAL)
        )

    async def rows(self, board, **narrowed):
        page = await self.api.board(board, **narrowed)
        return [(entry.rank, entry.name, entry.value) for entry in page.entries]

    async def everything(self):
        """Every key of the live edition, with its contents and the second at which it expires."""
        store = self.node.store
        start = (await self.node.results.ledger.reader())._keys.gone().removesuffix("gone")

        async def fields_of(key):
            """Without a player's summary, which is only there once somebody has read it."""
            fields = await store.client.hgetall(key)
            fields.pop(b"summary", None)
            return fields

        reads = {
            b"zset": lambda key: store.client.zrange(key, 0, -1, withscores=True),
            b"list": lambda key: store.client.lrange(key, 0, -1),
            b"hash": fields_of,
            b"set": store.client.smembers,
        }
        found = {
            key.decode().removeprefix(start): (
                await reads[await store.client.type(key)](key),
                await store.client.expiretime(key),
            )
            async for key in store.client.scan_iter(f"{start}*", count=1000)
        }
        return {key: held for key, held in found.items() if held[0]}


@pytest.fixture(scope="module")
def module_redis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    with store_clock(folder) if CAN_BE_SET else nullcontext() as clock:
        redis = Redis(folder, "--appendonly", "no").start()
    redis.clock = clock
    yield redis
    redis.kill()


@pytest.fixture
def clock(tmp_path):
    """That of the stores which this test starts."""
    with store_clock(tmp_path) as clock:
        yield clock


@pytest.fixture
def open_site(module_redis, exits):
    """Each call gives one more node on the same store: `await open_site(timezone=…)`."""
    with module_redis.client() as client:
        client.flushall()
    if module_redis.clock:
        module_redis.clock.set_back(0)

    async def open_site(redis_url=module_redis.url, **settings):
        store = await exits.enter_async_context(connected(redis_url, shards=4))
        node = Node(store, Settings(redis_url=redis_url, pool_size=0, **settings))
        node.store_clock = module_redis.clock
        app = app_for(node, node.connections)
        app[SCRAPE] = scrape_alone
        server = await exits.enter_async_context(TestServer(app))
        url = str(server.make_url(""))
        site = Site(node, url, await exits.enter_async_context(open_api(url)), exits)
        await site.store_deal(str(node.contests.daily.today()))
        return site

    return open_site


@pytest.fixture
async def site(open_site):
    return await open_site(timezone=zone_at_noon())


@pytest.fixture
def run_site(open_site, exits):
    """As `open_site`, with the node's loops running, so that it can be played on."""

    async def run_site(**settings):
        quick = {"countdown_seconds": 0, "min_ranked_seconds": 0, "rate_limits": False}
        site = await open_site(timezone=zone_at_noon(), **quick | settings)
        await exits.enter_async_context(site.node.running())
        return site

    return run_site


def set_clock(node, moment):
    """The store's, and at once this node's reading of it."""
    if not node.store_clock:
        pytest.skip(WHY_NOT)
    node.store_clock.set(moment)
    with Client.from_url(node.settings.redis_url) as store:  # It keeps a reading for a while.
        wait_for(lambda: moment <= _time_of(store) <= node.store_clock.now() + 1)
    node.store.set_clock(moment)


def _time_of(store):
    seconds, microseconds = store.time()
    return 1000 * seconds + microseconds // 1000


def zone_at_noon():
    """A time zone in which no test can run into midnight."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
