"""News reaches a closed page once, and only where its player has asked for it."""

import asyncio
import logging

import pytest
from aiohttp import web

from kabal_protocol.api.schedule import Scheduling
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import take_backup
from kabal_server.hosting.restoring import restore_backup
from kabal_server.news.push import service
from kabal_server.settings import Settings, SetupError, read_settings
from tests.support.challenges import challenge_by, made_up_challenge, made_up_try, take
from tests.support.clubs import MINUTE, SECOND, move_clock
from tests.support.operating import Browser
from tests.support.push_service import PushService
from tests.support.races import seat
from tests.support.servers import eventually

PATH = "/api/me/push"


@pytest.fixture
async def pushes(exits):
    return await PushService.start(exits)


class Friends:
    """Ada has made a challenge and played it, and her phone has subscribed."""

    async def meet(self, site, pushes, exits):
        self.site, self.node, self.pushes = site, site.node, pushes
        self.browser = await Browser.on(site, exits)
        self.ada, self.bo = await site.people("Ada", "Bo")
        await self.work()
        self.id = await made_up_challenge(self.node, self.ada.id)
        await made_up_try(self.node, self.id, seat(self.ada, 5))
        self.phone, self.cards = await self.subscribe(self.ada.token), 5
        return self

    async def ask(self, token, method="GET", body=None, path=PATH, **headers):
        return await self.browser.ask(method, path, body, **{"Kabal-Token": token} | headers)

    async def subscribe(self, token, **headers):
        device = self.pushes.device()
        status, state = await self.ask(token, "POST", device.subscription, **headers)
        assert (status, state["on"]) == (200, True)
        return device

    async def new_token(self):
        credentials = self.node.credentials
        return (await credentials.redeem(await credentials.make_code(self.ada.id)))[1]

    async def beat(self, name="Cy"):
        (winner,), self.cards = await self.site.people(name), self.cards + 1
        await made_up_try(self.node, self.id, seat(winner, self.cards))

    async def work(self, *nodes, after=0):
        """What the loops of these nodes do, all at once."""

        async def one(news):
            await news.push_follower.follow_challenges()
            await news.push_follower.follow_clock()
            await news.push_sender.send_due()
            await eventually(lambda: not news.push_sender.under_way)

        if after:
            move_clock(self.node, after)
        await asyncio.gather(*(one(node.news) for node in nodes or [self.node]))


@pytest.fixture
async def friends(open_site, pushes, exits):
    return await Friends().meet(await open_site(push_origins=pushes.origin), pushes, exits)


async def test_a_program_that_is_beaten_is_told_while_another_push_hangs(
    start_server, arrive, pushes
):
    server = start_server(push_origins=f"https://push.example.org, {pushes.origin}/")
    ada, bo, cy = [await arrive(server, name) for name in ("Ada", "Bo", "Cy")]
    stuck, phone = pushes.device(), pushes.device()
    stuck.next = ["hang"] * 9
    for player, device in ((ada, stuck), (bo, phone)):
        state = server.json(PATH, method="POST", body=device.subscription, token=player.token)
    id, line = await challenge_by(server, ada)
    await take(ada, id, line, cards=1)
    await take(bo, id, line, cards=2)
    await eventually(lambda: stuck.requests)

    await take(cy, id, line, cards=5)
    (push,) = await eventually(lambda: phone.pushes)
    assert (push["title"], push["body"]) == ("Cy beat you", "By 3 cards. Challenge back!")
    assert (push["link"], push["signer"]) == (f"/c/{id}", state["key"])


async def test_news_is_pushed_once_in_each_devices_language_and_replaces_the_last(
    friends, open_site
):
    other = (await open_site(push_origins=friends.pushes.origin)).node
    norwegian = {"Accept-Language": "sv, nn-NO;q=0.9, en;q=0.8"}
    tablet = await friends.subscribe(await friends.new_token(), **norwegian)
    for name in ("Cy", "Di"):
        await friends.beat(name)
        await friends.work(friends.node, other)
        await friends.work(friends.node, other)
    await friends.node.results.ledger.rebuild()
    await friends.work(after=MINUTE)

    assert friends.phone.titles == ["Cy beat you", "Di beat you"]
    assert tablet.titles == ["Cy slo deg", "Di slo deg"]
    assert len({push[name] for push in tablet.pushes for name in ("topic", "tag")}) == 1


