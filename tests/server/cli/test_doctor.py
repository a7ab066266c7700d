"""`kabal doctor` passes each good set-up and names each broken one, through real nginx."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from hatch_build import build_page
from kabal_server.cli.doctor.command import check_up
from tests.faults.caddy import caddy_before
from tests.support.servers import PATIENCE, Kabal, free_port, kabal

UPGRADE = ("Upgrade", "Connection")
AS_1_0_0 = """/api/checkup { return 404 '{"reason": "not_found", "detail": ""}'"""


@pytest.fixture(scope="module", autouse=True)
def page():
    build_page()


@pytest.fixture(scope="module")
def trusting(tmp_path_factory):
    """Private too, since a check-up needs no invitation."""
    server = Kabal(tmp_path_factory.mktemp("trusting"), trusted_proxies="127.0.0.1", private=True)
    try:
        yield server.start()
    finally:
        server.stop()
    server.assert_no_faults()


async def assert_faults(url, *patterns):
    faults = (await check_up(url)).faults
    assert len(faults) == len(patterns), faults
    for fault, pattern in zip(faults, patterns, strict=True):
        assert re.search(pattern, fault), fault


def test_it_exits_with_0_or_with_1_and_a_line_for_each_fault(trusting, server, nginx):
    good = kabal("doctor", nginx().before(trusting).url)
    assert (good.returncode, good.stdout, good.stderr) == (0, "No fault found.\n", "")
    broken = nginx().before(server, without=UPGRADE, change=("$http_host", "$host"))
    bad = kabal("doctor", broken.url)
    assert (bad.returncode, bad.stderr) == (1, "")
    host, websockets, forwarded = bad.stdout.splitlines()
    assert "changes the Host header" in host and "Host $http_host" in host
    assert "drops websockets" in websockets and "Upgrade $http_upgrade" in websockets
    assert forwarded.endswith("add 127.0.0.1 to KABAL_TRUSTED_PROXIES")


async def test_a_server_with_no_proxy_passes_from_any_of_its_links(server):
    for path in ("", "/", "/r/CDFGHJ", "/boards/wins?period=week"):
        await assert_faults(server.url + path)


@pytest.mark.parametrize(
    ("set_up", "fault"),
    [
        ({"without": ["Upgrade"]}, "drops websockets"),
        ({"without": ["Connection"]}, "drops websockets"),
        ({"without": [" Host "]}, "changes the Host header"),
        ({"change": ("$http_host", "$host")}, "changes the Host header"),
        ({"without": ["X-Forwarded-For"]}, "does not say who is calling.*X-Forwarded-For"),
        ({"extra": "/api/ { return 404; }"}, "does not pass /api/"),
        ({"extra": "/assets/ { return 404; }"}, "page is blank, since /assets/"),
        ({"extra": "= /ws { return 404; }"}, "drops websockets.* 404"),
        ({"extra": f"= {AS_1_0_0}; }}"}, r"gives no check-up \(not_found\)"),
        ({"extra": "= / { return 404; }"}, r"\(404\) is not Kabal"),
    ],
)
async def test_one_thing_wrong_is_one_fault(trusting, nginx, set_up, fault):
    await assert_faults(nginx().before(trusting, **set_up).url, fault)


async def test_a_second_proxy_that_is_not_trusted_is_named_only_in_the_log(trusting, nginx):
    # The outer proxy reaches the inner one from an address of its own.
    bound = ("proxy_http_version", "proxy_bind 127.0.0.9; proxy_http_version")
    outer = nginx().before(nginx().before(trusting), change=bound)
    await assert_faults(outer.url, "add 127.0.0.9 to KABAL_TRUSTED_PROXIES")
    assert "127.0.0.9" in trusting.log.read_text()
    told = trusting.json("/api/checkup", headers={"X-Forwarded-For": "192.0.2.7, 10.1.2.3"})
    assert told == {
        "origin": trusting.url,
        "public_url": None,
        "forwarding": "ignored",
        "proxy": None,
        "store": [],
    }


async def test_what_keeps_a_browser_from_the_server_is_named(trusting, nginx):
    nowhere = SimpleNamespace(port=free_port())
    await assert_faults(f"127.0.0.1:{nowhere.port}", "Nothing answers at")
    await assert_faults(nginx().before(nowhere).url, r"cannot reach Kabal \(502\)")
    await assert_faults(trusting.url.replace("http", "https"), "does not speak https")
    await assert_faults(nginx(tls=True).before(trusting).url, r"will not trust .*self.signed")


def test_https_passes_only_when_the_proxy_says_that_it_is_https(trusting, nginx):
    def doctor(proxy):
        trust = os.environ | {"SSL_CERT_FILE": str(proxy.certificate)}
        command = [sys.executable, "-m", "kabal_server", "doctor", proxy.url]
        return subprocess.run(command, env=trust, capture_output=True, text=True, timeout=PATIENCE)

    assert doctor(nginx(tls=True).before(trusting)).stdout == "No fault found.\n"
    (line,) = doctor(nginx(tls=True).before(trusting, without=["-Proto"])).stdout.splitlines()
    assert "X-Forwarded-Proto $scheme" in line


async def test_a_redirect_is_followed_on_the_same_host_only(trusting, nginx):
    def leading_to(url):
        return nginx().before(trusting, extra=f"= / {{ return 301 {url}; }}")

    await assert_faults(leading_to(nginx().before(trusting).url).url)
    elsewhere = f"http://localhost:{trusting.port}/"
    await assert_faults(leading_to(elsewhere).url, f"leads on to {elsewhere}")


async def test_a_password_is_asked_for_and_never_printed(trusting, nginx):
    proxy = nginx(password=True).before(trusting)
    await assert_faults(proxy.with_password)
    await assert_faults(proxy.url, "asks for a password: .*USER:PASSWORD@")
    await assert_faults(proxy.url.replace("//", "//a:hunter2@"), "^(?!.*hunter2).*refuses this")


@pytest.mark.parametrize("cuts_path", [False, True])
async def test_a_path_that_kabal_does_not_know_is_named(trusting, nginx, cuts_path):
    proxy = nginx("/kabal").before(trusting, cuts_path=cuts_path)
    await assert_faults(proxy.url, f"page is blank.*--public-url {proxy.url}$")


async def test_a_public_url_mends_a_changed_host_and_is_named_when_it_is_old(start_server, nginx):
    proxy = nginx("/games/kabal")
    server = start_server("--public-url", proxy.url, trusted_proxies="127.0.0.1")
    await assert_faults(proxy.before(server, without=[" Host "]).url)
    moved = nginx("/games/kabal").before(server, cuts_path=True)
    await assert_faults(moved.url, f"lead to {proxy.url}: .*--public-url {moved.url}$")
    direct = await check_up(server.url)
    assert (direct.faults, proxy.url in direct.notes[0]) == ([], True)


async def test_the_stores_faults_are_named_with_their_remedies(start_redis, start_server):
    redis = start_redis("--appendonly", "no", "--maxmemory-policy", "allkeys-lru")
    server = start_server(redis_url=redis.url)
    with redis.client() as client:
        client.config_set("maxmemory", "1gb")
    await assert_faults(server.url, "deletes data.*noeviction", "no append-only file.*appendonly")
    redis.kill()
    await assert_faults(server.url, "store does not answer")


async def test_the_caddyfile_passes_and_caddy_must_be_trusted_too(trusting, server, tmp_path):
    with caddy_before([trusting], tmp_path) as caddy:
        await assert_faults(caddy.url)
    with caddy_before([server], tmp_path) as caddy:
        await assert_faults(caddy.url, "KABAL_TRUSTED_PROXIES")
