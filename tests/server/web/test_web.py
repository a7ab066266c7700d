import gzip
import re

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from kabal_server.settings import Settings
from kabal_server.web.addresses import caller_of, reach_of
from kabal_server.web.routes.page import build_id


def caller(peer, settings, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    request = make_mocked_request("GET", "/", {"Host": "kabal.example"} | headers)
    return caller_of(request.clone(remote=peer), Settings(**settings))


def test_forwarded_headers_are_believed_only_from_named_proxies():
    headers = {"X_Forwarded_For": "6.6.6.6, 192.0.2.9", "X_Forwarded_Proto": "https"}
    proxies = {"trusted_proxies": "10.0.0.0/8"}
    behind, direct = caller("10.1.1.1", proxies, **headers), caller("192.0.2.1", proxies, **headers)
    assert (behind.address, behind.links_start) == ("192.0.2.9", "https://kabal.example")
    assert (direct.address, direct.links_start) == ("192.0.2.1", "http://kabal.example")
    assert caller("10.1.1.1", {}, **headers).address == "10.1.1.1"


def test_an_https_public_url_trusts_a_proxy_on_the_same_machine_unless_others_are_named():
    headers = {"X_Forwarded_For": "192.0.2.9", "X_Forwarded_Proto": "https"}
    https = {"public_url": "https://kabal.example"}
    for loopback in ("127.0.0.1", "::1"):
        behind = caller(loopback, https, **headers)
        assert (behind.address, behind.origin) == ("192.0.2.9", "https://kabal.example")
    assert caller("10.1.1.1", https, **headers).address == "10.1.1.1"
    for settings in (https | {"trusted_proxies": "10.0.0.1"}, {}):
        assert caller("127.0.0.1", settings, **headers).address == "127.0.0.1"


def test_search_engines_are_kept_out_and_metrics_are_not_passed_on(server):
    for path in ("/", "/preview.png", "/healthz", "/api/daily", "/api/nothing", "/metrics"):
        assert server.fetch(path)[1]["X-Robots-Tag"] == "noindex", path
    assert server.fetch("/metrics")[0] == 200
    for header in ("X-Forwarded-For", "Forwarded", "X-Real-IP"):
        assert server.fetch("/metrics", headers={header: "192.0.2.9"})[0] == 404


@pytest.mark.parametrize(
    ("url", "reach"),
    [
        ("http://localhost:8080", "computer"),
        ("http://[::1]:8080", "computer"),
        ("http://192.168.1.20:8080", "wifi"),
        ("http://stua.local:8080", "wifi"),
        ("https://kabal.example.org", "anyone"),
    ],
)
def test_a_link_says_who_can_open_it(url, reach):
    assert reach_of(url) == reach


async def test_links_use_the_public_url_which_may_also_open_sockets(start_server, dial):
    server = start_server("--public-url", "https://Kabal.example.org/")
    wire = await dial(server, {"Origin": "https://kabal.example.org"}, name="Ada")
    assert (wire.welcome["address"], wire.welcome["reach"]) == (
        "https://kabal.example.org",
        "anyone",
    )


async def test_with_lan_a_link_from_the_hosts_own_browser_names_the_machine(start_server, arrive):
    server = start_server("--lan")
    host = await arrive(server)
    await host.create_room()
    address = host.link.partition("/r/")[0]
    assert not re.search(r"localhost|//127\.|0\.0\.0\.0", address)
    printed = server.log.read_text()
    assert f"Friends on your Wi-Fi open {address}" in printed
    assert "█" in printed


async def test_another_sites_page_cannot_open_a_socket_or_change_anything(server, dial):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await dial(server, {"Origin": "http://elsewhere.example"})
    refusal = server.json("/api/me", method="DELETE", headers={"Origin": "null"})
    assert refusal["reason"] == "wrong_origin"
    assert (await dial(server, {"Origin": server.url}, name="Ada")).welcome["name"] == "Ada"


def test_the_page_is_served_compressed_with_security_headers_at_every_page_path(server):
    status, headers, page = server.fetch("/r/ABC", headers={"Accept-Encoding": "gzip"})
    assert (status, headers["Cache-Control"]) == (200, "no-cache")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    script = re.search(r'src="(/assets/index[^"]+)"', gzip.decompress(page).decode())[1]
    assert "immutable" in server.fetch(script)[1]["Cache-Control"]
    assert server.fetch("/..%2F__init__.py")[2] == server.fetch("/")[2]


def test_a_large_reply_is_compressed_for_a_client_that_can_read_it(server):
    def qr_code(link, **headers):
        return server.fetch("/api/qr", method="POST", body={"link": link}, headers=headers)[1:]

    gzipped = {"Accept-Encoding": "gzip, br"}
    (_, plain), (headers, packed) = qr_code("x" * 300), qr_code("x" * 300, **gzipped)
    assert (headers["Content-Encoding"], gzip.decompress(packed)) == ("gzip", plain)
    assert len(packed) < len(plain) / 2
    assert qr_code("x", **gzipped)[0]["Content-Encoding"] is None


@pytest.mark.parametrize(("asked", "given"), [("en-GB,nb", "en"), ("sv, nn-NO", "nb"), ("", "en")])
def test_the_page_names_the_words_of_its_readers_language_alone(server, asked, given):
    page = server.fetch("/", headers={"Accept-Language": asked})[2].decode()
    assert re.findall(r"/assets/wording\.(\w+)-", page) == [given]


def test_the_page_names_its_build_and_each_file_comes_as_its_client_can_read_it(server):
    _, headers, plain = server.fetch("/")
    assert f'<meta name="build" content="{build_id()}">' in plain.decode()
    assert (headers["Content-Encoding"], headers["Vary"]) == (None, "Accept-Encoding")
    assert server.fetch("/", headers={"If-None-Match": headers["ETag"]})[0] == 304
    script = re.search(r'src="(/assets/index[^"]+)"', plain.decode())[1]
    _, headers, packed = server.fetch(script, headers={"Accept-Encoding": "gzip, br"})
    assert (headers["Content-Encoding"], "javascript" in headers["Content-Type"]) == ("br", True)
    assert len(packed) < len(server.fetch(script)[2]) / 2
    assert server.fetch("/manifest.webmanifest")[1]["Content-Type"] == "application/manifest+json"
    for path in ("/.built-from", "/assets", "/" + "x" * 300, "/%00"):
        assert server.fetch(path)[::2] == (200, plain)
    assert server.fetch("/assets/..%2F..%2F__init__.py")[0] == 404


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("/api/nothing", 404, "not_found"),
        ("/assets/gone.js", 404, "not_found"),
        ("/api/races/0123456789abcdef", 404, "no_such_race"),
        ("/api/races/nonsense", 404, "no_such_race"),
        ("/r/nonsense/qr.svg", 404, "no_such_room"),
        ("/ws", 400, "bad_message"),
    ],
)
def test_errors_are_coded_json(server, path, status, reason):
    assert (server.fetch(path)[0], server.json(path)["reason"]) == (status, reason)


async def test_the_cookie_brings_a_player_back_and_scripts_cannot_read_it(server, arrive):
    player = await arrive(server)
    cookie = server.fetch("/api/me", token=player.token)[1]["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "Secure" not in cookie
    back = server.json("/api/me", headers={"Cookie": cookie.partition(";")[0]})
    assert back["player"]["token"] == player.token
    assert server.json("/api/me") == {"player": None}


async def test_a_token_is_stored_only_as_a_hash(server, arrive):
    player = await arrive(server)
    with server.redis() as store:
        stored = repr(store.hgetall(f"kabal:player:{player.id}"))
    assert player.name in stored
    assert player.token.partition(".")[2] not in stored
