"""Challenges in Redis, with the lists that lead to them."""

import re
from collections.abc import Collection
from dataclasses import replace

from pydantic import TypeAdapter

from kabal_protocol.api.challenges import MOST_HOURS
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests import keys
from kabal_server.contests.challenges.challenge import HOUR_MS, Challenge
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.played import fingerprint
from kabal_server.store import Script, Store

MOST_OPEN = 20
"""For one maker, and in one group."""

_MAKE = Script(__file__, "make")
_END = Script(__file__, "end")
_JSON = TypeAdapter(Challenge)
_ID = re.compile(r"[0-9a-f]{20}")
_MOST_LISTED = 200
_CHANGES_KEPT_MS = MOST_HOURS * HOUR_MS
"""So every open challenge is among the changed."""


class StoredChallenges:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, id: str) -> tuple[Challenge, Millis | None]:
        """With when it ended."""
        if _ID.fullmatch(id):
            named = keys.of_challenge(id, "deal"), keys.of_challenge(id, "ended")
            stored, ended_at = await self._store.call("MGET", *named)
            if stored:
                return _JSON.validate_json(stored), ended_at and int(ended_at)
        raise Refused(Reason.NO_SUCH_CHALLENGE)

    async def check_room_for(self, maker: str, group: str | None) -> None:
        """Before a deal is spent. `add` has the last word."""
        counts = await self._store.for_each("SCARD", _open_lists(maker, group))
        if max(counts) >= MOST_OPEN:
            raise _too_many()

    async def add(self, new: Challenge, before: str | None, seen_next: str | None) -> str:
        """Returns its id, or that of one which was sent back from `before` in the meantime."""
        named = [
            keys.of_challenge(new.id, "deal"),
            *(keys.CHALLENGES_DUE, keys.CHALLENGES_CHANGED, keys.SECRET_DEALS),
            keys.of_challenge(before or new.id, "next"),
            *_open_lists(new.maker, new.group),
            *map(keys.challenges_of, {new.maker, *new.sent_to}),
        ]
        facts = new.id, _JSON.dump_json(new), fingerprint(new.deal), new.opened, new.closes
        seen = seen_next or "" if before else "-"
        if id := await self._store.run(_MAKE, named, *facts, MOST_OPEN, _MOST_LISTED, seen):
            return str(id, "ascii")
        raise _too_many()

    async def close(self, id: str, by: str) -> None:
        """It is due from now, so the sweep ends it if nobody else does."""
        await self._store.call("ZADD", keys.CHALLENGES_DUE, "XX", 0, id)
        await self._store.call("SET", keys.of_challenge(id, "over"), by, "NX")

    async def closed_by(self, id: str) -> str:
        """Its maker, or the last of those whom it was made for. Else it is no id."""
        return str(await self._store.call("GET", keys.of_challenge(id, "over")) or b"", "ascii")

    async def end(self, challenge: Challenge, running_time: Millis) -> Millis:
        named = [
            keys.of_challenge(challenge.id, "ended"),
            *(keys.CHALLENGES_DUE, keys.CHALLENGES_CHANGED, keys.SECRET_DEALS),
            *_open_lists(challenge.maker, challenge.group),
        ]
        given = challenge.id, fingerprint(challenge.deal), running_time, _CHANGES_KEPT_MS
        return int(await self._store.run(_END, named, *given))

    async def next_after(self, id: str) -> str | None:
        found = await self._store.call("GET", keys.of_challenge(id, "next"))
        return found.decode() if found else None

    async def list_for(self, player: str, challenge: Challenge) -> None:
        listed = keys.challenges_of(player)
        await self._store.call("ZADD", listed, challenge.opened, challenge.id)
        await self._store.call("ZREMRANGEBYRANK", listed, 0, -1 - _MOST_LISTED)

    async def note_change(self, id: str, running_time: Millis) -> None:
        await self._store.call("ZADD", keys.CHALLENGES_CHANGED, "GT", running_time, id)

    async def changed_since(self, running_time: Millis) -> list[str]:
        """Made, tried or ended at that moment or later, the earliest first."""
        return await self._ids("ZRANGE", keys.CHALLENGES_CHANGED, running_time, "+inf", "BYSCORE")

    async def latest_among(
        self, ids: Collection[str], running_time: Millis, most: int
    ) -> list[str]:
        """Those that changed last, and within a week."""
        times = await self._store.call("ZMSCORE", keys.CHALLENGES_CHANGED, *ids) if ids else []
        latest = sorted(
            ((float(at or 0), id) for at, id in zip(times, ids, strict=True)), reverse=True
        )
        return [id for at, id in latest[:most] if at and at >= running_time - _CHANGES_KEPT_MS]

    async def due(self, running_time: Millis) -> list[str]:
        return await self._ids("ZRANGE", keys.CHALLENGES_DUE, 0, running_time, "BYSCORE")

    async def of_player(self, player: str) -> list[str]:
        """The latest first. A group's is listed once the player has begun it."""
        return await self._ids("ZRANGE", keys.challenges_of(player), 0, -1, "REV")

    async def open_in(self, group: str) -> list[str]:
        return await self._ids("SMEMBERS", keys.open_challenges(group))

    async def with_secret(self, deal: Deal) -> str | None:
        """The challenge on this deal, until it has ended."""
        found = await self._store.call("HGET", keys.SECRET_DEALS, fingerprint(deal))
        return found.decode() if found else None

    async def merge(self, keep: str, other: str) -> None:
        for id in await self.of_player(other):
            old, _ = await self.get(id)
            sent_to = tuple(dict.fromkeys(keep if it == other else it for it in old.sent_to))
            new = replace(old, maker=keep if old.maker == other else old.maker, sent_to=sent_to)
            await self._store.call("SET", keys.of_challenge(id, "deal"), _JSON.dump_json(new))
            await self._store.call("SMOVE", *_open_lists(other, keep), id)
            await self.list_for(keep, new)
        await self.forget(other)

    async def forget(self, player: str) -> None:
        await self._store.call("UNLINK", keys.challenges_of(player), keys.open_challenges(player))

    async def _ids(self, *command: str | int) -> list[str]:
        return [id.decode() for id in await self._store.call(*command)]


def _open_lists(maker: str, group: str | None) -> list[str]:
    return [keys.open_challenges(maker), keys.open_challenges(group or maker)]


def _too_many() -> Refused:
    return Refused(Reason.TOO_MANY_CHALLENGES, f"at most {MOST_OPEN} open, for a player or a group")
