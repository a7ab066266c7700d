"""Handing deals out, following the game that a player has on, and taking records in."""

from dataclasses import replace

from pydantic import TypeAdapter

from kabal_protocol import Game
from kabal_protocol.api.practice import (
    HandedIn,
    HeldDeal,
    Position,
    PracticeGame,
    PracticeHint,
    PracticeRecord,
    PracticeWish,
    Stock,
    StockWish,
)
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.tips import hint
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals.pool import Pool
from kabal_server.play.practice.records import check_times, ended_race, game_at
from kabal_server.play.practice.shelves import Shelves
from kabal_server.play.practice.stopwatch import Stopwatch
from kabal_server.play.practice.tickets import Signer, Ticket, new_ticket
from kabal_server.play.races.archived import pack_race
from kabal_server.play.rooms.outbox import Outbox
from kabal_server.players.ground import Ground
from kabal_server.players.players import Player
from kabal_server.store import Script

_HAND_IN = Script(__file__, "hand_in")
_STOPWATCH = TypeAdapter(Stopwatch)


class PracticeGames:
    def __init__(self, ground: Ground, pool: Pool, outbox: Outbox) -> None:
        self._store, self._players, self._quotas = ground.store, ground.players, ground.quotas
        self._most_moves = ground.settings.max_moves
        self._pool = pool
        self._outbox = outbox
        self._shelves = Shelves(ground.store, pool.worker, ground.quotas.deals_ahead)
        self._signer = Signer(ground.store)

    async def stock(self, wish: StockWish) -> Stock:
        lines = await self._shelves.deals(wish)
        tickets = [new_ticket(wish.difficulty, wish.draw, line) for line in lines.values()]
        return Stock(deals=[await self._held(it) for it in tickets], last=[*lines][-1])

    async def begin(self, player: str, wish: PracticeWish) -> PracticeGame:
        if wish.take_up and (paused := await self._paused(player)):
            return await self.resume(player, paused)
        await self._quotas.rooms.spend(player)
        deal = await self._pool.deal(Rules(difficulty=wish.difficulty, draw=wish.draw))
        signed = await self._signer.sign(new_ticket(wish.difficulty, wish.draw, deal.line))
        record = PracticeRecord(ticket=signed, moves=[], times_ms=[], played_ms=0)
        return await self._keep(player, Stopwatch(record=record, running_since=self._store.now()))

    async def pause(self, player: str, record: PracticeRecord) -> PracticeGame:
        watch = await self._stopwatch_of_unfinished(player, record)
        return await self._keep(player, watch.stopped(record, self._store.now()))

    async def resume(self, player: str, record: PracticeRecord) -> PracticeGame:
        if not record.moves:  # Cards that nobody has touched give way to a game that waits.
            record = await self._paused(player) or record
        watch = await self._stopwatch_of_unfinished(player, record)
        return await self._keep(player, watch.started(record, self._store.now()))

    async def hint(self, player: str, position: Position) -> PracticeHint:
        """`player` is empty for one with no name."""
        _, game = await self._checked(position)
        if player and (watch := await self._stopwatch_on(player, position)) and not watch.untimed:
            await self._keep(player, replace(watch, untimed="hint"))
        return PracticeHint(hint=hint(game.view()))

    async def hand_in(self, player: Player, record: PracticeRecord) -> HandedIn:
        ticket, _ = await self._checked(record)
        if not record.moves:
            return HandedIn(race=ticket.race, ignored="no_moves")
        await self._quotas.races.spend(player.id)
        watch, now = await self._stopwatch_on(player.id, record), self._store.now()
        untimed = watch.why_untimed(record, now) if watch else "offline"
        race, shards = ended_race(ticket, record, player, untimed, now), self._store.shards
        named = [shards.race(race.id), shards.outbox(shards.of_race(race.id))]
        is_new = await self._store.run(_HAND_IN, named, race.id, pack_race(race))
        if is_new:  # Now, so that games which have waited are counted in the order of playing.
            await self._outbox.deliver(race)
        # Read again, since the next game may have begun meanwhile.
        if watch and await self._stopwatch_on(player.id, record):
            await self._players.update(player.id, stopwatch="")
        return HandedIn(race=race.id, ignored=None if is_new else "counted_before")

    async def unfinished(self, player: str) -> PracticeGame | None:
        watch = await self._stopwatch(player)
        return await self._game(watch.record) if watch else None

    async def merge(self, keep: str, other: str) -> None:
        """The game that has come further is followed. The other goes on where it is held."""
        if watches := [it for id in (keep, other) if (it := await self._stopwatch(id))]:
            await self._keep(keep, max(watches, key=lambda it: len(it.record.moves)))

    async def _checked(self, position: Position) -> tuple[Ticket, Game]:
        ticket = await self._signer.read(position.ticket)
        game = game_at(ticket, position, self._most_moves)
        if isinstance(position, PracticeRecord):
            check_times(position)
        return ticket, game

    async def _stopwatch_of_unfinished(self, player: str, record: PracticeRecord) -> Stopwatch:
        """A game from the stock gets one too, so that another device can take it up."""
        ticket, game = await self._checked(record)
        watch = await self._stopwatch_on(player, record)
        if game.won or await self._store.call("EXISTS", self._store.shards.race(ticket.race)):
            if watch and not game.won:
                await self._players.update(player, stopwatch="")
            raise Refused(Reason.RACE_OVER, "that game has ended")
        return watch or Stopwatch(record=record, untimed="offline")

    async def _paused(self, player: str) -> PracticeRecord | None:
        watch = await self._stopwatch(player)
        if watch and watch.running_since is None and watch.record.moves:
            return watch.record
        return None

    async def _stopwatch_on(self, player: str, position: Position) -> Stopwatch | None:
        watch = await self._stopwatch(player)
        return watch if watch and watch.record.ticket == position.ticket else None

    async def _stopwatch(self, player: str) -> Stopwatch | None:
        stored = await self._players.stopwatch(player)
        return _STOPWATCH.validate_json(stored) if stored else None

    async def _keep(self, player: str, watch: Stopwatch) -> PracticeGame:
        """With the player, so that it goes when they do."""
        await self._players.update(player, stopwatch=_STOPWATCH.dump_json(watch).decode())
        return await self._game(watch.record)

    async def _game(self, record: PracticeRecord) -> PracticeGame:
        deal = await self._held(await self._signer.read(record.ticket))
        return PracticeGame(
            deal=deal, moves=record.moves, times_ms=record.times_ms, played_ms=record.played_ms
        )

    async def _held(self, ticket: Ticket) -> HeldDeal:
        return HeldDeal(
            race=ticket.race,
            ticket=await self._signer.sign(ticket),
            difficulty=ticket.grade,
            draw=ticket.draw,
            deck=ticket.deal.deck,
            most_moves=self._most_moves,
        )
