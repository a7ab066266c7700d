"""From format 1, which 1.0.0 and 1.1.0 stored. 1.0.0 left out every field that is read with `get`.

| Format 1 | Format 2 |
|---|---|
| `kind`, `day`, `unranked` and `rival` | One `kind` |
| Other shapes of a racer in the archive, in the log and in a room | One |
| A match's end, logged as a race with no racers | An entry of its own |
| Guests that Redis expires, and a time of Kabal's own | A mark, and a heartbeat |
| Eight bytes a move in a running race | Twelve, with no credit |
| A group, and its roster | One document |
| A group whose owner is banned | It has passed on |
| Merges that were applied to each result as it was read | Rewritten results |
| A yes to a way back, noted in the request alone | Also a held place among the player's devices |
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from pydantic_core import from_json, to_json

from kabal_protocol.places import Score, places_of
from kabal_server.store import Script, Store

Json = dict[str, Any]

_ENTRIES = "kabal:{boards}:entries"
_EDITIONS = "kabal:{boards}:editions"
_SECOND_ATTEMPTS = "kabal:second-attempts"
_MERGED_TABLES = "kabal:{boards}:merged-tables"
_REPLACE_ROOM = Script(__file__, "replace_room")
_CLOCK = "kabal:nodes:clock"
_AT_A_TIME = 500
_GUEST_MS = 30 * 24 * 60 * 60 * 1000


@dataclass(frozen=True, slots=True)
class _Merges:
    kept: dict[str, str]
    second_attempts: set[str]

    def id(self, player: str) -> str:
        return self.kept.get(player, player)


async def migrate(store: Store) -> None:
    kept = await store.call("HGETALL", "kabal:merged")
    merges = _Merges(
        {id.decode(): keep.decode() for id, keep in kept.items()},
        {race.decode() for race in await store.call("SMEMBERS", _SECOND_ATTEMPTS)},
    )
    await store.call("HSETNX", "kabal:meta", "timezone", "UTC")
    if merges.kept:
        await _handicaps(store, merges)  # First, since it needs the ids that the races had.
        await _founders_and_deals(store, merges)
    await _log(store, merges, done=await _races(store, merges))
    await _rooms(store, merges)
    await _records(store)
    await _groups(store)
    await _guests(store)
    await _clock(store)
    await _ways_back(store, merges)
    await store.for_each("DEL", [_SECOND_ATTEMPTS, _MERGED_TABLES])
    # The index of names told look-alikes apart. A node makes a new one at once.
    await store.call_each([("DEL", "kabal:names"), ("HDEL", "kabal:upkeep", "indexed_at")])
    await store.call("HDEL", _EDITIONS, "correctable")


async def _races(store: Store, merges: _Merges) -> set[bytes]:
    """Each with its entry, which knows less. The entry goes last, and is made from the race."""
    done: set[bytes] = set()
    async for found in _values(store, "kabal:{s[0-9]*}:race:*"):
        ids = [key.rpartition(":")[2].encode() for key in found]
        logged = await store.call("HMGET", _ENTRIES, *ids)
        races, entries, owed = {}, list[bytes](), []
        for (key, stored), id, was in zip(found.items(), ids, logged, strict=True):
            race, entry = from_json(zlib.decompress(stored)), was and from_json(was)
            if "seats" in race:
                races[key] = to_json(race := _race(race, entry, merges))
            if entry and "unranked" in entry:
                entries += id, to_json(_entry(race, entry["day"]))
            if not entry and race["racers"][0]["moves"]:
                owed += _count_late(key, race)
        packed = await asyncio.to_thread(_compressed, races.values())
        await store.call_each(
            [("SET", *it, "XX", "KEEPTTL") for it in zip(races, packed, strict=True)]
        )
        if entries:
            await store.call("HSET", _ENTRIES, *entries)
        await store.call_each(owed)
        done.update(ids)
    return done


def _count_late(key: str, race: Json) -> list[tuple[str | int, ...]]:
    """A game alone that ran out was not counted, and its replay was to expire."""
    outbox = f"{key.partition('}')[0]}}}:outbox"
    return [("PERSIST", key), ("ZADD", outbox, "NX", race["started_at"], race["id"])]


def _compressed(texts: Iterable[bytes]) -> list[bytes]:
    """The costliest step. Level 4 takes a third less time than the default, for 1% more bytes."""
    return [zlib.compress(text, level=4) for text in texts]


def _race(old: Json, entry: Json | None, merges: _Merges) -> Json:
    is_second = old["id"] in merges.second_attempts
    is_ranked, shortest_ms = old["unranked"] is None and not is_second, old.get("shortest_ms", 0)
    racers = []
    for number, seat in enumerate(old["seats"]):
        moves, took_ms = seat["run"]["moves"], old["duration_ms"]
        too_fast = (
            min(took_ms, seat["time_ms"] if seat["finish"] == "won" else took_ms) < shortest_ms
        )
        if entry and seat["kind"] == "person" and not seat["late"]:
            too_fast = not entry["racers"][number]["eligible"]  # 1.0.0 noted it nowhere else.
        racers.append(
            {it: seat[it] for it in ("bot_name", "kind", "late", "opens_ms", "finish", "place")}
            | {it: seat[it] for it in ("cards", "time_ms")}
            | {
                "seat": number,
                "player": merges.id(seat["player"]),
                "hints": seat.get("hints", False),
            }
            | {"moves": len(moves), "undos": moves.count("u"), "restarts": moves.count("r")}
            | {"unaided": is_ranked or (seat.get("unaided", False) and not is_second)}
            | {"too_fast": is_ranked and too_fast}
        )
    return (
        {it: old[it] for it in ("id", "group", "rules", "started_at", "duration_ms", "deal")}
        | {"kind": _kind(old["kind"], old, is_second), "match": old.get("match")}
        | {"racers": racers, "runs": [seat["run"] for seat in old["seats"]]}
        | {"shortest_ms": shortest_ms}
    )


def _kind(name: str, old: Json, is_second: bool) -> Json:
    if name == "race":
        return {"name": name, "unranked": old["unranked"]}
    if name == "daily":
        return {"name": name, "day": old["day"], "is_first": not (old["unranked"] or is_second)}
    if old.get("rival"):
        return {"name": "rival", "against": "ghost" if old["unranked"] == "ghost" else "bot"}
    return {"name": name}


def _entry(race: Json, day: str) -> Json:
    """Of a merged player's seats the earliest counts, and all are placed without the rest."""
    seated: dict[str, Json] = {}
    for racer in race["racers"]:
        seated.setdefault(racer["player"], racer)
    racers = [*seated.values()]
    if len(racers) < len(race["racers"]):
        places = places_of([Score(racer["cards"], racer["time_ms"]) for racer in racers])
        racers = [racer | {"place": place} for racer, place in zip(racers, places, strict=True)]
    facts = ("id", "kind", "group", "match", "rules", "started_at", "duration_ms")
    return {it: race[it] for it in facts} | {"type": "race", "day": day, "racers": racers}


