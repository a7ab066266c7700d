"""What ordinary machines, networks and platforms do to a server."""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from hatch_build import suits_vite
from kabal_server.hosting.near_misses import near_misses
from kabal_server.settings import SetupError, read_settings
from kabal_server.web.lan import Interface, choose
from tests.support.servers import free_port, kabal

ROOT = Path(__file__).parents[3]
WIFI = Interface("wlan0", "192.168.1.5")


@pytest.mark.parametrize("flags", [["--lan"], ["--host", "::"]])
def test_a_server_for_everyone_answers_on_both_ips_and_wherever_it_says(start_server, flags):
    server = start_server(*flags, datadir="elsewhere")
    server.fetch("/readyz")
    printed = server.log.read_text()
    addresses = re.findall(r"http://\S+", printed)
    if socket.has_dualstack_ipv6():
        addresses.append(f"http://[::1]:{server.port}")
    assert f"http://127.0.0.1:{server.port}" in addresses
    for server.url in addresses:
        assert server.fetch("/healthz")[0] == 200
    assert "KABAL_DATADIR is not a setting, and is ignored. Did you mean KABAL_DATA_DIR?" in printed


@pytest.mark.parametrize(
    "vpn",
    [
        Interface("wg0", "10.8.0.2"),
        Interface("utun4", "10.8.0.2"),
        Interface("work", "10.8.0.2", is_point_to_point=True),
        Interface("mesh", "100.101.7.7"),
    ],
)
def test_under_a_vpn_friends_get_the_wifis_address(vpn):
    lan = choose([vpn, Interface("docker0", "172.17.0.1"), WIFI], vpn.address, is_behind_wsl=False)
    assert (lan.address, "allow the local network" in lan.advice) == (WIFI.address, True)


def test_of_several_networks_the_one_in_use_is_given_and_ipv4_before_ipv6():
    several = [Interface("eth0", "fd00::5"), Interface("eth0", "10.0.0.5"), WIFI]
    assert choose(several, WIFI.address, is_behind_wsl=False).address == WIFI.address
    assert choose(several, WIFI.address, is_behind_wsl=False).advice is None
    assert choose(several, None, is_behind_wsl=False).address == "10.0.0.5"


def test_where_no_phone_can_reach_the_machine_it_gives_no_address_and_says_what_to_do():
    wsl = choose([Interface("eth0", "172.28.4.2")], "172.28.4.2", is_behind_wsl=True)
    assert (wsl.address, "networkingMode=mirrored" in wsl.advice) == (None, True)
    offline = choose([Interface("docker0", "172.17.0.1")], None, is_behind_wsl=False)
    assert (offline.address, "no Wi-Fi" in offline.advice) == (None, True)


@pytest.mark.parametrize(
    ("variable", "meant"),
    [
        ("KABAL_DATADIR", "KABAL_DATA_DIR"),
        ("KABAL_TIME_ZONE", "KABAL_TIMEZONE"),
        ("KABAL_TRUSTED_PROXY", "KABAL_TRUSTED_PROXIES"),
        ("KABAL_REDIS_URI", "KABAL_REDIS_URL"),
    ],
)
def test_a_near_miss_is_named(monkeypatch, variable, meant):
    monkeypatch.setenv(variable, "x")
    assert [*near_misses()] == [
        f"{variable} is not a setting, and is ignored. Did you mean {meant}?"
    ]


def test_a_backup_names_a_near_miss_too(tmp_path):
    ran = kabal("backup", tmp_path / "file", "--redis-url", "nonsense", datadir=tmp_path)
    assert "Did you mean KABAL_DATA_DIR?" in ran.stderr


def test_what_a_platform_or_the_proxy_sets_is_passed_over_in_silence(monkeypatch):
    for name in ("PORT", "PORT_8080_TCP", "REDIS_PORT"):
        monkeypatch.setenv(f"KABAL_{name}", "tcp://10.0.0.11:8080")
    for name in ("SERVICE_HOST", "SERVICE_PORT", "REDIS_SERVICE_HOST", "DOMAIN", "SITE", "NODES"):
        monkeypatch.setenv(f"KABAL_{name}", "10.0.0.11")
    assert (read_settings().port, [*near_misses()]) == (8080, [])


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://kabal.test ", "https://kabal.test"),
        ("\u200bHTTPS://Kabal.test:443/\r", "https://kabal.test"),
        ("http://home.test:81/Games/kabal/", "http://home.test:81/Games/kabal"),
    ],
)
def test_a_public_url_is_tidied(typed, kept):
    assert read_settings(public_url=typed).public_url == kept


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://kabal .test", "write it like"),
        ("kabal.test/kabal", "write it like"),
        ("https://kabal.test/?a=b", "query"),
        ('https://kabal.test/"><b>', "keep its path"),
        ("https://kabal.test//elsewhere.test", "keep its path"),
        ("https://kabal.test/" + "a" * 100, "keep its path"),
        ("https://kabal.test/api", "uses /api itself"),
    ],
)
def test_a_public_url_that_cannot_work_is_refused_with_the_cause(typed, cause):
    with pytest.raises(SetupError, match=cause):
        read_settings(public_url=typed)


def test_a_value_is_read_in_any_letter_case(monkeypatch):
    typed = {"LOG_FORMAT": "JSON", "LOG_LEVEL": "Warning ", "FSYNC": "EverySec", "PRIVATE": "TRUE"}
    for name, value in (typed | {"TIMEZONE": "europe/OSLO"}).items():
        monkeypatch.setenv(f"KABAL_{name}", value)
    read = read_settings()
    assert (read.log_format, read.log_level, read.fsync) == ("json", "warning", "everysec")
    assert (read.private, read.timezone.key) == (True, "Europe/Oslo")
    assert read_settings(redis_url="Redis://:Secret@host").redis_url == "redis://:Secret@host"


def test_the_containers_health_check_takes_no_proxy(server):
    _, *check = json.loads(re.search(r"  CMD (.*)", (ROOT / "Dockerfile").read_text())[1])

    def is_healthy(port):
        variables = {"KABAL_PORT": str(port), "http_proxy": f"http://127.0.0.1:{free_port()}"}
        ran = subprocess.run([sys.executable, *check], env=variables, capture_output=True)
        return ran.returncode == 0

    assert (is_healthy(server.port), is_healthy(free_port())) == (True, False)


def test_the_build_takes_only_the_nodes_that_vite_does():
    versions = ["v18.20.0", "v20.18.3", "v20.19.0", "v21.7.3", "v22.11.0", "v22.12.0", "v24.0.0\n"]
    assert [*filter(suits_vite, versions)] == ["v20.19.0", "v22.12.0", "v24.0.0\n"]
    lock = (ROOT / "client/web/package-lock.json").read_text()
    vite = lock.partition('"node_modules/vite": {')[2]
    assert re.search(r'"node": "(.*)"', vite)[1] == "^20.19.0 || >=22.12.0"


def test_compose_and_the_service_ask_for_what_their_own_docs_say():
    compose = (ROOT / "docker-compose.yml").read_text()
    assert '"443:443/udp"' in compose
    assert compose.count("ulimits: *open-files") == 2, "for the nodes, and for the proxy"
    unit = re.search(r"```ini\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    assert {"Wants=network-online.target", "After=network-online.target"} <= set(unit.split())
