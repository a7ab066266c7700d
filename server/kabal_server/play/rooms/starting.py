"""Starting a race: finding the deal and the runs of bots and ghosts, then one transition."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import BotLevel, Millis
from kabal_server.play.deals.bots import bot_run
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.pool import Pool
from kabal_server.play.deals.workers import Worker
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import match_play, racing
from kabal_server.play.rooms.room import Member, Plan, Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.play.rooms.stored import Change
from kabal_server.settings import Settings
from kabal_server.store import Locks
from kabal_server.store.shards import new_match_id, new_race_id

RunsAhead = dict[str, tuple[Run, Plan]]
Step = Callable[[Room, Millis], Room]

_UNNOTICED_SECONDS = 0.3
_FINDING_MS = 3000


class _LobbyChanged(Exception):
    """The deal or the runs that were found no longer suit the room."""


class Starter:
    def __init__(self, rooms: Rooms, pool: Pool, archive: Archive, settings: Settings) -> None:
        self._rooms = rooms
        self._pool = pool
        self._archive = archive
        self._countdown_ms = round(settings.countdown_seconds * 1000)
        self._first_move_ms = round(settings.first_move_seconds * 1000)
        self.pause_ms = round(settings.match_pause_seconds * 1000)
        # A second start on this node waits for the first, rather than waste a deal.
        self._locks = Locks()
        # Players wait for this one, so it stays through an evening's races.
        self.worker = Worker(niceness=5, idle_seconds=600)

    async def start_if_agreed(self, room: Room) -> None:
        # A start that is under way may wait long for a deal, and the room stays due meanwhile.
        if racing.rematch_agreed(room) and not self._locks.at(room.code).locked():
            id = new_match_id(room.code)
            await self.start(
                room.code,
                racing.rematch_agreed,
                first=lambda room, now: match_play.begin_as_shown(room, id, self.pause_ms, now),
            )

    async def start(
        self,
        code: str,
        is_wanted: Callable[[Room], bool],
        first: Step = match_play.forget_ended,
        match: MatchChoice | None = None,
    ) -> None:
        """Start a race if `is_wanted` holds at the moment of storing it. `first` goes with it.

        `match` is one that `first` begins in place of the lobby's choice, with other rules maybe.
        """
        async with self._locks.at(code):
            while is_wanted(room := await self._rooms.refresh(code)):
                with suppress(_LobbyChanged):
                    seen = match_play.with_next(room, match) if match else room
                    await self._start(seen, is_wanted, first)
                    return

    async def _start(self, seen: Room, is_wanted: Callable[[Room], bool], first: Step) -> None:
        deal, ahead = await self._prepare_in_view(seen)
        lineup = racing.Lineup(
            race=new_race_id(seen.code),
            deal=deal,
            countdown_ms=self._countdown_ms if seen.mode.is_against_the_clock else 0,
            first_move_ms=self._first_move_ms,
            plans={player: plan for player, (_, plan) in ahead.items()},
        )

        def start(room: Room, now: Millis) -> Room | Change:
            if not is_wanted(room):
                return room
            room = first(room, now)
            if _what_was_prepared_for(room) != _what_was_prepared_for(seen):
                raise _LobbyChanged
            started = racing.start(room, lineup, now)
            race = started.running_race(lineup.race)
            runs = {
                number: ahead[seat.player][0].delayed(seat.opens_at - race.starts_at)
                for number, seat in enumerate(race.seats)
                if seat.plan
            }
            return Change(started, runs_ahead=runs)

        await self._rooms.change(seen.code, start)

    async def _prepare_in_view(self, room: Room) -> tuple[Deal, RunsAhead]:
        """If it takes long enough to notice, the room says so for as long as it lasts."""
        preparing = asyncio.create_task(self._prepare(room))
        try:
            await asyncio.wait([preparing], timeout=_UNNOTICED_SECONDS)
            while not preparing.done():
                await self._rooms.change(room.code, _still_finding)
                await asyncio.wait([preparing], timeout=_FINDING_MS / 1000 / 2)
            return preparing.result()
        finally:
            preparing.cancel()

    async def _prepare(self, room: Room) -> tuple[Deal, RunsAhead]:
        if ghost := next((it for it in room.members.values() if it.recorded_in), None):
            return await self._ghost_run(ghost)
        deal = room.chosen_deal or await self._pool.deal(room.rules)
        return deal, await self._bot_runs(room, deal)

    async def _bot_runs(self, room: Room, deal: Deal) -> RunsAhead:
        async def run_of(bot: Member, level: BotLevel) -> tuple[str, tuple[Run, Plan]]:
            rules, time_ms = room.rules, 1000 * (room.rules.time_limit + bot.head_start)
            run = await self.worker.run(
                bot_run, deal.deck, level, random.Random(), time_ms, bot.win_ms, rules=rules
            )
            plan = Plan(finish=run.finish, last_ms=max(run.times_ms, default=0))
            return bot.player, (Run(run.moves, run.times_ms), plan)

        # Queued together, so that of many rooms the first does not wait for the last.
        runs = (run_of(bot, bot.level) for bot in room.members.values() if bot.level)
        return dict(await asyncio.gather(*runs))

    async def _ghost_run(self, ghost: Member) -> tuple[Deal, RunsAhead]:
        assert ghost.recorded_in
        race, number = ghost.recorded_in
        ended = await self._archive.race(race)
        seat = ended.racers[number]
        run = ended.runs[number].delayed(-seat.opens_ms)
        plan = Plan(finish=seat.finish, last_ms=max(run.times_ms, default=0))
        return ended.deal, {ghost.player: (run, plan)}


def _still_finding(room: Room, now: Millis) -> Room:
    return replace(room, finding_deal_until=now + _FINDING_MS)


def _what_was_prepared_for(room: Room) -> object:
    bots = [member for member in room.members.values() if member.level]
    return room.rules, room.chosen_deal, bots
