import asyncio

import pytest

from kabal_server.players import keys
from kabal_server.profiles.erasing import Upkeep
from tests.support.operating import Browser, admin
from tests.support.playing import reason_for


async def test_a_code_works_once_for_ten_minutes_however_it_is_typed(site):
    (ada,) = await site.people("Ada")
    replaced, made = await ada.api.make_code(), await ada.api.make_code()
    assert await reason_for(site.api.redeem_link(replaced.code)) == "bad_link"
    stored = [key async for key in site.node.store.client.scan_iter(keys.short_code("*"))]
    assert len(stored) == 1, "a player cannot fill the store with codes"
    assert all([590 < await site.node.store.client.ttl(key) <= 600 for key in stored])
    assert not any(made.code[:4].encode() in key for key in stored)

    tries = [site.api.redeem_link(f" {made.code.lower().replace('-', ' ')}\n") for _ in range(8)]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    (back,) = [one for one in outcomes if not isinstance(one, Exception)]
    assert (back.player, back.name) == (ada.id, "Ada")
    assert (await site.api.redeem_link((await ada.api.make_code()).url)).player == ada.id

    expired = await ada.api.make_code()
    async for key in site.node.store.client.scan_iter(keys.short_code("*")):
        await site.node.store.client.expireat(key, 1)
    assert await reason_for(site.api.redeem_link(expired.code)) == "bad_link"

    of_a_lost_phone = await (await site.api_for(back.token)).make_code()
    await ada.api.sign_out_others()
    assert await reason_for(site.api.redeem_link(of_a_lost_phone.code)) == "bad_link"


async def test_a_personal_link_works_from_any_former_address(site, exits):
    (ada,) = await site.people("Ada")
    secret = (await ada.api.make_link()).partition("#")[2]
    browser = await Browser.on(site, exits)
    for pasted in (f"https://old.example/link#{secret}", f"Mine: <http://x:1/link%23{secret}>."):
        _, back = await browser.ask("POST", "/api/link", {"secret": pasted})
        assert back["player"] == ada.id
    for wrong in (ada.token, f"https://old.example/link#{secret[:-1]}"):
        assert (await browser.ask("POST", "/api/link", {"secret": wrong}))[1][
            "reason"
        ] == "bad_link"


@pytest.mark.slow
async def test_guessing_at_codes_is_limited_and_a_class_of_35_meets_no_limit(open_site):
    site = await open_site(rate_limits=True)
    pupils = await site.people(*(f"Pupil {n}" for n in range(35)))
    wrong = (f"2222{n:04}" for n in range(1000))
    for pupil in pupils:
        assert await site.api.is_name_known("pupil 1")
        for _ in range(3):
            assert await reason_for(site.api.redeem_link(next(wrong))) == "bad_link"
            asked = await site.api.ask_way_back("Pupil")
            assert (await site.api.way_back(asked.secret)).state == "waiting"
        assert (await site.api.redeem_link((await pupil.api.make_code()).code)).player == pupil.id

    reasons = [await reason_for(site.api.redeem_link(next(wrong))) for _ in range(100)]
    assert reasons[0] == "bad_link"
    assert reasons[-1] == "too_many_guesses"
    right = await pupils[0].api.make_code()
    assert await reason_for(site.api.redeem_link(right.code)) == "too_many_guesses"
    asks = [site.api.ask_way_back("Flood") for _ in range(20)]
    outcomes = await asyncio.gather(*asks, return_exceptions=True)
    assert [one.reason for one in outcomes if isinstance(one, Exception)] == ["too_fast"] * 5


