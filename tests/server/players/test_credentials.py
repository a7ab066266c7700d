import aiohttp

from kabal_server.players import keys
from kabal_server.players.credentials import MOST_DEVICES
from tests.support.playing import reason_for


async def test_a_new_player_is_remembered_by_cookie_within_the_quota(open_site):
    site = await open_site(players_per_address=1)
    async with aiohttp.ClientSession(site.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as page:
        signed_in = await (await page.post("/api/players", json={"name": "Ada"})).json()
        assert await (await page.get("/api/me")).json() == {"player": signed_in}
        assert await reason_for(site.api.sign_up("Bo")) == "too_many_players"
        await page.delete("/api/me")
        assert len(page.cookie_jar) == 0


async def test_the_link_gives_each_device_its_own_token_and_is_stored_hashed(site):
    (ada,) = await site.people("Ada")
    link = await ada.api.make_link()
    assert link.startswith(f"{site.url}/link#")
    phone, tablet = await site.api.redeem_link(link), await site.api.redeem_link(link)
    assert (phone.player, phone.name) == (ada.id, "Ada")
    secrets = {ada.token, phone.token, tablet.token, link.partition("#")[2]}
    assert len(secrets) == 4
    assert dict(await ada.api.devices()) == {"count": 3, "has_link": True}
    stored = str(await site.node.store.call("HGETALL", keys.player(ada.id)))
    assert not any(secret.partition(".")[2] in stored for secret in secrets)
    assert not await site.node.store.call("HEXISTS", keys.player(ada.id), "guest")


async def test_a_replaced_or_revoked_link_is_dead_and_its_devices_stay(site):
    (ada,) = await site.people("Ada")
    first, second = await ada.api.make_link(), await ada.api.make_link()
    assert await reason_for(site.api.redeem_link(first)) == "bad_link"
    phone = await site.api_for((await site.api.redeem_link(second)).token)
    await ada.api.revoke_link()
    assert await reason_for(site.api.redeem_link(second)) == "bad_link"
    assert dict(await phone.devices()) == {"count": 2, "has_link": False}


async def test_a_token_is_no_link_and_a_link_is_no_token(open_site):
    site = await open_site(guesses_per_address=2)
    (ada,) = await site.people("Ada")
    link = await ada.api.make_link()
    assert await reason_for((await site.api_for(link.partition("#")[2])).devices()) == "bad_token"
    for wrong in (ada.token, ""):
        assert await reason_for(site.api.redeem_link(wrong)) == "bad_link"
    assert await reason_for(site.api.redeem_link(link)) == "too_many_guesses"


async def test_signing_others_out_leaves_this_device_alone(site):
    (ada,) = await site.people("Ada")
    phone = await site.api_for((await site.api.redeem_link(await ada.api.make_link())).token)
    await phone.sign_out_others()
    assert await reason_for(ada.api.devices()) == "bad_token"
    assert (await phone.devices()).count == 1


async def test_past_the_most_devices_the_oldest_is_signed_out(site):
    (ada,) = await site.people("Ada")
    link = await ada.api.make_link()
    for _ in range(MOST_DEVICES):
        newest = await site.api.redeem_link(link)
    assert (await (await site.api_for(newest.token)).devices()).count == MOST_DEVICES
    assert await reason_for(ada.api.devices()) == "bad_token"
