"""Of two merged players' tries at one deal, the one that began first counts. Safe to repeat."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.tries.tries import Tries
from kabal_server.play.floor import PlayFloor
from kabal_server.play.kinds import Try
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms.racing import as_kind
from kabal_server.play.rooms.room import Room
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import RaceEnded


async def merge_tries(
    tries: Tries,
    play: PlayFloor,
    ledger: Ledger,
    pair: tuple[str, str],
    logged: Iterable[RaceEnded],
    recent: Sequence[Try],
) -> None:
    """`pair` has the kept player first. A try at a `recent` contest may not be in the log."""
    (keep, other), codes = pair, dict[str, str]()
    begun = defaultdict[Try, set[tuple[Millis, str]]](set)
    for race in logged:
        if isinstance(race.kind, Try) and race.kind.is_first:
            begun[race.kind].add((race.started_at, race.id))
    for kind, id in product(recent, pair):
        if (room := await tries.own_room(kind, id)) and room.race:
            begun[kind].add((room.race.starts_at, room.race.id))
            codes[room.race.id] = room.code
    later = {race: kind for kind, both in begun.items() for _, race in sorted(both)[1:]}
    for race_id, kind in later.items():
        await play.rooms.change_if_open(codes.get(race_id), partial(_as_practice, kind))
    for ended in await play.archive.races([*later]):
        await play.outbox.deliver(ended)  # So that no node logs it as it was, after this.
    await play.archive.rewrite([*later], ArchivedRace.as_second_attempt)
    await ledger.rewrite(map(RaceEnded.as_second_attempt, await ledger.races([*later])))
    for kind in recent:
        first = codes.get(min(begun[kind])[1]) if begun[kind] else None
        await tries.pass_claim(kind, other, to=keep, first=first)


def _as_practice(kind: Try, room: Room, now: Millis) -> Room:
    return as_kind(room, replace(kind, is_first=False))
