"""The operator's devices, and the links that make them. Only hashes of secrets are stored.

A device's token is no player's: where a request comes from, and who plays there, prove nothing.
"""

import secrets

from kabal_protocol.api.operator import OperatorDevice, OperatorDevices, OperatorLink
from kabal_protocol.reasons import Reason, Refused
from kabal_server.admin import keys
from kabal_server.admin.action_log import ActionLog
from kabal_server.players.players import hash_of
from kabal_server.store import Script, Store
from kabal_server.store.clock import Jump

LINK_MINUTES = 60
MOST_DEVICES = 20
"""With the unused links."""

_REDEEM = Script(__file__, "redeem_operator_link")
# In this order, since an Android also says Linux and an iPhone says Mac.
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def system_in(user_agent: str) -> str:
    return next((name for name in _SYSTEMS if name in user_agent), "")


class Operators:
    def __init__(self, store: Store, actions: ActionLog) -> None:
        self._store = store
        self._actions = actions

    async def device_with(self, token: str) -> OperatorDevice | None:
        stored = token and await self._store.call("HGET", keys.OPERATOR_DEVICES, hash_of(token))
        return OperatorDevice.model_validate_json(stored) if stored else None

    async def devices(self) -> OperatorDevices:
        devices = sorted((await self._by_hash()).values(), key=lambda device: device.since)
        links = await self._store.call("ZCOUNT", keys.OPERATOR_LINKS, self._store.now(), "+inf")
        return OperatorDevices(devices=devices, unused_links=links)

    async def make_link(self, by: str, links_start: str) -> OperatorLink:
        known = await self.devices()
        if len(known.devices) + known.unused_links >= MOST_DEVICES:
            raise Refused(
                Reason.TOO_MANY_OPERATORS, f"at most {MOST_DEVICES} devices and links: revoke some"
            )
        secret = secrets.token_urlsafe(24)
        expires_at = self._store.now() + LINK_MINUTES * 60_000
        await self._store.call("ZADD", keys.OPERATOR_LINKS, expires_at, hash_of(secret))
        await self._actions.add(by, "make_link")
        return OperatorLink(url=f"{links_start}/operator#{secret}", minutes=LINK_MINUTES)

    async def redeem(self, secret: str, user_agent: str) -> tuple[OperatorDevice, str]:
        """The new device and its token."""
        system = system_in(user_agent)
        device = OperatorDevice(id=secrets.token_hex(3), system=system, since=self._store.now())
        token = secrets.token_urlsafe(24)
        if not await self._store.run(
            _REDEEM,
            [keys.OPERATOR_LINKS, keys.OPERATOR_DEVICES],
            *(hash_of(secret), hash_of(token), device.model_dump_json()),
        ):
            raise Refused(Reason.BAD_LINK, "it is used, expired or revoked")
        await self._actions.add(device.id, "use_link")
        return device, token

    async def revoke_device(self, by: str, id: str) -> None:
        """Unused links go too, since that device may have made one."""
        hashes = [hash for hash, device in (await self._by_hash()).items() if device.id == id]
        if not hashes:
            raise Refused(Reason.NOT_FOUND, "no operator's device has that id")
        await self._store.call("HDEL", keys.OPERATOR_DEVICES, *hashes)
        await self._store.call("DEL", keys.OPERATOR_LINKS)
        await self._actions.add(by, "revoke_device", device=id)

    async def revoke_links(self, by: str) -> None:
        await self._store.call("DEL", keys.OPERATOR_LINKS)
        await self._actions.add(by, "revoke_links")

    async def undo(self, jump: Jump) -> None:
        """A link that was made meanwhile would otherwise work until the clock had caught up."""
        latest = jump.now + LINK_MINUTES * 60_000
        await self._store.call("ZREMRANGEBYSCORE", keys.OPERATOR_LINKS, f"({latest}", "+inf")

    async def _by_hash(self) -> dict[bytes, OperatorDevice]:
        stored = await self._store.call("HGETALL", keys.OPERATOR_DEVICES)
        return {hash: OperatorDevice.model_validate_json(one) for hash, one in stored.items()}
