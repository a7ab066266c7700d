"""`kabal serve --share`, with a stand-in for cloudflared."""

import asyncio
import re
import signal

import psutil
import pytest

from tests.support.cloudflared import Cloudflared
from tests.support.playing import play_all
from tests.support.servers import eventually, kabal, wait_for

FIRST, SECOND = (f"https://made-up-words-{number}.trycloudflare.com" for number in (1, 2))
THROUGH_THE_TUNNEL = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    return Cloudflared(tmp_path, monkeypatch)


def links(server):
    return re.findall(r"Friends open (\S+)\n", server.log.read_text())


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("workers", "end"), [(1, signal.SIGKILL), (2, signal.SIGINT)])
async def test_one_link_lets_friends_in_for_as_long_as_kabal_runs(
    cloudflared, start_server, arrive, workers, end
):
    server = start_server("--share", workers=workers)
    [link] = await eventually(lambda: links(server))
    address, invite = link.split("/#")
    tunnel, arguments = cloudflared.latest()
    assert address == FIRST
    assert arguments.endswith(f"--config /dev/null --url {server.url}")
    assert server.fetch("/api/daily", headers=THROUGH_THE_TUNNEL)[0] == 403
    assert server.json("/api/checkup", headers=THROUGH_THE_TUNNEL)["forwarding"] == "believed"
    host = await arrive(server, invite=invite)
    await host.practise(difficulty="any")
    await play_all(host, ["d"])
    assert host.link.startswith(FIRST)

    cloudflared.offline.touch()
    tunnel.kill()
    await eventually(lambda: "The tunnel is still away" in server.log.read_text())
    cloudflared.offline.unlink()
    await eventually(lambda: links(server) == [link, f"{SECOND}/#{invite}"])
    await eventually(lambda: host.link.startswith(SECOND))
    await play_all(host, ["d"])
    asked = await asyncio.to_thread(kabal, "admin", "invite", data_dir=server.data_dir)
    assert asked.stdout == f"{SECOND}/#{invite}\n"
    printed = server.log.read_text()
    assert "address has changed" in printed and "█" in printed and "SECRET" not in printed

    tunnel, _ = cloudflared.latest()
    await asyncio.to_thread(server.stop, end)
    await eventually(lambda: has_ended(tunnel))


def test_an_evening_can_be_open_to_all_and_is_no_move(cloudflared, start_server):
    server = start_server("--share", "--no-private")
    assert wait_for(lambda: links(server)) == [FIRST]
    assert server.json("/api/address")["temporary"]
    assert b"manifest" not in server.fetch("/")[2]
    assert server.fetch("/api/players", method="POST", body={"name": "Ada"})[0] == 200
    server.stop()
    assert "trycloudflare" not in kabal("admin", "invite", data_dir=server.data_dir).stdout
    server.arguments = ["serve"]
    assert not server.start().json("/api/address")["temporary"]
    assert b"manifest" in server.fetch("/")[2]
    assert "changed" not in server.log.read_text()


def test_a_tunnel_that_cannot_be_had_says_why_and_touches_no_data(
    cloudflared, tmp_path, monkeypatch
):
    def fault(*flags):
        ran = kabal("serve", "--share", *flags, port=0, data_dir=tmp_path / "data")
        assert (ran.returncode, ran.stdout, len(ran.stderr.splitlines())) == (1, "", 1)
        return ran.stderr

    cloudflared.offline.touch()
    assert re.search("gave no address.*no such host", fault())
    assert "leave out --share or --public-url" in fault("--public-url", "https://kabal.test")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "brew install cloudflared" in fault()
    assert not (tmp_path / "data").exists()
