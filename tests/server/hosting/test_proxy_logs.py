"""With the node down, the proxies of docs/hosting.md log none of the secrets that pass them."""

import ssl
from types import SimpleNamespace

import aiohttp
import pytest

from tests.faults.caddy import caddy_before
from tests.support.nginx import Nginx
from tests.support.servers import eventually, free_port

SECRET = "s3cr3t"
PATH = f"/api/calendars/{SECRET}.ics?also={SECRET}"
HEADERS = dict.fromkeys(
    ("Kabal-Token", "Kabal-Invite", "Authorization", "Cookie", "Referer"), SECRET
)


@pytest.fixture
def node_that_is_down():
    return SimpleNamespace(port=free_port())


async def ask(url, **options):
    async with (
        aiohttp.ClientSession(headers=HEADERS) as http,
        http.get(url + PATH, allow_redirects=False, **options) as reply,
    ):
        return reply


@pytest.mark.slow
async def test_caddy_logs_the_fault_and_no_secret(node_that_is_down, tmp_path):
    log = tmp_path / "caddy.log"
    with caddy_before([node_that_is_down], tmp_path) as caddy:
        assert (await ask(caddy.url)).status in (502, 503)
        await eventually(lambda: "http.log.error" in log.read_text())
    assert SECRET not in log.read_text()


async def test_nginx_logs_no_secret_and_sends_calendars_on_to_https(
    node_that_is_down, tmp_path, exits
):
    plain = free_port()
    nginx = Nginx(tmp_path, exits, tls=True).whole(node_that_is_down, plain)
    trusting = ssl.create_default_context(cafile=nginx.certificate)
    assert (await ask(nginx.url, ssl=trusting)).status == 502
    assert (await ask(f"http://127.0.0.1:{nginx.port}")).status == 400
    assert (await ask(f"http://127.0.0.1:{plain}")).headers[
        "Location"
    ] == f"https://127.0.0.1{PATH}"
    await ask(nginx.url, ssl=trusting)  # nginx logs a request before it takes the next.
    for log in ("access.log", "error.log"):
        assert SECRET not in (nginx.folder / log).read_text()
