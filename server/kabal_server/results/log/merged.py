"""Entries as they would have been if merged players had always been one.

Every entry passes through here before it is counted or shown, so nothing that follows from the
log needs to know of merging.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from kabal_protocol.places import Score, places_of
from kabal_server.players.merges import Merges
from kabal_server.results import keys
from kabal_server.results.log.entries import (
    FinalStanding,
    MatchEnd,
    RaceEntry,
    Racer,
    unpack_entry,
)
from kabal_server.store.store import Store

_TABLE = TypeAdapter(tuple[FinalStanding, ...])


async def read_entries(ids: Sequence[str | bytes], store: Store) -> list[RaceEntry]:
    stored = await store.call("HMGET", keys.LEDGER_ENTRIES, *ids) if ids else []
    races = [
        race for race in map(unpack_entry, filter(None, stored)) if isinstance(race, RaceEntry)
    ]
    return await as_merged(races, store)


async def as_merged(entries: Sequence[RaceEntry], store: Store) -> list[RaceEntry]:
    merges = Merges(store)
    kept = await merges.among({player for entry in entries for player in _ids_in(entry)})
    second = await merges.second_attempts(entry.id for entry in entries if entry.is_first_attempt)
    merged = []
    for entry in entries:
        if entry.id in second:
            entry = _as_practice(entry)
        if kept and not kept.keys().isdisjoint(_ids_in(entry)):
            end = entry.match_end and await _match_end(entry.match_end, kept, store)
            entry = replace(entry, racers=_racers(entry.racers, kept), match_end=end)
        merged.append(entry)
    return merged


async def keep_table(end: MatchEnd, store: Store) -> None:
    """A match's table as worked out again after a merge. Its entry holds too little for that."""
    await store.call("HSET", keys.MERGED_TABLES, end.match.id, _TABLE.dump_json(end.standings))


def _ids_in(entry: RaceEntry) -> list[str]:
    lines = entry.match_end.standings if entry.match_end else ()
    return [racer.player for racer in entry.players] + [line.player for line in lines]


def _as_practice(entry: RaceEntry) -> RaceEntry:
    racers = tuple(replace(racer, eligible=False) for racer in entry.racers)
    return replace(entry, unranked="practice", racers=racers)


def _racers(racers: Sequence[Racer], kept: Mapping[str, str]) -> tuple[Racer, ...]:
    """Of one player's seats the earliest counts, and the others are placed without the rest."""
    seated: dict[str, Racer] = {}
    for racer in racers:
        seated.setdefault(kept.get(racer.player, racer.player), racer)
    places = places_of([Score(racer.cards, racer.time_ms) for racer in seated.values()])
    return tuple(
        replace(racer, player=player, place=place)
        for (player, racer), place in zip(seated.items(), places, strict=True)
    )


async def _match_end(end: MatchEnd, kept: Mapping[str, str], store: Store) -> MatchEnd:
    again = await store.call("HGET", keys.MERGED_TABLES, end.match.id)
    best: dict[str, FinalStanding] = {}
    for line in _TABLE.validate_json(again) if again else end.standings:
        player = kept.get(line.player, line.player)
        best.setdefault(player, replace(line, player=player))
    return replace(end, standings=tuple(best.values()))