async def _log(store: Store, merges: _Merges, done: set[bytes]) -> None:
    """Matches, and races whose replay a failover has lost. A deletion stays as it is."""
    ids = [id for id in await store.call("LRANGE", "kabal:{boards}:log", 0, -1) if id not in done]
    tables = await store.call("HGETALL", _MERGED_TABLES)
    for start in range(0, len(ids), _AT_A_TIME):
        part, entries = ids[start : start + _AT_A_TIME], list[bytes]()
        for id, stored in zip(part, await store.call("HMGET", _ENTRIES, *part), strict=True):
            if (old := from_json(stored)).get("match_end"):
                entries += id, to_json(_match_entry(old, tables.get(id), merges))
            elif "unranked" in old:
                entries += id, to_json(_entry_alone(old, merges))
        if entries:
            await store.call("HSET", _ENTRIES, *entries)


def _match_entry(old: Json, table: bytes | None, merges: _Merges) -> Json:
    end, best = old["match_end"], dict[str, Json]()
    for line in from_json(table) if table else end["standings"]:
        best.setdefault(player := merges.id(line["player"]), line | {"player": player})
    return {
        "type": "match",
        "match": end["match"],
        "day": old["day"],
        "standings": [*best.values()],
    }


def _entry_alone(old: Json, merges: _Merges) -> Json:
    """By way of a replay that has what the entry knows."""
    seats = [
        racer
        | {"kind": "bot" if racer["bot_name"] else "person" if racer["is_player"] else "ghost"}
        | {"late": False, "opens_ms": 0, "finish": "won" if racer["won"] else None}
        | {"run": {"moves": []}}
        for racer in old["racers"]
    ]
    facts = {"seats": seats, "deal": None, "duration_ms": old["ended_at"] - old["started_at"]}
    race = _race(old | facts, old, merges)
    for racer, was in zip(race["racers"], old["racers"], strict=True):
        racer |= {it: was[it] for it in ("moves", "undos", "restarts")}
    return _entry(race, old["day"])