async def test_a_request_gives_nothing_until_it_is_approved_even_on_a_private_server(
    open_site, exits
):
    site = await open_site(private=True)
    ada, _ = await site.node.players.create("Ada")
    stranger = await Browser.on(site, exits, **{"User-Agent": "iPhone"})
    assert (await stranger.ask("POST", "/api/names", {"name": "Ada"}))[0] == 403
    _, asked = await stranger.ask("POST", "/api/way-back", {"name": "ADA"})
    unknown = await site.api.ask_way_back("Nobody")
    assert asked.keys() == dict(unknown).keys()
    number, secret = asked["number"], {"secret": asked["secret"]}

    async def answer():
        return (await stranger.ask("POST", "/api/way-back/answer", secret))[1]

    assert await answer() == {"state": "waiting", "player": None}
    assert await reason_for(site.api.redeem_link(asked["secret"])) == "bad_link"
    assert (await stranger.ask("GET", "/api/me"))[0] == 403
    path = f"/api/operator/ways-back/{number}"
    assert (await stranger.ask("PUT", path, {"player": ada.id}))[0] == 403

    listed = (await admin(site, "requests")).stdout
    assert f"iPhone   ADA\n      {ada.id}" in listed
    assert "0 have that name" in (await admin(site, "approve", unknown.number)).stderr
    await admin(site, "decline", unknown.number)
    assert (await site.api.way_back(unknown.secret)).state == "declined"
    assert "no_such_request" in (await admin(site, "approve", unknown.number, ada.id)).stderr

    assert (await admin(site, "approve", number)).stdout.startswith(ada.id)
    assert (await site.api.way_back(f"{number}.{'x' * 32}")).state == "expired"
    approved = await answer()
    assert (approved["state"], approved["player"]["player"]) == ("approved", ada.id)
    assert await answer() == approved  # As when the first reply is lost.
    assert (await stranger.ask("GET", "/api/me/devices"))[1]["count"] == 2
    assert (await admin(site, "requests")).stdout == f"{number}  approved for Ada\nWaiting: 0\n"
    assert [line.split()[4] for line in (await admin(site, "log")).stdout.splitlines()] == [
        "decline",
        "approve",
    ]

    await site.node.credentials.sign_out_others(ada.id, "another")
    assert await answer() == {"state": "expired", "player": None}


async def test_a_yes_is_taken_back_with_all_that_the_asker_has_added(site):
    ada, _ = await site.people("Ada", "Bo")
    own_link = await ada.api.make_link()
    early, late = [await site.api.ask_way_back("Ada") for _ in range(2)]
    await admin(site, "approve", early.number)
    await admin(site, "decline", early.number)
    assert (await site.api.way_back(early.secret)).state == "declined"
    assert (await ada.api.devices()).count == 1
    await site.api.redeem_link(own_link)

    await admin(site, "approve", late.number)
    stranger = await site.api_for((await site.api.way_back(late.secret)).player.token)
    link = await stranger.make_link()
    second = await site.api_for((await site.api.redeem_link(link)).token)
    code = (await second.make_code()).code
    await admin(site, "decline", late.number)
    assert [await reason_for(api.devices()) for api in (stranger, second)] == ["bad_token"] * 2
    assert [await reason_for(site.api.redeem_link(it)) for it in (link, code)] == ["bad_link"] * 2
    assert (await site.api.way_back(late.secret)).state == "declined"
    assert (await ada.api.devices()).count == 2
    assert "no_such_request" in (await admin(site, "approve", late.number, ada.id)).stderr


async def test_a_yes_follows_a_merge_and_signing_out_the_others_cancels_it(site):
    ada, bo = await site.people("Ada", "Bo")
    fetched, cancelled = [await site.api.ask_way_back("Ada") for _ in range(2)]
    for asked in (fetched, cancelled):
        await admin(site, "approve", asked.number)
    assert (await ada.api.devices()).count == 3, "so that the page offers to sign them out"
    await site.node.admin.moderation.merge("", bo.id, ada.id)
    assert (await site.api.way_back(fetched.secret)).player.player == bo.id
    await bo.api.sign_out_others()
    await admin(site, "approve", cancelled.number, ada.id)
    assert (await site.api.way_back(cancelled.secret)).player is None
    await bo.api.delete_me()
    assert (await admin(site, "decline", fetched.number)).exit_code == 0


async def test_a_name_is_known_while_a_person_has_it(site):
    node = site.node
    ada, bo, cy, old = await site.people("Åse", "Bo", "Cy", "Old")
    await site.api.sign_up("Program", bot=True)
    assert await site.api.is_name_known(" a\u030aSE ")
    await ada.api.rename("Ada")
    await bo.api.delete_me()
    await node.admin.moderation.ban("", cy.id, banned=True)
    names = "Åse", "Ada", "Ad", "Bo", "Cy", "Program", "", "x" * 25
    assert [name for name in names if await site.api.is_name_known(name)] == ["Ada"]

    await node.store.call("HSET", keys.player(old.id), "name", "As 1.0.0 stored it")
    await node.store.call("DEL", keys.player(ada.id))  # As when a guest expires.
    await Upkeep(node).run()
    assert await site.api.is_name_known("as 1.0.0 stored it")
    assert ada.id not in str(await node.store.call("ZRANGE", keys.NAMES, 0, -1))