async def test_a_planned_match_is_pushed_once_just_before_it(friends):
    node = friends.node
    group = await node.groups.membership.create(friends.bo.id, "Home")
    await node.groups.membership.join(group.id, friends.ada.id)
    wanted = Scheduling(starts_at=node.store.now() + 20 * MINUTE)
    await node.groups.schedules.add(group, friends.bo.id, wanted)
    for _ in range(3):
        await friends.work(after=4 * MINUTE)
    assert friends.phone.titles == ["Home: The match starts soon"]


async def test_a_new_subscription_gets_no_history(friends):
    await friends.beat()
    tablet = await friends.subscribe(await friends.new_token())
    await friends.work()
    assert (friends.phone.requests, tablet.requests) == (1, 0)


async def test_nobody_is_told_what_they_did_themselves(friends):
    node, ada, bo = friends.node, friends.ada, friends.bo
    bos_phone = await friends.subscribe(bo.token)
    group = await node.groups.membership.create(ada.id, "Home")
    await node.groups.membership.join(group.id, bo.id)
    id = await made_up_challenge(node, ada.id, group=group.id)
    await friends.work()
    for person, cards in ((ada, 9), (bo, 3)):  # His try closes it.
        await made_up_try(node, id, seat(person, cards))
        await friends.work()
    await made_up_try(node, friends.id, seat(bo, 2))
    await node.contests.challenges.close(friends.id, ada.id)
    await friends.work()

    assert friends.phone.titles == ["Home: You won the challenge!"]
    assert bos_phone.titles == ["Home: Ada challenges you", "Ada won the challenge"]


async def test_a_page_that_is_looked_at_gets_no_push_and_one_just_closed_does(friends):
    async def look():
        await friends.ask(friends.ada.token, path="/api/me", **{"Kabal-Looking": "1"})

    await look()
    await friends.beat("Cy")
    await friends.work(after=SECOND)
    await friends.work(after=19 * SECOND)
    await look()
    await friends.work(after=4 * SECOND)
    await friends.beat("Di")
    await friends.work()
    assert friends.phone.requests == 0

    await friends.ask(friends.ada.token, path="/api/me")
    await friends.work(after=20 * SECOND)
    assert friends.phone.titles == ["Di beat you"]


async def test_a_full_store_keeps_no_player_with_a_subscription_out(friends):
    await friends.node.store.client.config_set("maxmemory", 1)
    try:
        status, _ = await friends.ask(friends.ada.token, path="/api/me", **{"Kabal-Looking": "1"})
    finally:
        await friends.node.store.client.config_set("maxmemory", 0)
    assert status == 200


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_is_gone_is_dropped(friends, status):
    friends.phone.next = [status]
    for _ in range(2):
        await friends.beat()
        await friends.work(after=SECOND)
    assert friends.phone.requests == 1
    assert not (await friends.ask(friends.ada.token))[1]["on"]


async def test_a_429_a_500_and_a_hang_are_tried_again_and_log_no_secret(
    friends, monkeypatch, caplog
):
    caplog.set_level(logging.DEBUG, "kabal_server")
    phone = friends.phone
    phone.next = [web.Response(status=429, headers={"Retry-After": "60"}), 500, "hang"]
    await friends.beat()
    await friends.work()
    await friends.work(after=45 * SECOND)
    assert phone.requests == 1
    await friends.work(after=20 * SECOND)
    with monkeypatch.context() as impatient:
        impatient.setattr(service, "ANSWER_SECONDS", 0.5)
        await friends.work(after=2 * MINUTE)
    await friends.work(after=5 * MINUTE)

    assert (phone.requests, phone.titles) == (4, ["Cy beat you"])
    logged = str([vars(record) for record in caplog.records if record.name.startswith("kabal")])
    assert "A push did not reach its service" in logged
    assert not any(it in logged for it in (phone.id, *phone.subscription["keys"].values()))


async def test_a_push_that_keeps_failing_is_given_up(friends):
    friends.phone.next = [500] * 99
    await friends.beat()
    for _ in range(20):
        await friends.work(after=MINUTE)
    tries = friends.phone.requests
    await friends.work(after=60 * MINUTE)
    assert 1 < tries == friends.phone.requests <= 10


