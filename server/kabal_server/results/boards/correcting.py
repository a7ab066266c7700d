"""Bringing a ban or a strike, or its undoing, to the live boards without waiting for a rebuild.

It reads only the races that are concerned. Ratings depend on every later race of everyone, so they
are left to the rebuild, as are the nameless lines of those who have deleted their data.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import starmap

from kabal_server.players.players import Players
from kabal_server.results import keys
from kabal_server.results.boards import boards
from kabal_server.results.boards.batch import Batch, Check, checks_on, write_if
from kabal_server.results.boards.boards import RATING, Board
from kabal_server.results.boards.counting import count_again
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import RaceEntry, Racer, players_in
from kabal_server.results.log.merged import read_entries
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.store.contention import retry_on_conflict
from kabal_server.store.store import Store

_AT_A_TIME = 250

_Result = tuple[RaceEntry, Racer]


class Correction:
    """For one action, once it is stored. It is safe to repeat, and beside others and counting."""

    def __init__(self, store: Store, players: Players, edition: Edition) -> None:
        self._store = store
        self._players = players
        self._keys = edition
        self._read: dict[str, RaceEntry] = {}

    async def of_player(self, player: str) -> None:
        await retry_on_conflict(partial(self._try_own_results, player))
        # Wins and the groups' weeks matter more than counts of races and rivals.
        races = sorted(self._read.values(), key=lambda race: not _moves_a_board(race, player))
        for start in range(0, len(races), _AT_A_TIME):
            await retry_on_conflict(partial(self._try_places, races[start : start + _AT_A_TIME]))

    async def of_race(self, id: str, seat: int | None) -> None:
        """One seat, or all with None. A race that is not counted yet needs nothing."""
        for race in await read_entries([id], self._store):
            await retry_on_conflict(partial(self._try_places, [race]))
            for racer in race.players:
                if seat in (None, racer.seat) and (racer.won or race.is_first_attempt):
                    await retry_on_conflict(partial(self._try_own_results, racer.player))

    async def _try_places(self, races: Sequence[RaceEntry]) -> bool:
        checks = await self._checks("SCARD", self._keys.gone())
        banned = await self._players.banned_among(players_in(races))
        return await self._write(checks, await count_again(races, banned, self._store, self._keys))

    async def _try_own_results(self, player: str) -> bool:
        """The player's best times and dailies, worked out again from all their races."""
        checks = await self._checks("LLEN", self._keys.races(player))
        batch, is_banned = Batch(), bool(await self._players.banned_among([player]))
        results = [*_own_results(await self._races_of(player), player)]
        batch.want_members(keys.STRUCK, *(race.result(racer) for race, racer in results))
        await batch.read(self._store)
        best: dict[Board, _Result | None] = {}
        now = self._store.now()

        def consider(race: RaceEntry, racer: Racer) -> None:
            is_ranked = not is_banned and race.result(racer) not in batch.members(keys.STRUCK)
            assert racer.time_ms is not None
            if race.is_first_attempt:
                daily = self._keys.board(Board.daily(race.day).id)
                if is_ranked:
                    batch.set_score(daily, player, boards.daily_score(racer.cards, racer.time_ms))
                else:
                    batch.remove_score(daily, player)
            for board in boards.fastest_boards(race.day, race.rules) if racer.won else ():
                if board.expires_at and board.expires_at * 1000 <= now:
                    continue
                held = best.setdefault(board, None)
                if is_ranked and (held is None or racer.time_ms < (held[1].time_ms or 0)):
                    best[board] = race, racer

        await run_cooperatively(starmap(consider, results))
        for board, held in best.items():
            self._set_best(batch, board, player, held)
        if is_banned:
            batch.remove_score(self._keys.board(RATING.id), player)
        batch.remove_field(self._keys.totals(player), "summary")
        return await self._write(checks, batch)

    def _set_best(self, batch: Batch, board: Board, player: str, held: _Result | None) -> None:
        scores, runs = self._keys.board(board.id), self._keys.runs(board.id)
        if held is None:
            batch.remove_score(scores, player)
            batch.remove_field(runs, player)
            return
        race, racer = held
        batch.set_score(scores, player, racer.time_ms or 0)
        batch.set_field(runs, player, race.run_of(racer))
        batch.expire(scores, board.expires_at)
        batch.expire(runs, board.expires_at)

    async def _races_of(self, player: str) -> list[RaceEntry]:
        """Oldest first."""
        listed = await self._store.call("LRANGE", self._keys.races(player), 0, -1)
        ids = [id.decode() for id in reversed(listed)]
        unread = [id for id in ids if id not in self._read]
        for start in range(0, len(unread), _AT_A_TIME):
            races = await read_entries(unread[start : start + _AT_A_TIME], self._store)
            self._read |= {race.id: race for race in races}
        return [self._read[id] for id in ids]

    async def _checks(self, name: str, key: str) -> list[Check]:
        return await checks_on(self._store, ("GET", keys.REVISION), (name, key))

    async def _write(self, checks: list[Check], batch: Batch) -> bool:
        return await write_if(self._store, checks, [*batch.commands(), ("INCR", keys.REVISION, [])])


def _moves_a_board(race: RaceEntry, player: str) -> bool:
    return bool(race.group) or any(one.place == 1 and one.player == player for one in race.racers)


def _own_results(races: Sequence[RaceEntry], player: str) -> Iterator[_Result]:
    """Those that reach `fastest` or `daily`, unless the operator says otherwise."""
    days: set[date] = set()
    for race in races:
        if race.is_first_attempt:
            if race.day in days:
                continue
            days.add(race.day)
        for racer in race.players:
            is_listed = racer.won or (race.is_first_attempt and racer.time_ms is not None)
            if racer.player == player and racer.eligible and is_listed:
                yield race, racer