async def _rooms(store: Store, merges: _Merges) -> None:
    async for found in _values(store, "kabal:{s[0-9]*}:room:*", "room"):
        rooms = {key: room for key, it in found.items() if "unranked" in (room := from_json(it))}
        for key, room in rooms.items():
            await store.run(_REPLACE_ROOM, [key], to_json(_room(room, merges)))


def _room(room: Json, merges: _Merges) -> Json:
    race, name = room["race"], room["kind"]
    is_second = bool(race) and race["id"] in merges.second_attempts
    room["kind"] = _kind(name, room, is_second)
    for member in room["members"].values():
        if member["kind"] == "ghost":
            member["recorded_in"] = room["ghost"]
    if race:
        is_ranked = race["unranked"] is None and not is_second
        race["kind"] = _kind(name, race, is_second)
        race["fresh_deal"] = is_ranked or (race.get("fresh_deal", False) and not is_second)
        race["results"] = race["results"] and [
            _racer_in(race, result) for result in sorted(race["results"], key=lambda it: it["seat"])
        ]
        room["race"] = _without(race, "day", "unranked", "rival")
    return _without(room, "format", "day", "unranked", "rival", "ghost")


def _racer_in(race: Json, result: Json) -> Json:
    seat = race["seats"][result["seat"]]
    return (
        {"too_fast": False}
        | _without(result, "name", "label", "won")
        | {"bot_name": seat["name"] if seat["plan"] and seat["kind"] == "bot" else None}
        | {"opens_ms": seat["opens_at"] - race["starts_at"], "finish": seat["finish"]}
        | {"hints": seat["hints"], "unaided": race["fresh_deal"] and not seat.get("used_hint")}
    )


async def _records(store: Store) -> None:
    async for found in _values(store, "kabal:{s[0-9]*}:record:*"):
        for key, old in found.items():
            if old[8:9] != b"\0":  # The second move's first letter, where a credit now begins.
                entries = (old[at : at + 8] + bytes(4) for at in range(0, len(old), 8))
                await store.call("SET", key, b"".join(entries))


async def _guests(store: Store) -> None:
    """Each had an expiry, 30 days after their last visit unless the host had set another."""
    async for found in store.scan("kabal:player:*"):
        for key, expires_at in zip(found, await store.for_each("PEXPIRETIME", found), strict=True):
            if expires_at > 0:
                marks = ("HSET", key, "guest", 1), ("HSETNX", key, "seen", expires_at - _GUEST_MS)
                await store.call_each([("PEXPIRE", key, _GUEST_MS, "GT"), *marks, ("PERSIST", key)])


async def _clock(store: Store) -> None:
    """1.1.0's last reading is the last beat, so that the upgrade's own stop is in no game.

    It may lie ahead: 1.1.0 kept its own time after the clock was set back.
    """
    if noted := await store.call("HGET", _CLOCK, "now"):
        await store.call_each([("HSETNX", beat, "at", noted) for beat in store.beats()])
        async for found in store.scan("kabal:{s[0-9]*}:room:*"):
            await store.for_each("HSETNX", found, "away", 0)
        await store.call("DEL", _CLOCK)


