import asyncio
import json

import pytest

from kabal_server.admin import action_log, operators
from kabal_server.admin.keys import ACTIONS, OPERATOR_DEVICES
from kabal_server.players import keys as players_keys
from tests.support.operating import Browser, admin, secret_from
from tests.support.playing import reason_for
from tests.support.races import DEAL, seat
from tests.support.servers import eventually, kabal


async def test_a_link_makes_one_device_the_operators_and_no_secret_is_stored(site, exits):
    secret = await secret_from(site, "operator")
    phones = [await Browser.on(site, exits, **{"User-Agent": "Linux; Android"}) for _ in range(5)]
    replies = await asyncio.gather(*(phone.redeem(secret) for phone in phones))
    assert sorted(status for status, _ in replies) == [200, 404, 404, 404, 404]
    for phone, (status, device) in zip(phones, replies, strict=True):
        asked = await phone.ask("GET", "/api/operator")
        assert asked == (200, device) if status == 200 else asked[1]["reason"] == "not_operator"

    (cookie,) = [cookie for phone in phones for cookie in phone.http.cookie_jar]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
    assert cookie.value not in str(await site.node.store.call("HGETALL", OPERATOR_DEVICES))
    assert (await admin(site, "devices")).stdout.endswith("Android\nUnused links: 0\n")


async def test_a_link_expires_and_links_and_devices_can_be_revoked(site, exits, monkeypatch):
    stranger, lost = await Browser.on(site, exits), await Browser.of_operator(site, exits)
    with monkeypatch.context() as patch:
        patch.setattr(operators, "LINK_MINUTES", -1)
        expired = await secret_from(site, "operator")
    assert (await stranger.redeem(expired))[1]["reason"] == "bad_link"
    revoked = await secret_from(site, "operator")
    await admin(site, "revoke")
    assert (await stranger.redeem(revoked))[1]["reason"] == "bad_link"

    spare = (await lost.operate("links", "POST"))["url"].partition("#")[2]
    assert (await admin(site, "revoke", "nobody")).stderr.startswith("not_found")
    assert (await admin(site, "revoke", lost.device["id"])).stdout == "Unused links: 0\n"
    assert (await lost.ask("GET", "/api/operator/players"))[0] == 403
    assert (await lost.redeem(spare))[1]["reason"] == "bad_link"


async def test_there_is_a_limit_to_links_and_to_guesses_at_them(open_site, exits):
    site = await open_site(guesses_per_address=2)
    phone = await Browser.of_operator(site, exits)
    for _ in range(operators.MOST_DEVICES - 1):
        await phone.operate("links", "POST")
    assert (await admin(site, "operator")).stderr.startswith("too_many_operators")
    reasons = [(await phone.redeem(f"guess {n}"))[1]["reason"] for n in range(3)]
    assert reasons == ["bad_link", "bad_link", "too_many_guesses"]


async def test_another_sites_page_cannot_act_for_the_operator(site, exits):
    phone = await Browser.of_operator(site, exits)
    _, reply = await phone.ask("POST", "/api/operator/links", Origin="http://other.example")
    assert reply["reason"] == "wrong_origin"


@pytest.mark.slow
async def test_the_page_does_not_wait_for_the_boards_and_they_follow(site, exits, monkeypatch):
    exits.push_async_callback(site.node.tasks.stop)
    phone = await Browser.of_operator(site, exits)
    cheat, ada, bo = await site.people("Cheat", "Ada", "Bo")
    race = await site.race(seat(cheat, 52), seat(ada, 9), seat(bo, 1))
    before, may_rebuild, rebuild = (
        await site.everything(),
        asyncio.Event(),
        site.node.results.ledger.rebuild,
    )

    async def held_back():
        await may_rebuild.wait()
        return await rebuild()

    monkeypatch.setattr(site.node.results.ledger, "rebuild", held_back)
    assert (await phone.operate(f"players/{cheat.id}/ban", "PUT"))["banned"]
    struck = await phone.operate(f"races/{race.id}/struck/1", "PUT")
    assert [(one["name"], one["struck"]) for one in struck["seats"]] == [
        *(("Cheat", False), ("Ada", True), ("Bo", False))
    ]
    assert await reason_for(cheat.api.my_groups()) == "banned"
    may_rebuild.set()

    async def nobody_has_won():
        return await site.rows("wins") == []

    async def all_is_back():
        return await site.everything() == before

    await eventually(nobody_has_won)
    await phone.operate(f"players/{cheat.id}/ban", "DELETE")
    await phone.operate(f"races/{race.id}/struck/1", "DELETE")
    await eventually(all_is_back)


