"""The log of what the boards have counted: adding to it exactly once, and replaying it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.match import Match
from kabal_server.players.players import Players
from kabal_server.results import keys
from kabal_server.results.barred import result_id, struck_among
from kabal_server.results.boards import taking_off
from kabal_server.results.boards.batch import Check, Command, checks_on, write_if
from kabal_server.results.boards.counting import count
from kabal_server.results.boards.history import History, last_settled_day
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.days import day_at
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import (
    Deletion,
    Entry,
    FinalStanding,
    MatchEnded,
    RaceEnded,
    pack_entry,
    players_in,
)
from kabal_server.results.log.reading import entries_from, read_matches, read_races
from kabal_server.settings import Settings
from kabal_server.store import STORE_FAULTS, Batches, Script, Store, retry_on_conflict

_DRAFT = Script(__file__, "draft")
_PUBLISH = Script(__file__, "publish")
_AT_A_TIME = 500
_RACERS_A_BATCH = 1000  # Redis serves no move while it applies a batch, which takes about 20 ms.
_GRACE_SECONDS = 60  # For a request that began to read an edition just before it was replaced.
_OVERTAKEN = "a later rebuild has taken over, and includes this one's changes"


class Ledger:
    def __init__(self, store: Store, settings: Settings, players: Players) -> None:
        self._store = store
        self._zone = settings.timezone
        self._players = players
        self._archive = Archive(store)
        self._last_seen: list[bytes | None] = []
        # Entries follow each other anyway, so a node does not compete with itself.
        self._appends = Batches[None, Entry, None](self._append_together)

    async def reader(self) -> BoardReader:
        """The live boards, for one request."""
        return BoardReader(self._store, self._players, await self._live())

    async def history(self) -> History:
        return History(self._store, self._players, await self._live())

    async def races(self, ids: Sequence[str]) -> list[RaceEnded]:
        """Those of these that have been counted."""
        return await read_races(self._store, ids)

    async def count(self, race: ArchivedRace) -> None:
        """Safe to call again, and on several nodes at once."""
        if not race.is_abandoned_practice:
            await self._appends.submit(None, RaceEnded.of(race, self._zone))

    async def count_match(self, match: Match, standings: tuple[FinalStanding, ...]) -> None:
        """As safe to call again as `count`."""
        day = day_at(match.started_at, self._zone)
        await self._appends.submit(None, MatchEnded(match=match, day=day, standings=standings))

    async def take_off(self, player: str) -> None:
        """For a deletion. A ban outlasts it, or the next rebuild would count the player again."""
        if await self._players.banned_among([player]):
            await self._store.call("SADD", keys.BANNED_FOR_GOOD, player)
        await self._appends.submit(None, Deletion(player=player, at=self._store.now()))

    async def strike(self, race: ArchivedRace, seat: int | None, *, struck: bool) -> None:
        """Strike or restore one seat, or all with None. A rebuild is then owed."""
        racers = [racer for racer in race.racers if seat in (None, racer.seat)]
        if not racers:
            raise Refused(Reason.NO_SEAT, f"that race has seats 0 to {len(race.racers) - 1}")
        results = [result_id(race.id, racer.seat) for racer in racers]
        await self._change_the_past([("SADD" if struck else "SREM", keys.STRUCK, results)])
        live = await self._live()
        writes: list[Command] = [("HDEL", live.totals(it.player), ["summary"]) for it in racers]
        for entry in await self.races([race.id]) if struck else ():
            for racer in racers:
                writes += await taking_off.striking(entry, racer, self._store, live)
        await self._change_the_past(writes)

    async def follow_ban(self, player: str, *, banned: bool) -> None:
        """Call it once a ban is set or lifted. A rebuild is then owed."""
        await self._change_the_past([])
        if banned:
            now, live = self._store.now(), await self._live()
            await self._change_the_past(await taking_off.banning(player, now, self._store, live))

    async def struck_seats(self, race: ArchivedRace) -> set[int]:
        struck = await struck_among(self._store, [race])
        return {it.seat for it in race.racers if result_id(race.id, it.seat) in struck}

    async def follow_merge(self, races: Sequence[RaceEnded]) -> None:
        """Give the kept player's id to those of these that have another. A rebuild is then owed."""
        for start in range(0, len(races), _AT_A_TIME):
            await self.rewrite((await self._merged(races[start : start + _AT_A_TIME])).values())

    async def replace_standings(self, match: str, standings: tuple[FinalStanding, ...]) -> None:
        """As they are worked out again. A rebuild is then owed."""
        logged = await read_matches(self._store, [match])
        await self.rewrite(replace(entry, standings=standings) for entry in logged)

    async def rewrite(self, entries: Iterable[Entry]) -> None:
        """In place of the logged entries with the same ids. A rebuild is then owed."""
        await self._change_the_past(_stored(entries))

    async def finish_stalled_rebuild(self) -> None:
        """One is owed while the draft is not live, and is nobody's once it stands still."""
        seen = await self._store.call("HMGET", keys.LEDGER_EDITIONS, "live", "draft", "drafted")
        before, self._last_seen = self._last_seen, seen
        if seen[0] != seen[1] and seen == before:
            await self.rebuild_unless_overtaken()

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

    async def _change_the_past(self, writes: list[Command]) -> None:
        """What is being counted or drafted now has not seen the change, so both start over.

        A draft that nobody works on is finished by any node, should the caller stop now.
        """
        draft: Command = ("HINCRBY", keys.LEDGER_EDITIONS, ["draft", 1])
        await write_if(self._store, [], [*writes, ("INCR", keys.REVISION, []), draft])

    async def _merged(self, entries: Sequence[Entry]) -> dict[str, Entry]:
        """By id, those that name a merged player, as they should be. Their replays follow now."""
        kept = await self._players.merges.among(players_in(entries))
        stale = [it for it in entries if kept and kept.keys() & players_in([it])]
        races = [it.id for it in stale if isinstance(it, RaceEnded)]
        await self._archive.rewrite(races, lambda race: race.with_ids(kept))
        return {it.id: it.merged(kept) for it in stale if not isinstance(it, Deletion)}

    async def _live(self) -> Edition:
        return Edition(int(await self._store.call("HGET", keys.LEDGER_EDITIONS, "live") or 0))

    async def _append_together(self, _: None, waiting: list[Entry]) -> Sequence[Exception | None]:
        batch = next(_batches(waiting[:_AT_A_TIME]))
        try:
            await self._players.keep(players_in(batch))
            await retry_on_conflict(lambda: self._try_to_append(batch))
        except Exception as fault:
            if len(batch) == 1 or isinstance(fault, STORE_FAULTS):
                return [fault]  # For the first alone. The others get their own try.
            # By halves, until a bad entry fails by itself.
            return await self._append_together(None, batch[: len(batch) // 2])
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
        writes = [*_stored(new), ("RPUSH", keys.LEDGER_LOG, [entry.id for entry in new])]
        settled = last_settled_day(day_at(self._store.now(), self._zone))
        if any(not isinstance(entry, Deletion) and entry.day <= settled for entry in new):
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
            writes += await taking_off.deleting(batch[0], self._store, edition)
        else:
            # A result that was on its way during a merge, or a backup that was taken during one.
            merged = await self._merged(batch)
            present = (merged.get(entry.id, entry) for entry in batch)
            ended = [entry for entry in present if not isinstance(entry, Deletion)]
            writes += _stored(merged.values())
            writes += await count(ended, self._store, self._players, edition)
        return await write_if(self._store, checks, writes)

    async def _retire(self, editions: range) -> None:
        if not editions:
            return
        async for found in self._store.scan(keys.EVERY_EDITION):
            old = [key for key in found if keys.edition_of(key) in editions]
            await self._store.for_each("EXPIRE", old, _GRACE_SECONDS, "LT")


def _stored(entries: Iterable[Entry]) -> list[Command]:
    pairs = [part for entry in entries for part in (entry.id, pack_entry(entry).decode())]
    return [("HSET", keys.LEDGER_ENTRIES, pairs)] if pairs else []


def _batches(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """In order. A deletion is alone in its batch, since it reads what those before it wrote."""
    batch: list[Entry] = []
    racers = 0
    for entry in entries:
        size = _RACERS_A_BATCH if isinstance(entry, Deletion) else len(entry.ids)
        if batch and racers + size > _RACERS_A_BATCH:
            yield batch
            batch, racers = [], 0
        batch.append(entry)
        racers += size
    if batch:
        yield batch
