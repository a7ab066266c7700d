"""The log of what the boards have counted: adding to it exactly once, and replaying it."""

from collections.abc import Iterator, Sequence

from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.players.players import Players
from kabal_server.results import keys
from kabal_server.results.boards.batch import Check, Command, checks_on, write_if
from kabal_server.results.boards.correcting import Correction
from kabal_server.results.boards.counting import count_races
from kabal_server.results.boards.deleting import take_off
from kabal_server.results.boards.history import History, last_settled_day
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.days import day_at
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import (
    Deletion,
    Entry,
    MatchEnd,
    RaceEntry,
    entry_for,
    entry_for_match,
    pack_entry,
    players_in,
    result_id,
)
from kabal_server.results.log.following import entries_from
from kabal_server.results.log.merged import as_merged, keep_table
from kabal_server.settings import Settings
from kabal_server.store.batches import Batches
from kabal_server.store.contention import retry_on_conflict
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_DRAFT = Script(__file__, "draft")
_PUBLISH = Script(__file__, "publish")
_AT_A_TIME = 500
_RACERS_A_BATCH = 1000  # Redis serves no move while it applies a batch, which takes about 20 ms.
_GRACE_SECONDS = 60  # For a request that began to read an edition just before it was replaced.
_OVERTAKEN = "a later rebuild has taken over, and includes this one's changes"


