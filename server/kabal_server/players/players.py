"""Players: a name and secret tokens, of which only hashes are stored."""

import hashlib
import re
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import aclosing
from dataclasses import dataclass
from functools import lru_cache

from kabal_protocol.name_key import name_key
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.players import keys
from kabal_server.players.merges import Merges
from kabal_server.players.name_index import NameIndex
from kabal_server.players.names import Shown, check_name, free_label, split_number
from kabal_server.settings import Settings
from kabal_server.store import Script, Store
from kabal_server.store.clock import Jump

_CREATE = Script(__file__, "create")
_SIGN_IN = Script(__file__, "sign_in")
_FORGET_GUEST = Script(__file__, "forget_guest")
_UPDATE = Script(__file__, "update")
_ID = re.compile(r"[0-9a-f]{16}")
_SECRET = re.compile(rf"({_ID.pattern})\.[\w-]{{32}}", re.ASCII)
_MOMENTS = ("created", "seen", "named")
_PROFILE = ("name", "bot", "room", "banned", "created", "label", "seen", "no_rival")

_Row = list[bytes | None]


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    bot: bool
    """Has declared itself a program, at any time, and so reaches no board."""
    room: str | None = None
    """The room that the player was last in."""
    label: str = ""
    """The name with its number, for a player who has been given one."""


_key_of_label = lru_cache(4096)(name_key)
"""Folding names would otherwise be the dearest part of a long list."""


def new_secret(player: str) -> str:
    """A token or a personal link. It starts with its player's id, so it needs no index."""
    return f"{player}.{secrets.token_urlsafe(24)}"


def owner_of(secret: str) -> str | None:
    match = _SECRET.fullmatch(secret)
    return match[1] if match else None


def secret_in(text: str) -> str | None:
    """A personal link's secret, whatever address and words were pasted with it."""
    match = _SECRET.search(text)
    return match[0] if match else None


def hash_of(secret: str) -> str:
    # A secret is 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def has_players(store: Store) -> bool:
    async with aclosing(store.scan(keys.player("*"))) as batches:
        return bool(await anext(batches, None))


def _label_if_current(name: str, label: str) -> str:
    """A label may have been given just as the player took another name."""
    return label if label.rpartition(" (")[0] == name else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile(Player):
    """A player as looked up by id, with no token."""

    banned: bool
    created_at: Millis
    last_visit: Millis | None
    offers_runs: bool


def _profile(player: str, row: _Row) -> Profile:
    name, bot, room, banned, at, label, seen, no_rival = ((field or b"").decode() for field in row)
    return Profile(
        *(player, name, bot == "1", room or None, _label_if_current(name, label)),
        banned=bool(banned),
        created_at=int(at),
        last_visit=int(seen) if seen else None,
        offers_runs=not no_rival,
    )


def with_number(namesakes: list[Profile], number: str) -> list[Profile]:
    """All of them if none has it, since "Kim (2)" may have been merged into "Kim"."""
    return [one for one in namesakes if (one.label or one.name).endswith(number)] or namesakes


