"""A player's credentials: a token for each device, and a link or a short code that makes more."""

import re
import secrets

from kabal_protocol.api.players import Devices
from kabal_protocol.reasons import Reason, Refused
from kabal_server.players import keys
from kabal_server.players.players import Player, Players, hash_of, new_secret, owner_of, secret_in
from kabal_server.store import Script, Store

CODE_MINUTES = 10
MOST_DEVICES = 20
"""Each use of a link or a code adds a token. Past this many, the oldest is signed out."""

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 8  # 39 bits. With the limit on guesses, that is out of reach in ten minutes.
_REDEEM = Script(__file__, "redeem")
_TOKEN = "token:"
_MERGED_LINK = "link:"
"""Starts the field of a personal link that came with a merge."""
_PUSH = "push:"
"""Starts the field of a device's subscription to push. The hash of its token follows."""


def is_credential(field: str) -> bool:
    """Of a player's hash."""
    return field == "link" or field.startswith((_TOKEN, _MERGED_LINK, _PUSH))


class Credentials:
    def __init__(self, store: Store, players: Players) -> None:
        self._store = store
        self._players = players

    async def devices(self, player: str) -> Devices:
        fields = await self._fields_of(player)
        has_link = bool(fields.get("link") or _newest_first(fields, _MERGED_LINK))
        return Devices(count=len(_newest_first(fields, _TOKEN)), has_link=has_link)

    async def make_link(self, player: str) -> str:
        """A new secret in place of any earlier one."""
        secret = new_secret(player)
        await self._players.keep([player])
        await self.revoke_link(player)
        await self._players.update(player, link=hash_of(secret))
        return secret

    async def revoke_link(self, player: str) -> None:
        merged = _newest_first(await self._fields_of(player), _MERGED_LINK)
        await self._store.call("HDEL", keys.player(player), "link", *merged)

    async def make_code(self, player: str) -> str:
        """A new short code in place of any earlier one."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if earlier := await self._store.call("HGET", keys.player(player), "code"):
            await self._store.call("DEL", keys.short_code(earlier.decode()))
        await self._players.update(player, code=hash_of(code))
        await self._store.call(
            "SET", keys.short_code(hash_of(code)), player, "EX", CODE_MINUTES * 60
        )
        return f"{code[:4]}-{code[4:]}"

    async def redeem(self, pasted: str) -> tuple[Player, str]:
        """The player of a personal link or a short code, and a new token."""
        if secret := secret_in(pasted):
            kind, owner = "link", owner_of(secret)
        elif secret := _code_in(pasted):
            stored = await self._store.call("GET", keys.short_code(hash_of(secret)))
            kind, owner = "code", stored and stored.decode()
        else:
            raise Refused(Reason.BAD_LINK, "that is neither a personal link nor a code")
        if owner and await self._add(token := new_secret(owner), kind, hash_of(secret)):
            return await self._players.sign_in(token), token
        raise Refused(Reason.BAD_LINK)

    async def expect_device(self, player: str, proof: str) -> None:
        """On the operator's word, hold a device's place for whoever has the secret with this hash.

        It counts, moves in a merge and is signed out as any device is.
        """
        await self._players.update(player, **{_TOKEN + proof: self._store.now()})

    async def claim_device(self, token: str, proof: str) -> None:
        """Put a token in the place that was held, if it still is. Safe to repeat."""
        await self._add(token, "token", proof)

    async def ways_in(self, player: str) -> set[str]:
        """The hashes of the player's tokens and personal links, each after its kind."""
        return set(_ways_in(await self._fields_of(player)).values())

    async def keep_only(self, player: str, kept: set[str]) -> None:
        """Drop any code, and all `ways_in` but these. A device may be adding more meanwhile."""
        while True:
            ways = _ways_in(await self._fields_of(player))
            dropped = [field for field, way in ways.items() if way not in kept]
            if not await self._store.call("HDEL", keys.player(player), "code", *dropped):
                return

    async def sign_out_others(self, player: str, token: str) -> bool:
        """Whether there were any. One of them may have made a code, so that goes too."""
        tokens = _newest_first(await self._fields_of(player), _TOKEN)
        others = set(tokens) - {_TOKEN + hash_of(token)}
        await self._store.call("HDEL", keys.player(player), "code", *others)
        await self.subscriptions(player)  # Which drops theirs.
        return bool(others)

    async def subscribe(self, player: str, device: str, subscription: str) -> None:
        await self._players.update(player, **{_PUSH + device: subscription})

    async def unsubscribe(self, player: str, device: str) -> None:
        await self._store.call("HDEL", keys.player(player), _PUSH + device)

    async def subscriptions(self, player: str) -> dict[str, str]:
        """By device. Any whose device is signed out, or whose player is banned, is dropped here."""
        fields = await self._fields_of(player)
        found = {f.removeprefix(_PUSH): it for f, it in fields.items() if f.startswith(_PUSH)}
        for device in [*found]:
            if fields.get("banned") or _TOKEN + device not in fields:
                await self.unsubscribe(player, device)
                del found[device]
        return found

    async def move(self, player: str, *, to: str) -> None:
        """Let one player's devices and personal link sign in as another. Safe to repeat."""
        fields = await self._fields_of(player)
        moved: dict[str, str | int] = {
            f: at for f, at in fields.items() if is_credential(f) and f != "link"
        }
        if link := fields.get("link"):
            moved[_MERGED_LINK + link] = self._store.now()
        if moved:
            await self._players.update(to, **moved)
            await self._store.call("HDEL", keys.player(player), "link", *moved)

    async def _add(self, token: str, kind: str, proof: str) -> bool:
        player = await self._players.merges.present_id(owner_of(token) or "")
        field = _TOKEN + hash_of(token)
        tokens = _newest_first(await self._fields_of(player), _TOKEN)
        others = [other for other in tokens if other not in (field, _TOKEN + proof)]
        oldest = others[MOST_DEVICES - 1 :]
        return bool(
            await self._store.run(_REDEEM, [keys.player(player)], kind, proof, field, *oldest)
        )

    async def _fields_of(self, player: str) -> dict[str, str]:
        stored = await self._store.call("HGETALL", keys.player(player))
        return {field.decode(): value.decode() for field, value in stored.items()}


def _newest_first(fields: dict[str, str], kind: str) -> list[str]:
    """The fields of one kind, each of which holds when it was made."""
    return sorted((it for it in fields if it.startswith(kind)), key=lambda it: -int(fields[it]))


def _ways_in(fields: dict[str, str]) -> dict[str, str]:
    """By field. The player's own link goes by the name that a merge would give it."""
    ways = {field: field for field in fields if field.startswith((_TOKEN, _MERGED_LINK))}
    return ways | {"link": _MERGED_LINK + link} if (link := fields.get("link")) else ways


def _code_in(pasted: str) -> str | None:
    """Typed in any case and with any spaces or dashes, or after a link's #."""
    code = re.sub(r"[\W_]", "", pasted.rpartition("#")[2]).upper()
    return code if len(code) == _CODE_LENGTH else None