async def test_every_action_is_logged_alike_from_the_page_and_the_command(site, exits):
    exits.push_async_callback(site.node.tasks.stop)
    phone, (ada,) = await Browser.of_operator(site, exits), await site.people("Ada")
    race = await site.race(seat(ada, 52))
    player, result = f"players/{ada.id}", f"races/{race.id}/struck/0"
    ways = {
        "rename": (("rename", ada.id, "Eve"), (player, "PATCH", {"name": "Ida"})),
        "ban": (("ban", ada.id), (f"{player}/ban", "PUT")),
        "unban": (("unban", ada.id), (f"{player}/ban", "DELETE")),
        "strike": (("strike", race.id), (result, "PUT")),
        "restore": (("strike", race.id, "--restore"), (result, "DELETE")),
        "replace_invitation": (("invite", "--replace"), ("invitation", "POST")),
        "allow_in_links": (("invite", "--in-links"), ("invitation", "PATCH", {"in_links": True})),
        "make_link": (("operator",), ("links", "POST")),
        "revoke_links": (("revoke",), ("links", "DELETE")),
    }
    for action, (command, route) in ways.items():
        await admin(site, *command)
        await phone.operate(*route)
        last, first = (await phone.operate("actions?limit=2"))["actions"]
        assert (first["action"], first["by"], last["by"]) == (action, "", phone.device["id"])
        assert first | {"at": 0, "by": ""} == last | {"at": 0, "by": ""}

    assert f"admin   ban  {ada.id}  Ida\n" in (await admin(site, "log")).stdout
    await ada.api.delete_me()
    stored = str(await site.node.store.call("ZRANGE", ACTIONS, 0, -1))
    stored += (await admin(site, "log")).stdout
    assert not any(name in stored for name in ("Ida", "Eve"))


async def test_the_log_keeps_its_latest_entries(site, monkeypatch):
    monkeypatch.setattr(action_log, "MOST_ACTIONS", 3)
    for action in "abcde":
        await site.node.admin.actions.add("", action)
    assert [one.action for one in (await site.node.admin.actions.latest(9)).actions] == [
        "e",
        "d",
        "c",
    ]


async def test_players_are_listed_by_their_last_visit(site, exits):
    phone, store = await Browser.of_operator(site, exits), site.node.store
    ada, bo, old = await site.people("Ada", "Bo", "Old")
    await store.call("HSET", players_keys.player(ada.id), "seen", 1000)
    await store.call("HSET", players_keys.player(bo.id), "seen", 2000)
    await store.call("HDEL", players_keys.player(old.id), "seen")

    async def listed(query=""):
        found = await phone.operate(f"players{query}")
        return [(one["name"], one["last_visit"]) for one in found["players"]]

    assert await listed() == [("Bo", 2000), ("Ada", 1000), ("Old", None)]
    assert await listed("?name=oL") == [("Old", None)]
    await ada.api.my_groups()
    ((name, at),) = await listed("?limit=1")
    assert name == "Ada"
    assert at > store.now() - 60_000
    lines = (await admin(site, "players")).stdout.splitlines()
    assert lines[1].endswith("last visit 1970-01-01 00:00 UTC  Bo")
    assert lines[3] == "Players: 3"


async def test_the_operator_sees_live_rooms_and_no_secret_card(server, start_race, exits):
    def run(*command):
        return asyncio.to_thread(kabal, "admin", *command, data_dir=server.data_dir)

    made, phone = await run("operator"), await Browser.on(server, exits)
    assert made.stdout.startswith(f"{server.url}/operator#")
    assert "run kabal admin operator --data-dir" in server.log.read_text()
    await phone.redeem(made.stdout.strip().partition("#")[2])
    ada, bo = await start_race(server, 2)
    live = {"code": ada.room.code, "kind": "race", "racing": True, "names": [ada.name, bo.name]}
    rooms = (await phone.operate("rooms"))["rooms"]
    assert live | {"names": [one.label for one in ada.room.members]} in rooms
    assert f"{ada.room.code}  race      racing" in (await run("rooms")).stdout
    _, running = await phone.ask("GET", f"/api/operator/races/{ada.race_id}")
    assert running["reason"] in ("no_such_race", "race_running")
    status = await phone.operate("status")
    assert (status["nodes"], status["store"]["embedded"]) == (1, True)


async def test_todays_deal_is_as_secret_to_the_operator_as_to_anyone(site, exits):
    phone, (ada,) = await Browser.of_operator(site, exits), await site.people("Ada")
    race = await site.attempt(seat(ada, 52, moves=("d", "AS>F")))
    seen = [
        await phone.operate(f"races/{race.id}"),
        await phone.ask("GET", f"/api/races/{race.id}"),
    ]
    assert not any(
        secret in json.dumps(seen) for secret in (DEAL.seed, "AS>F", f'"{DEAL.deck[0]}"')
    )
    assert f"Version: {(await phone.operate('status'))['version']}" in (
        (await admin(site, "status")).stdout
    )
