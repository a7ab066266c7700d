import asyncio
import io
import json

import pytest
import segno
from typer.testing import CliRunner

from kabal_client import open_api
from kabal_client.terminal import arriving
from kabal_client.terminal.links import read_invitation
from kabal_protocol.wire.events import CloseCode
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.cli.main import app
from kabal_server.hosting.restoring import restore_backup
from kabal_server.web.routes.links import QR_MASK
from tests.server.web.access.conftest import NAMES
from tests.support.operating import Browser, admin, secret_from
from tests.support.playing import reason_for
from tests.support.servers import kabal


@pytest.fixture
async def private(open_site):
    return await open_site(private=True)


async def sign_up(site, invite, name="Ada"):
    async with open_api(site.url, invite=invite) as api:
        return await api.sign_up(name)


async def test_the_invited_and_old_players_race_and_their_links_carry_it(club, arrive, dial):
    assert await reason_for(arrive(club.server)) == "not_invited"
    old = await arrive(club.server, token=club.token, resume=False)
    new = await arrive(club.server, invite=club.invite)
    code = await new.create_room()
    await old.join(new.link)
    assert old.link == f"{club.server.url}/r/{code}#{club.invite}"
    link = (await old.api.group(club.group)).link
    assert link == f"{club.server.url}/g/{club.group}#{club.invite}"
    assert (await new.api.group(link)).name == NAMES[2]

    picture = io.BytesIO()
    segno.make_qr(old.link, mask=QR_MASK).save(
        picture, kind="svg", border=2, light="white", omitsize=True
    )
    assert club.server.fetch(f"/r/{code}/qr.svg", token=old.token)[2] == picture.getvalue()
    for way_in in ({"invite": club.invite}, {"token": old.token}):
        tv = await dial(club.server)
        await tv.send("tv_hello", version=1, code=code, **way_in)
        assert (await tv.next("room"))["code"] == code
    assert club.invite not in club.server.log.read_text()
    assert (
        "It is private. For the invitation, run kabal admin invite" in club.server.log.read_text()
    )


async def test_the_terminal_needs_the_link_once(club, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    url = club.server.url

    def board(server):
        return asyncio.to_thread(CliRunner().invoke, app, ["board", "wins", "--server", server])

    async def play(link):
        async with arriving.arrive(url, "Tom", read_invitation(link)) as player:
            return player.id

    assert "You need an invitation" in (await board(url)).stderr
    assert await reason_for(play(url)) == "not_invited"
    assert (await board(f"{url}/#{club.invite}")).exit_code == 0
    assert await play(f"Come: {url}/#{club.invite}.") == await play(url)
    assert (await board(url)).exit_code == 0


async def test_a_new_invitation_signs_nobody_out_and_ends_the_old_one(private):
    old = await secret_from(private, "invite")
    ada = await private.api_for((await sign_up(private, f" {old.upper()}\n")).token)
    new = await secret_from(private, "invite", "--replace")
    assert await reason_for(sign_up(private, old)) == "not_invited"
    assert await ada.my_groups() == []
    assert await secret_from(private, "invite") == new
    await sign_up(private, f"{private.url}/r/CDFGHJ#{new}")


async def test_a_new_invitation_shuts_out_a_tv(start_server, arrive, dial):
    server = start_server(private=True, heartbeat_seconds=0.2)

    async def invite(*flags):
        command = ("admin", "invite", *flags)
        return (await asyncio.to_thread(kabal, *command, data_dir=server.data_dir)).stdout

    host = await arrive(server, invite=await invite())
    code, tv = await host.create_room(), await dial(server)
    await tv.send("tv_hello", version=1, code=code, invite=host.link.partition("#")[2])
    await tv.next("room")
    closed, _ = await asyncio.gather(tv.close_code(), invite("--replace"))
    assert closed == CloseCode.RECONNECT
    await host.add_bot("beginner")
    assert (await host.api.my_data()).last_visit


async def test_a_personal_link_needs_no_invitation_and_a_ban_outweighs_one(private, exits):
    invite = await secret_from(private, "invite")
    ada = await sign_up(private, invite)
    api = await private.api_for(ada.token)
    phone = await Browser.on(private, exits)
    link = (await api.make_link()).rpartition("#")[2]
    assert (await phone.ask("POST", "/api/link", {"secret": link}))[0] == 200
    assert (await phone.ask("GET", "/api/leaderboards/wins.csv"))[0] == 200
    await admin(private, "ban", ada.player)
    _, refusal = await phone.ask("GET", "/api/address", **{"Kabal-Invite": invite})
    assert refusal["reason"] == "banned"


async def test_players_learn_the_invitation_only_if_the_operator_allows_it(
    private, open_site, exits
):
    invite = await secret_from(private, "invite", "--not-in-links")
    token = (await sign_up(private, invite)).token
    ada = await Browser.on(private, exits, Authorization=f"Bearer {token}")

    async def told(browser):
        group = await browser.ask("POST", "/api/groups", {"name": "Us"})
        return json.dumps([group, await browser.ask("GET", "/api/address")]).count(invite)

    assert await told(ada) == 0
    await admin(private, "invite", "--in-links")
    assert await told(ada) == 2
    # Or a server that is made private again would have given its invitation to the world.
    assert (
        await told(await Browser.on(await open_site(), exits, Authorization=f"Bearer {token}")) == 0
    )


async def test_a_class_of_35_with_old_links_and_slips_meets_no_limit(private, exits):
    old, new = [await secret_from(private, "invite", "--replace") for _ in range(2)]
    browser = await Browser.on(private, exits)

    async def pupil(number):
        for invite in ["", *[old] * 10, f"{new}{number}", f"{number}{new}"]:
            _, refusal = await browser.ask("GET", "/api/daily", **{"Kabal-Invite": invite})
            assert refusal["reason"] == "not_invited"
        await sign_up(private, new)

    await asyncio.gather(*map(pupil, range(35)))


async def test_guessing_is_limited_and_holds_up_no_player(open_site, dial):
    site = await open_site(private=True, guesses_per_address=4)
    invite = await secret_from(site, "invite")
    ada = await site.api_for((await sign_up(site, invite)).token)
    for guess in ("a", "blåbær\n"):
        assert await reason_for(sign_up(site, guess)) == "not_invited"
        assert (await dial(site, name="Eve", invite=guess * 2)).welcome["reason"] == "not_invited"
    assert await reason_for(sign_up(site, invite)) == "too_many_guesses"
    assert (await dial(site, name="Eve", invite=invite)).welcome["reason"] == "too_many_guesses"
    assert await ada.my_groups() == []


async def test_the_invitation_the_operator_and_the_log_survive_a_restore(private, exits, tmp_path):
    phone, settings = await Browser.of_operator(private, exits), private.node.settings
    await admin(private, "invite", "--replace", "--not-in-links")

    async def seen():
        return [await phone.operate(part) for part in ("invitation", "devices", "actions")]

    before = await seen()
    await back_up(settings, tmp_path / "backup")
    await private.node.store.call("FLUSHALL")
    assert (await phone.ask("GET", "/api/operator"))[0] == 403
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(settings, backup, replace=False)
    assert await seen() == before