class Players:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._guest_ms = 1000 * settings.unused_guest_seconds
        self._index = NameIndex(store)
        self.merges = Merges(store)

    async def create(self, name: str, *, bot: bool = False) -> tuple[Player, str]:
        """A new guest and their token."""
        name = check_name(name)
        player = Player(await self._new_id(), name, bot)
        token = new_secret(player.id)
        await self._store.run(
            _CREATE,
            [keys.player(player.id)],
            *(player.name, int(bot), hash_of(token)),
        )
        await self._index.add({player.id: player.name})
        return player, token

    async def _new_id(self) -> str:
        """Its last digit is the player's colour. Those who arrive together each get their own."""
        turn = await self._store.call("INCR", keys.COLOUR_TURN)
        return f"{secrets.token_hex(8)[:-1]}{turn % 16:x}"

    async def sign_in(self, token: str, *, even_banned: bool = False) -> Player:
        player, found = await self._holder_of(token)
        name, bot, room, banned, label = ((field or b"").decode() for field in found)
        if banned and not even_banned:
            raise Refused(Reason.BANNED)
        return Player(player, name, bot == "1", room or None, _label_if_current(name, label))

    async def _holder_of(self, token: str) -> tuple[str, _Row]:
        """A merge takes a token to the kept player, and a second one may be doing so just now."""
        if not (owner := owner_of(token)):
            raise Refused(Reason.BAD_TOKEN)
        kept, ids = owner, [owner]
        while True:
            for id in reversed(ids):  # The way that tokens move, so that none slips past.
                if row := await self._store.run(_SIGN_IN, [keys.player(id)], hash_of(token)):
                    return id, row
            searched, kept = kept, await self.merges.present_id(owner)
            if kept == searched:
                raise Refused(Reason.BAD_TOKEN)
            ids = await self.merges.ids_of(kept)

    async def update(self, player: str, **fields: str | int) -> bool:
        """Set fields or, with "", clear them, unless the player has been deleted or has expired."""
        pairs = [part for pair in fields.items() for part in pair]
        return bool(await self._store.run(_UPDATE, [keys.player(player)], *pairs))

    async def practice_rooms(self, player: str) -> list[str]:
        codes: bytes | None = await self._store.call("HGET", keys.player(player), "practice")
        return (codes or b"").decode().split()

    async def stopwatch(self, player: str) -> bytes | None:
        """On their latest practice game with no room."""
        stored: bytes | None = await self._store.call("HGET", keys.player(player), "stopwatch")
        return stored

    async def daily_request(self, player: str) -> str:
        """The day of their latest request for today's daily, and that request's name."""
        noted: bytes | None = await self._store.call("HGET", keys.player(player), "daily_request")
        return (noted or b"").decode()

    async def rename(self, player: str, typed: str) -> str:
        name = check_name(typed)
        before = await self._store.call("HGET", keys.player(player), "name")
        if not await self.update(player, name=name, label="", named=self._store.now()):
            raise Refused(Reason.NO_SUCH_PLAYER)
        await self._forget(player, before)
        await self._index.add({player: name})
        return name

    async def begin_deletion(self, player: str) -> None:
        """The first step, by which a restore finishes one that its backup caught half way."""
        await self._store.call("ZADD", keys.DELETIONS, "NX", self._store.now(), player)

    async def erase(self, player: str) -> None:
        """The last step of a deletion: the name, the tokens and the link."""
        name = await self._store.call("HGET", keys.player(player), "name")
        await self._store.call("DEL", keys.player(player))
        await self._forget(player, name)

    async def profile(self, player: str) -> Profile:
        """For an id that was merged away, the kept player's."""
        if _ID.fullmatch(player):
            id, row = (await self._rows([player], *_PROFILE))[player]
            if row[0]:
                return _profile(id, row)
        raise Refused(Reason.NO_SUCH_PLAYER)

    async def public_profile(self, player: str) -> Profile:
        profile = await self.profile(player)
        if profile.banned:
            raise Refused(Reason.NO_SUCH_PLAYER)
        return profile

    async def with_name(self, typed: str) -> list[Profile]:
        """Those who may be meant by a name, or by a label such as "Kim (2)"."""
        name, number = split_number(typed)
        labelled = with_number(await self._namesakes(name), number) if number else []
        return await self._namesakes(typed) + labelled

    async def _namesakes(self, name: str) -> list[Profile]:
        """The people whose name looks like this one, the oldest first. None is banned."""
        rows = await self._rows(await self._index.candidates(name), *_PROFILE)
        found = (_profile(id, row) for id, row in dict(rows.values()).items() if row[0])
        same = (one for one in found if name_key(one.name) == name_key(name))
        return sorted(
            (one for one in same if not (one.bot or one.banned)), key=lambda one: one.created_at
        )

    async def named(self, part: str) -> AsyncIterator[Profile]:
        """Those whose name holds this text, in any case. It reads every player."""
        wanted = name_key(part)
        seen: set[str] = set()
        async for batch in self._store.scan(keys.player("*")):
            new = [*set(batch) - seen]
            seen.update(new)
            rows = await self._store.for_each("HMGET", new, *_PROFILE)
            for key, row in zip(new, rows, strict=True):
                # A guest may have expired meanwhile.
                if row[0] and wanted in name_key(row[0].decode()):
                    yield _profile(key.rpartition(":")[2], row)

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        """Results and boards hold ids alone, so a new name or a deletion shows everywhere."""
        found = await self._rows(players, "name")
        return {id: (name or b"").decode() for id, (_, (name,)) in found.items()}

    async def shown(self, players: Iterable[str]) -> dict[str, Shown]:
        """What to call players who are listed together, which is the same on every page.

        When two of one name are first listed together, whoever took the name later gets a
        number, and keeps it. So nobody has a number for a namesake whom they never meet.
        """
        found = await self._rows(players, "name", "label", "named", "created")
        shown, order = {}, []
        for id, (name, label, named, created) in dict(found.values()).items():
            text = (name or b"").decode()
            shown[id] = Shown(text, (label and _label_if_current(text, label.decode())) or text)
            order.append((int(named or created or 0), id))
        taken, given = {_key_of_label(one.label) for one in shown.values()}, set()
        for _, id in sorted(order) if len(taken) < len(shown) else ():
            one = shown[id]
            if one.name and _key_of_label(one.label) in given:
                one = shown[id] = Shown(
                    one.name, free_label(one.name, taken | {name_key(one.name)})
                )
                taken.add(_key_of_label(one.label))
                await self.update(id, label=one.label)
            given.add(_key_of_label(one.label))
        return {asked: shown[id] for asked, (id, _) in found.items()}

    async def banned_among(self, players: Iterable[str]) -> set[str]:
        asked = list(players)
        marks = await self._store.for_each("HGET", [*map(keys.player, asked)], "banned")
        return {id for id, mark in zip(asked, marks, strict=True) if mark}

    async def offer_runs(self, player: str, *, offer: bool) -> None:
        await self.update(player, no_rival="" if offer else "1")

    async def offering_runs(self, players: Iterable[str]) -> dict[str, str]:
        """The names of those whose runs may be someone's rival. None is deleted or banned."""
        found = await self._rows(players, "name", "banned", "bot", "no_rival")
        return {
            id: name.decode()
            for id, (_, (name, banned, bot, no_rival)) in found.items()
            if name and not (banned or no_rival or bot == b"1")
        }

    async def keep(self, players: Iterable[str]) -> None:
        """These guests have something to lose now, and never expire."""
        await self._store.for_each("HDEL", [*map(keys.player, players)], "guest")

    async def forget_unused_guests(self, now: Millis) -> None:
        """Not by Redis's expiry, which a clock that is wrong for a moment would set off."""
        since = now - self._guest_ms
        async for found in self._store.scan(keys.player("*")):
            rows = await self._store.for_each("HMGET", found, "guest", "seen")
            for key, (guest, seen) in zip(found, rows, strict=True):
                if guest and int(seen) < since:
                    await self._store.run(_FORGET_GUEST, [key], since)

    async def undo(self, jump: Jump) -> None:
        async for found in self._store.scan(keys.player("*")):
            rows = await self._store.for_each("HMGET", found, *_MOMENTS)
            for key, row in zip(found, rows, strict=True):
                moments = {name: int(at or 0) for name, at in zip(_MOMENTS, row, strict=True)}
                if early := {
                    name: jump.true_time(at) for name, at in moments.items() if at > jump.now
                }:
                    await self.update(key.rpartition(":")[2], **early)

    async def _forget(self, player: str, name: bytes | None) -> None:
        """A name that is gone must leave the index and, by `Upkeep`, the store's file."""
        if name:
            await self._index.remove(player, name.decode())
        await self._store.call("HINCRBY", keys.UPKEEP, "erased", 1)

    async def _rows(self, players: Iterable[str], *fields: str) -> dict[str, tuple[str, _Row]]:
        """By the id asked for, the present id and these fields, of which the first is the name."""

        async def read(ids: list[str]) -> dict[str, _Row]:
            rows = await self._store.for_each("HMGET", [*map(keys.player, ids)], *fields)
            return dict(zip(ids, rows, strict=True))

        rows = await read(list(set(players)))
        kept = await self.merges.among(id for id, row in rows.items() if not row[0])
        present = {id: kept.get(id, id) for id in rows}
        if kept:
            rows |= await read(list(kept.values()))
        return {asked: (id, rows[id]) for asked, id in present.items()}