class Ledger:
    def __init__(self, store: Store, settings: Settings, players: Players) -> None:
        self._store = store
        self._settings = settings
        self._players = players
        # Entries follow each other anyway, so a node does not compete with itself.
        self._appends = Batches[None, Entry, None](self._append_together)

    async def reader(self) -> BoardReader:
        """The live boards, for one request."""
        return BoardReader(self._store, self._players, await self._live())

    async def history(self) -> History:
        return History(self._store, self._players, await self._live())

    async def count(self, race: ArchivedRace) -> None:
        """Safe to call again, and on several nodes at once."""
        if not race.is_abandoned_practice:
            await self._append(entry_for(race, self._settings))

    async def count_match(self, end: MatchEnd) -> None:
        """As safe to call again as `count`."""
        await self._append(entry_for_match(end, self._settings))

    async def replace_table(self, end: MatchEnd) -> None:
        """Of a match in which a merged player raced. It takes effect at the next rebuild."""
        await keep_table(end, self._store)

    async def take_off(self, player: str) -> None:
        await self._append(Deletion(player=player, at=self._store.now()))

    async def mark_struck(self, race: ArchivedRace, seat: int | None, *, struck: bool) -> None:
        """Strike or restore one seat, or all with None. The ratings follow at the next rebuild."""
        results = [result_id(race.id, n) for n in range(len(race.seats)) if seat in (None, n)]
        if not results:
            raise Refused(Reason.NO_SEAT, f"that race has seats 0 to {len(race.seats) - 1}")
        await self._store.call("SADD" if struck else "SREM", keys.STRUCK, *results)
        await (await self._correction()).of_race(race.id, seat)

    async def follow_ban(self, player: str) -> None:
        """Call it once a ban is set or lifted. The ratings follow at the next rebuild."""
        await (await self._correction()).of_player(player)

    async def struck_seats(self, race: ArchivedRace) -> set[int]:
        results = [result_id(race.id, n) for n in range(len(race.seats))]
        marks = await self._store.call("SMISMEMBER", keys.STRUCK, *results)
        return {seat for seat, is_struck in enumerate(marks) if is_struck}

    async def owe_rebuild(self) -> None:
        """Start a draft and leave it, so that any node finishes it if the caller stops now."""
        await self._store.run(_DRAFT, [keys.LEDGER_EDITIONS])

    async def rebuild_unless_overtaken(self) -> None:
        try:
            await self.rebuild()
        except Refused as refusal:
            if refusal.reason != Reason.BUSY:
                raise

    async def rebuild(self) -> int:
        """Replay the log beside the live boards, then swap. Returns the number of entries."""
        store = self._store
        draft = Edition(await store.run(_DRAFT, [keys.LEDGER_EDITIONS]))
        # Drafts that were left, which would pile up in a store too full to finish one.
        await self._retire(range((await self._live()).number + 1, draft.number))
        position, state = 0, b"behind"
        while state == b"behind":
            for batch in _batches(await entries_from(store, position, _AT_A_TIME)):
                await self._add_to_draft(batch, draft, position)
                position += len(batch)
            state = await store.run(_PUBLISH, [keys.LEDGER_EDITIONS, keys.LEDGER_LOG], draft.number)
        if state == b"overtaken":
            raise Refused(Reason.BUSY, _OVERTAKEN)
        await self._retire(range(draft.number))
        return position

    async def _add_to_draft(self, batch: Sequence[Entry], draft: Edition, position: int) -> None:
        own = ("HGET", keys.LEDGER_EDITIONS, "draft")
        checks = [(own, draft.number), (("HGET", keys.LEDGER_EDITIONS, "drafted"), position)]
        moved = ("HSET", keys.LEDGER_EDITIONS, ["drafted", str(position + len(batch))])
        # If the draft is still ours, the script ran twice.
        is_applied = await self._apply(batch, draft, checks, [moved])
        if not is_applied and int(await self._store.call(*own)) != draft.number:
            raise Refused(Reason.BUSY, _OVERTAKEN)

    async def _correction(self) -> Correction:
        """What is being drafted or counted now may not have seen the change, so it starts over."""
        await self.owe_rebuild()
        await self._store.call("INCR", keys.REVISION)
        return Correction(self._store, self._players, await self._live())

    async def _live(self) -> Edition:
        return Edition(int(await self._store.call("HGET", keys.LEDGER_EDITIONS, "live") or 0))

    async def _append(self, entry: Entry) -> None:
        await self._appends.submit(None, entry)

    async def _append_together(self, _: None, waiting: list[Entry]) -> Sequence[Exception | None]:
        batch = next(_batches(waiting[:_AT_A_TIME]))
        try:
            await self._players.keep(players_in(batch))
            await retry_on_conflict(lambda: self._try_to_append(batch))
        except Exception as fault:
            return [fault]  # For the first alone, so that one bad entry cannot fail all that wait.
        return [None] * len(batch)

    async def _try_to_append(self, batch: Sequence[Entry]) -> bool:
        by_id = {entry.id: entry for entry in batch}
        # These come first, so that they change if anything does after we look.
        live = ("HGET", keys.LEDGER_EDITIONS, "live")
        checks = await checks_on(
            self._store, live, ("LLEN", keys.LEDGER_LOG), ("GET", keys.REVISION)
        )
        there = await self._store.call("HMGET", keys.LEDGER_ENTRIES, *by_id)
        new = [entry for entry, stored in zip(by_id.values(), there, strict=True) if not stored]
        return not new or await self._apply(
            new, Edition(checks[0][1]), checks, self._log_writes(new)
        )

    def _log_writes(self, new: Sequence[Entry]) -> list[Command]:
        stored = [part for entry in new for part in (entry.id, pack_entry(entry).decode())]
        writes: list[Command] = [
            ("HSET", keys.LEDGER_ENTRIES, stored),
            ("RPUSH", keys.LEDGER_LOG, stored[::2]),
        ]
        settled = last_settled_day(day_at(self._store.now(), self._settings.timezone))
        if any(isinstance(entry, RaceEntry) and entry.day <= settled for entry in new):
            writes.append(("INCR", keys.REVISION, []))
        return writes

    async def _apply(
        self,
        batch: Sequence[Entry],
        edition: Edition,
        checks: Sequence[Check],
        writes: list[Command],
    ) -> bool:
        if isinstance(batch[0], Deletion):
            writes += await take_off(batch[0], self._store, edition)
        else:
            logged = [entry for entry in batch if isinstance(entry, RaceEntry)]
            races = await as_merged(logged, self._store)
            banned = await self._players.banned_among(players_in(races))
            writes += await count_races(races, banned, self._store, edition)
        return await write_if(self._store, checks, writes)

    async def _retire(self, editions: range) -> None:
        if not editions:
            return
        async for found in self._store.scan(keys.EVERY_EDITION):
            old = [key for key in found if keys.edition_of(key) in editions]
            await self._store.for_each("EXPIRE", old, _GRACE_SECONDS, "LT")


def _batches(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """In order. A deletion is alone in its batch, since it reads what those before it wrote."""
    batch: list[Entry] = []
    racers = 0
    for entry in entries:
        size = len(entry.racers) if isinstance(entry, RaceEntry) else _RACERS_A_BATCH
        if batch and racers + size > _RACERS_A_BATCH:
            yield batch
            batch, racers = [], 0
        batch.append(entry)
        racers += size
    if batch:
        yield batch
