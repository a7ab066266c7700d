"""A clock that is wrong for a while does no lasting harm, and nobody has to do anything."""

import asyncio
from datetime import date, timedelta

import pytest

from kabal_server.profiles.erasing import Upkeep
from kabal_server.store.clock import Jump
from tests.support.dailies import stock_dailies, win
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import PATIENCE, eventually
from tests.support.sites import set_clock, zone_at_noon

MINUTE = 60_000
DAY = 24 * 60 * MINUTE


class Host:
    """A server whose clock the test sets."""

    def __init__(self, clock, server):
        self.clock, self.server = clock, server
        stock_dailies(server)
        self.today = date.fromisoformat(server.json("/api/daily")["today"])

    async def go(self, ahead_ms):
        """Returns once the server shows that day, and has undone what there was to undo."""
        self.clock.set_back(-ahead_ms / 1000)
        day = str(self.today + timedelta(milliseconds=ahead_ms + DAY // 2))

        def has_followed():
            with self.server.redis() as store:
                beat = store.hgetall("kabal:{s0}:beat")
            steps = [field.split()[1:] for field in beat if field.startswith(b"step")]
            is_read = abs(int(beat[b"at"]) - self.clock.now()) < 3000
            return is_read and all(int(start) < int(end) for start, end in steps)

        await eventually(has_followed)
        await eventually(lambda: self.server.json("/api/daily/calendar")["today"] == day)


@pytest.fixture
def host(clock, start_server):
    return Host(clock, start_server(timezone=zone_at_noon()))


async def first_try(player):
    await player.play_daily()
    race = player.room.race
    assert race.unranked is None
    return race


@pytest.mark.parametrize("ahead_ms", [MINUTE, 4 * DAY, 365 * DAY], ids=["minute", "days", "year"])
async def test_all_goes_on_after_the_clock_has_been_ahead(host, arrive, start_race, ahead_ms):
    server, today = host.server, host.today
    ada, bo, late, guest, pauser = [await arrive(server) for _ in range(5)]
    group = (await ada.api.create_group("Family")).id
    await bo.api.join_group(group)
    season = await ada.api.start_season(group, "Now", today, today + timedelta(400))
    soon = ada.now() + DAY
    await ada.api.schedule_match(group, soon, weekly=True, zone="UTC")
    await ada.api.schedule_match(group, soon + MINUTE)
    own = await first_try(ada)
    await win(server, ada)
    await pauser.practise(deck=OPEN_DECK)
    await play_all(pauser, OPEN_LINE[:5])
    await pauser.pause()
    winner, loser = await start_race(server, 2, deck=OPEN_DECK)
    await play_all(winner, OPEN_LINE[:5])
    lobby = await guest.create_room()

    await host.go(ahead_ms)
    await play_all(winner, OPEN_LINE[5:10])
    shown = (await ada.api.daily(today)).seed
    early = await first_try(bo)
    await win(server, bo)
    await late.api.join_group(group)
    await ada.api.season(group, season.id)
    if ahead_ms > DAY:
        assert shown

        async def has_passed_them():
            return all(it.starts_at > soon + DAY for it in (await ada.api.schedule(group)).matches)

        await eventually(has_passed_them)
    await host.go(0)

    await play_all(winner, OPEN_LINE[10:])
    await loser.give_up()
    assert (await winner.wait_for_results())[0].time_ms < PATIENCE * 1000
    await play_all(pauser, OPEN_LINE[5:])
    assert (await pauser.wait_for_results())[0].time_ms < PATIENCE * 1000
    assert server.json(f"/api/rooms/{lobby}")["room"]
    assert (await guest.api.player(guest.id)).name == guest.name
    assert [it.starts_at for it in (await ada.api.schedule(group)).matches] == [soon, soon + MINUTE]

    replay = await bo.api.race(early.id)
    assert abs(replay.started_at - host.clock.now()) < 2 * PATIENCE * 1000
    assert replay.unranked == ("practice" if ahead_ms > DAY else None)
    assert ((await first_try(late)).commitment != own.commitment) == (ahead_ms > DAY)
    await win(server, late)

    async def has_all():
        week = {entry.player for entry in (await ada.api.board("fastest", period="week")).entries}
        points = {
            it.player for it in (await ada.api.season(group, season.id)).standings if it.points
        }
        return week == points == {ada.id, late.id} | ({bo.id} if ahead_ms < DAY else set())

    await eventually(has_all)

    dealt = {own.commitment, early.commitment}
    for days in (1, 2, 3, 4) if ahead_ms == 4 * DAY else (1,):
        await host.go(days * DAY)
        race = await first_try(ada)
        assert race.day == str(today + timedelta(days))
        assert race.commitment not in dealt
        await win(server, ada)
        assert (await ada.api.daily()).streak.current == days + 1
    await first_try(bo)


async def test_a_clock_that_is_put_right_while_the_server_is_stopped_is_followed_too(host, arrive):
    ada = await arrive(host.server)
    await ada.practise(deck=OPEN_DECK)
    await ada.pause()
    await host.go(365 * DAY)
    await ada.api.daily()
    await asyncio.to_thread(host.server.stop)
    host.clock.set_back(0)
    await asyncio.to_thread(host.server.start)
    await host.go(0)
    await play_all(ada, OPEN_LINE)
    assert (await first_try(ada)).day == str(host.today)


async def test_after_a_real_weeks_sleep_it_is_next_week_and_a_try_that_spans_it_keeps_its_secret(
    host, arrive
):
    ada, bo = await arrive(host.server), await arrive(host.server)
    await first_try(ada)
    await host.go(7 * DAY)
    assert (await bo.api.daily(host.today)).seed is None
    assert (await first_try(bo)).day == str(host.today + timedelta(7))
    await win(host.server, ada)
    (entry,) = (await bo.api.board("daily", day=host.today)).entries
    assert entry.time_ms < PATIENCE * 1000
    assert (await bo.api.daily(host.today)).seed


async def test_a_request_for_the_daily_that_is_sent_again_after_midnight_keeps_its_day(host, dial):
    async def ask(id):
        await wire.send(type="play_daily", id=id)
        return (await wire.next("done"))["code"]

    wire = await dial(host.server, name="Ada", tab="one", features=["unique_ids"])
    code = await ask(1)
    await host.go(DAY)
    assert await ask(1) == code
    assert await ask(2) != code
    with host.server.redis() as store:
        assert len(store.keys("*:room:*")) == 2


async def step_to(node, moment):
    set_clock(node, moment)
    await node.clock.beat(node.store.beat_of(0))


async def run_for(node, ms):
    """As if a node had beaten all that while."""
    moment = node.store.now() + ms
    set_clock(node, moment)
    await node.store.call("HSET", node.store.beat_of(0), "at", moment)
    await node.clock.follow_steps()


async def test_a_jump_deletes_a_guest_only_once_the_server_has_run_for_a_day(site):
    node, (guest,) = site.node, await site.people("Guest")
    await step_to(node, node.store.now())
    await step_to(node, node.store.now() + 31 * DAY)
    for ms, is_kept in ((DAY - MINUTE, True), (2 * DAY, False)):
        await run_for(node, ms)
        await Upkeep(node).run()
        assert bool((await node.players.names([guest.id]))[guest.id]) == is_kept


@pytest.mark.parametrize(
    ("ran_ms", "back_to_ms", "is_undone"),
    [(MINUTE, MINUTE, True), (MINUTE, -MINUTE, False), (DAY + MINUTE, MINUTE, False)],
    ids=["in time", "back past its start", "too late"],
)
async def test_only_a_jump_on_trial_is_undone_and_only_back_to_its_start(
    site, ran_ms, back_to_ms, is_undone
):
    node, undone = site.node, []

    async def note(jump: Jump):
        undone.append(jump)

    node.clock.on_false_jump.append(note)
    await step_to(node, start := node.store.now())
    await step_to(node, start + 4 * DAY)
    await run_for(node, ran_ms)
    await site.node.quotas.names.spend("someone")
    await step_to(node, start + back_to_ms)
    for _ in range(2):
        await run_for(node, 3000)
    assert len(undone) == is_undone
    assert 0 < await node.store.call("TTL", "kabal:quota:names:someone") <= 3600
