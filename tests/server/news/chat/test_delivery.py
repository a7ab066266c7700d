"""No fault of a chat or a node loses a post, and only a lost answer repeats one."""

import asyncio
import logging
from email.utils import formatdate

import pytest
from aiohttp import web
from prometheus_client import generate_latest
from redis.exceptions import ConnectionError as RedisAway

from kabal_protocol.api.chats import ChatChoice
from kabal_server.news.chat import webhook
from kabal_server.news.chat.outbox import CLAIM_MS, KEPT_MS
from kabal_server.news.words import Words
from tests.support.chat_services import SECRET
from tests.support.clubs import MINUTE, SECOND, Club, move_clock, work
from tests.support.decks import OPEN_DECK
from tests.support.matches import put_up
from tests.support.servers import eventually, free_port

SERVICES = ["slack", "teams", "discord", "json"]


def asks_to_wait(service, seconds, now):
    if service == "discord":
        return web.json_response({"retry_after": seconds - 0.5, "global": False}, status=429)
    wait = formatdate(now / 1000 + seconds, usegmt=True) if service == "json" else str(seconds)
    return web.Response(status=429, headers={"Retry-After": wait})


@pytest.mark.parametrize("service", SERVICES)
async def test_a_429_and_a_500_lose_no_post_and_repeat_none(club, stand_in, service, caplog):
    caplog.set_level(logging.DEBUG, "kabal_server")
    chat = await stand_in(service)
    await club.connect(chat)
    chat.next = [asks_to_wait(service, 600, club.node.store.now()), 500]
    matches = [await club.play_match(), await club.play_match()]

    assert await club.after() == []
    state = await club.state()
    assert (state.waiting, state.last.outcome, state.last.status) == (2, "busy", 429)
    await club.after(8 * MINUTE)
    assert chat.requests == 1, "the second post waits too"
    assert await club.after(3 * MINUTE) == []
    assert (chat.requests, (await club.state()).last.outcome) == (2, "failed")
    for _ in range(3):
        await club.after(10 * SECOND)

    assert [message.links[0].rpartition("/")[2] for message in chat.messages] == matches
    assert (chat.requests, (await club.state()).waiting) == (4, 0)
    logged = [vars(record) for record in caplog.records if record.name.startswith("kabal")]
    assert "A post did not reach its chat" in str(logged)
    assert SECRET not in f"{logged}{generate_latest()}"


async def test_teams_can_say_429_in_the_text_of_a_200(club, stand_in):
    await club.connect(chat := await stand_in("teams"))
    chat.next = [web.Response(text="Microsoft Teams endpoint returned HTTP error 429 with …")]
    await club.play_match()
    assert await club.after() == []
    assert len(await club.after(MINUTE)) == 1


async def test_a_post_whose_answer_is_lost_comes_again_with_the_same_id(club, monkeypatch):
    club.chat.next = ["hang"]
    await club.play_match()
    with monkeypatch.context() as patch:
        patch.setattr(webhook, "ANSWER_SECONDS", 1)
        await club.after()
    assert (await club.state()).last.outcome == "no_answer"
    await club.after(MINUTE)
    first, again = await club.after(MINUTE)
    assert first.body == again.body and first.id == again.id == again.body["id"]


async def test_a_chat_that_hangs_holds_up_no_other(club, stand_in):
    other = await Club.found(club.site, "Home", "Di", "Ed")
    await other.connect(await stand_in())
    club.chat.next = ["hang"]
    await club.play_match()
    await other.play_match()
    await club.node.news.topics.follow_log()
    await club.node.news.sender.send_due()
    await eventually(lambda: other.chat.messages and club.chat.messages)
    await eventually(lambda: club.node.news.sender.under_way == 1)
    club.chat.hung_up.set()
    await club.after()


async def test_three_nodes_post_each_thing_once(club, open_site):
    nodes = [club.node, (await open_site()).node, (await open_site()).node]
    for _ in range(3):
        await club.play_match()
    for _ in range(4):
        await asyncio.gather(*map(work, nodes))
        for node in nodes:
            move_clock(node, 2 * SECOND)
    assert len({message.id for message in club.chat.messages}) == club.chat.requests == 3


async def test_an_answer_is_kept_until_the_store_is_back(club, monkeypatch):
    store, faults = club.node.store, [RedisAway(), RedisAway()]
    call = store.call

    async def away_after_the_post(*command):
        if club.chat.messages and faults:
            raise faults.pop()
        return await call(*command)

    monkeypatch.setattr(store, "call", away_after_the_post)
    await club.play_match()
    await club.after()
    assert not faults and len(await club.after(2 * CLAIM_MS)) == 1


