import itertools
import os
import signal
from contextlib import AsyncExitStack, ExitStack
from functools import partial

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from kabal_client import connect
from tests.released import from_git
from tests.support.nginx import Nginx
from tests.support.servers import MACHINE_ZONE, WHOLE_COMMAND, Kabal, Redis
from tests.support.wire import Wire

pytest_plugins = ["tests.support.sites"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["TZ"] = MACHINE_ZONE
# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Starting processes of its own is most of what makes a test slow."""
    for item in items:
        if {"start_server", "start_redis", "nginx", "old_python"} & {*item.fixturenames}:
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def default_data_folder(tmp_path_factory, monkeypatch):
    """Merges and restores save a backup there, which must not be among the user's own."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server that many tests share: no countdown, no rate limits, every race long enough."""
    shared = Kabal(tmp_path_factory.mktemp("kabal"), command=WHOLE_COMMAND)
    try:
        yield shared.start()
    finally:
        shared.stop()
    shared.assert_no_faults()


@pytest.fixture
def start_server(tmp_path):
    """Start a server of this test's own, with flags and settings: `start_server(timezone=…)`."""
    servers = []

    def start(*flags, **settings):
        servers.append(Kabal(tmp_path / f"k{len(servers)}", *flags, **settings))
        return servers[-1].start()

    yield start
    for own in servers:
        own.stop()
    for own in servers:
        own.assert_no_faults()


@pytest.fixture(scope="session")
def old_python(tmp_path_factory):
    """The command for a Python that imports the previous release."""
    return from_git.unpack(from_git.PREVIOUS, tmp_path_factory.mktemp("release"))


@pytest.fixture
def start_old_node(start_server, old_python):
    """As `start_server`, but the previous release: `start_old_node(redis_url=store.url)`."""
    return partial(start_server, command=(*old_python, "-m", "kabal_server"))


@pytest.fixture
async def old_sdk(old_python):
    """A player of the previous release's SDK: `await old_sdk(server, "Ada")`. It must not stop."""
    async with from_git.OldSdk(old_python) as sdk:
        yield sdk.connect


@pytest.fixture
def start_redis(tmp_path):
    stores = []

    def start(*flags):
        stores.append(Redis(tmp_path / f"r{len(stores)}", *flags))
        return stores[-1].start()

    yield start
    for store in stores:
        store.kill()


@pytest.fixture
def nginx(tmp_path):
    """Real nginx with the manual's recipe: `nginx("/kabal", password=True).before(server)`."""
    with ExitStack() as exits:
        yield partial(Nginx, tmp_path, exits)


@pytest.fixture
async def exits():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def http(exits):
    return await exits.enter_async_context(aiohttp.ClientSession())


@pytest.fixture
def arrive(exits):
    """Connect an SDK player: `await arrive(server, "Ada")`."""
    numbers = itertools.count(1)

    async def arrive(server, name=None, **options):
        name = name or f"Player {next(numbers)}"
        return await exits.enter_async_context(connect(server.url, name=name, **options))

    return arrive


@pytest.fixture
def start_race(arrive):
    """A running race with its cards dealt: `host, guest = await start_race(server, 2, deck=…)`."""

    async def start_race(server, count=2, **room):
        players = [await arrive(server) for _ in range(count)]
        code = await players[0].create_room(**room)
        for guest in players[1:]:
            await guest.join(code)
        await players[0].start()
        for player in players:
            await player.wait_for_deal()
        return players

    return start_race


@pytest.fixture
def dial(exits):
    """A raw socket, greeted if given a name or a token: `await dial(server, name="Ada")`."""

    async def dial(server, headers=None, **hello):
        http = await exits.enter_async_context(aiohttp.ClientSession())
        socket = await exits.enter_async_context(
            http.ws_connect(f"{server.url}/ws", headers=headers)
        )
        wire = Wire(socket)
        if hello:
            await wire.hello(**hello)
        return wire

    return dial
