"""What a start and `kabal admin` tell a host must be true where the host stands."""

import sys

from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.hosting.restoring import restore_backup
from kabal_server.hosting.ways_in import note_start
from kabal_server.settings import Settings
from kabal_server.store.store import connected
from kabal_server.web.floors import Floors
from tests.support.operating import Browser, admin


async def advice_at(address, url, **settings):
    async with connected(url, shards=4) as store:
        floors = Floors(store, Settings(redis_url=url, **settings))
        return "\n".join((await note_start(floors, address)).advice)


async def test_a_server_that_is_restored_elsewhere_knows_its_past(site, start_redis, tmp_path):
    await site.people("Ada")
    old, new = site.node.settings.redis_url, start_redis().url
    await advice_at("https://old.test", old)
    await back_up(Settings(redis_url=old), tmp_path / "backup")
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(Settings(redis_url=new), backup, replace=False)
    advice = await advice_at("https://new.test", new)
    assert "changed from https://old.test to https://new.test" in advice


async def test_nodes_behind_a_proxy_do_not_take_each_others_address_for_a_move(site):
    await site.people("Ada")
    url, proxied = site.node.settings.redis_url, {"trusted_proxies": "192.0.2.0/24"}
    for container in ("http://192.0.2.3:8080", "http://192.0.2.4:8080"):
        assert "changed" not in await advice_at(container, url, **proxied)
    first, second = "https://first.test", "https://second.test"
    assert "changed" not in await advice_at(first, url, public_url=first, **proxied)
    assert "changed" in await advice_at(second, url, public_url=second, **proxied)


async def test_a_command_is_given_as_it_can_be_pasted(site, tmp_path, monkeypatch):
    program, url = tmp_path / "my bin/kabal", site.node.settings.redis_url
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setattr(sys, "argv", [str(program), "serve"])
    assert f"run '{program}' admin operator" in await advice_at(site.url, url)
    monkeypatch.setenv("PATH", str(program.parent))
    assert "run kabal admin operator" in await advice_at(site.url, url)


async def test_a_link_that_no_phone_can_open_says_so(site, exits):
    browser = await Browser.of_operator(site, exits)
    assert (await browser.operate("invitation"))["reach"] == "computer"
    for command in ("operator", "invite"):
        assert "this computer only" in (await admin(site, command)).stderr
        far = await admin(site, command, "--public-url", "https://kabal.test")
        assert far.stdout.startswith("https://kabal.test/") and "only" not in far.stderr