async def _groups(store: Store) -> None:
    zone = ZoneInfo((await store.call("HGET", "kabal:meta", "timezone")).decode())
    today = str(datetime.now(zone).date())
    async for found in _values(store, "kabal:{groups}:group:*"):
        for key, stored in found.items():
            roster_key = key.replace(":group:", ":roster:")
            if "stays" not in (group := from_json(stored)):
                roster = await store.call("GET", roster_key)
                group["members"] = await _with_able_owner(store, group["members"])
                await store.call("SET", key, to_json(_group(group, roster, today)))
    async for rosters in store.scan("kabal:{groups}:roster:*"):
        await store.for_each("DEL", rosters)


async def _with_able_owner(store: Store, members: list[str]) -> list[str]:
    for heir in members:
        if not await store.call("HGET", f"kabal:player:{heir}", "banned"):
            return [heir, *(id for id in members if id != heir)]
    return members


def _group(group: Json, stored: bytes | None, today: str) -> Json:
    """1.0.0 kept no roster, and let members in and out behind the back of one from 1.1.0."""
    roster = from_json(stored) if stored else {"stays": []}
    members, staying = group["members"], set()
    for stay in roster["stays"]:
        if stay["last_day"] == str(date.max):
            staying.add(stay["player"])
            if stay["player"] not in members:
                stay |= {"last_day": today, "last_daily": today}
    since = today if stored else str(date.min)
    roster["stays"] += [{"player": id, "first_day": since} for id in members if id not in staying]
    return _without(group | roster, "format")


async def _handicaps(store: Store, merges: _Merges) -> None:
    """A merged player has brought the scores of whichever id was first in the match."""
    async for found in store.scan("kabal:{s[0-9]*}:handicaps:*"):
        for key in found:
            match = await store.call("GET", key.replace(":handicaps:", ":match:"))
            first: dict[str, str] = {}
            for id in from_json(match)["races"] if match else ():
                if stored := await store.call("GET", f"{key.partition('}')[0]}}}:race:{id}"):
                    race = from_json(zlib.decompress(stored))
                    for seat in race.get("seats") or race["racers"]:
                        first.setdefault(merges.id(seat["player"]), seat["player"])
            for keep, id in first.items():
                if id != keep and (scores := await store.call("HGET", key, id)):
                    await store.call("HSET", key, keep, scores)


async def _founders_and_deals(store: Store, merges: _Merges) -> None:
    async for found in store.scan("kabal:{groups}:seasons:*"):
        for key in found:
            for id, stored in (await store.call("HGETALL", key)).items():
                series = from_json(stored)
                series["founders"] = [*dict.fromkeys(map(merges.id, series["founders"]))]
                await store.call("HSET", key, id, to_json(series))
    for id, keep in merges.kept.items():
        if deals := await store.call("SMEMBERS", f"kabal:played:{id}"):
            await store.call("SADD", f"kabal:played:{keep}", *deals)
            await store.call("DEL", f"kabal:played:{id}")


async def _values(store: Store, pattern: str, *field: str) -> AsyncIterator[dict[str, bytes]]:
    """By key, a batch at a time: strings, or one field of hashes."""
    async for found in store.scan(pattern):
        values = await store.for_each("HGET" if field else "GET", found, *field)
        if present := {key: value for key, value in zip(found, values, strict=True) if value}:
            yield present


def _without(old: Json, *fields: str) -> Json:
    return {name: value for name, value in old.items() if name not in fields}


async def _ways_back(store: Store, merges: _Merges) -> None:
    async for found in store.scan("kabal:way-back:*"):
        for key in found:
            proof, id, fetched = await store.call("HMGET", key, "secret", "player", "fetched")
            player = id and f"kabal:player:{merges.id(id.decode())}"
            if not player or fetched or not (fields := await store.call("HGETALL", player)):
                continue
            held = b"token:" + proof
            had = [it for it in fields if it.startswith((b"token:", b"link:")) and it != held]
            had += [b"link:" + fields[b"link"]] if b"link" in fields else []
            await store.call("HSET", player, held, store.now())
            await store.call("HSET", key, "had", to_json(had))