async def test_nothing_is_sent_outside_the_allowed_origins(friends, open_site, exits):
    elsewhere = (await PushService.start(exits)).device()
    address, token = elsewhere.subscription["endpoint"], friends.ada.token
    status, error = await friends.ask(token, "POST", elsewhere.subscription)
    assert (status, error["reason"]) == (400, "bad_push_address")

    friends.phone.next = [web.Response(status=307, headers={"Location": address})]
    await friends.beat()
    await friends.work()
    await friends.beat()
    await friends.work((await open_site()).node)  # The host has taken the origin off the list.
    assert (friends.phone.requests, elsewhere.requests) == (1, 0)


def test_only_the_browsers_own_services_are_allowed_by_default():
    allowed = [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2Bb",
    ]
    refused = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://web.push.apple.com/a\r\nHost: b",
        "https://[/a",
        "",
    ]
    assert [str(service.allowed_url(it, [])) for it in allowed] == allowed
    assert [it for it in refused if service.allowed_url(it, [])] == []


def test_an_origin_that_is_mistyped_says_how_to_write_it(monkeypatch):
    monkeypatch.setenv("KABAL_PUSH_ORIGINS", "push.example.org")
    with pytest.raises(SetupError, match=r"KABAL_PUSH_ORIGINS .* like https://"):
        read_settings()


async def test_keys_that_no_browser_made_are_refused_and_the_last_subscription_stays(friends):
    good = friends.phone.subscription
    for bad in ({"auth": "c2hvcnQ"}, {"p256dh": "B" + "A" * 86}, {"p256dh": ""}, {"auth": "å"}):
        offered = good | {"keys": good["keys"] | bad}
        status, error = await friends.ask(friends.ada.token, "POST", offered)
        assert (status, error["detail"][:5]) == (400, "keys:")
    await friends.beat()
    await friends.work()
    assert friends.phone.titles == ["Cy beat you"]


@pytest.mark.parametrize("end", ["turning it off", "a sign-out", "a ban", "a deletion"])
async def test_it_ends_with(friends, end):
    node, ada, laptop = friends.node, friends.ada, await friends.new_token()
    await friends.beat()
    await node.news.push_follower.follow_challenges()  # A push waits.
    if end == "turning it off":
        await friends.ask(ada.token, "DELETE")
    elif end == "a sign-out":
        await friends.ask(laptop, "DELETE", path="/api/me/devices")
    elif end == "a deletion":
        await friends.ask(laptop, "DELETE", path="/api/me")
    else:
        for banned in (True, False):
            await node.admin.moderation.ban("", ada.id, banned=banned)
    assert friends.phone.id not in str(await node.store.call("HGETALL", f"kabal:player:{ada.id}"))
    await friends.beat()
    await friends.work()
    assert friends.phone.requests == 0


async def test_it_follows_a_merge(friends):
    await friends.beat("Cy")
    await friends.work()
    await friends.node.admin.moderation.merge("", friends.bo.id, friends.ada.id)
    await friends.work()
    await friends.beat("Di")
    await friends.work()
    assert friends.phone.titles == ["Cy beat you", "Di beat you"]


@pytest.mark.parametrize("store", ["the same", "a new one"])
async def test_a_restore_keeps_the_key_and_pushes_no_history(friends, tmp_path, store):
    node, token = friends.node, await friends.new_token()
    tablet = await friends.subscribe(token)
    await friends.beat("Cy")
    await friends.work()
    await take_backup(node.store, tmp_path / "backup")
    await friends.ask(token, "DELETE")
    if store == "a new one":
        await node.store.client.flushall()
    with open_backup(tmp_path / "backup") as backup:
        settings = Settings(redis_url=node.settings.redis_url, data_dir=tmp_path)
        await restore_backup(settings, backup, replace=True)
    await friends.work()
    await friends.beat("Di")
    await friends.work()

    assert friends.phone.titles == ["Cy beat you", "Di beat you"]
    assert len({push["signer"] for push in friends.phone.pushes}) == 1
    if store == "the same":
        assert tablet.titles == ["Cy beat you"], "it was turned off after the backup"