async def test_a_redirect_is_not_followed_and_its_post_waits_for_a_new_address(club, stand_in):
    elsewhere = await stand_in()
    club.chat.next = [web.Response(status=307, headers={"Location": elsewhere.address})]
    await club.play_match()
    await club.after()
    assert (elsewhere.requests, (await club.state()).last.outcome) == (0, "wrong_address")
    await club.connect(elsewhere)
    assert len(await club.after(MINUTE)) == 1


async def test_a_webhook_that_discord_has_dropped_rests_until_connected_again(club, stand_in):
    await club.connect(chat := await stand_in("discord"))
    chat.next = [404]
    await club.play_match()
    for _ in range(4):
        await club.after(20 * MINUTE)
    assert (chat.requests, (await club.state()).waiting) == (1, 1)
    await club.connect(chat)
    assert len(await club.after(MINUTE)) == 1


async def test_a_teams_workflow_that_is_not_open_to_anyone_is_told_apart(club, stand_in):
    await club.connect(chat := await stand_in("teams"))
    chat.next = [401]
    assert (await club.node.admin.chats.send_test("", club.id)).chat.last.outcome == "not_allowed"


async def test_a_name_that_runs_from_the_right_keeps_its_place_in_a_post(club):
    await club.people[0].api.rename("שרה")
    await club.play_match()
    (message,) = await club.after()
    assert ". \u2068שרה\u2069: " in message.text and message.text.count("\u2068") == 1
    assert Words("en")("room_title", name="שרה") == "Race \u2068שרה\u2069 at solitaire"


async def test_a_post_that_the_chat_refuses_does_not_stop_the_next(club):
    club.chat.next = [400]
    await club.play_match()
    second = await club.play_match()
    await club.after()
    assert (await club.state()).last.outcome == "refused"
    (message,) = await club.after(MINUTE)
    assert message.links[0].endswith(second)


async def test_a_chat_that_is_down_is_tried_ever_less_often_for_three_days(club):
    club.chat.next = [503] * 100
    await club.play_match()
    for _ in range(30):
        await club.after(MINUTE)
    assert 8 <= club.chat.requests <= 12
    await club.after(KEPT_MS)
    await club.after(MINUTE)
    assert (await club.state()).waiting == 0


async def test_an_address_where_nothing_listens_is_told_apart(club):
    address = f"http://127.0.0.1:{free_port()}/{SECRET}"
    await club.node.admin.chats.connect("", club.id, ChatChoice(service="slack", address=address))
    assert (await club.node.admin.chats.send_test("", club.id)).chat.last.outcome == "unreachable"


async def test_a_hang_delays_no_race_and_a_killed_node_loses_no_post(
    site, stand_in, start_server, arrive
):
    """A real node posts and is killed. The in-process one beside it takes over."""
    doomed = await asyncio.to_thread(start_server, redis_url=site.node.settings.redis_url)
    club = await Club.found(site, "The office", "Ada", "Bo")
    await club.connect(chat := await stand_in("slack"))
    chat.next = [500, "hang"]
    ada, bo = [await arrive(doomed, token=person.token) for person in club.people]
    code = await site.node.groups.membership.race_now(
        club.id, await site.node.players.sign_in(ada.token)
    )
    for player in (ada, bo):
        await player.join(code)

    async def play_match(cards):
        await ada.configure(deck=OPEN_DECK)
        await ada.start_match(races=1)
        await put_up(cards)
        return ada.match_id

    first = await play_match({ada: 3, bo: 1})
    await eventually(lambda: chat.messages, "the post that hangs")
    second = await play_match({ada: 1, bo: 3})

    async def is_counted():
        return len((await site.api.player(ada.id)).matches) == 2

    await eventually(is_counted, "the boards to count a match while the chat hangs")
    doomed.kill()
    for _ in range(3):
        await club.after(CLAIM_MS)

    posted = [message.links[0].removeprefix(f"{doomed.url}/matches/") for message in chat.messages]
    assert posted == [first, first, second], "only the post whose answer was lost comes twice"
    assert chat.messages[2].lines[1:3] == ["1. Bo: 2 points", "2. Ada: 1 point"]
    log = doomed.log.read_text()
    assert "A post did not reach its chat" in log and SECRET not in log
