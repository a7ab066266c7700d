"""Each device's subscription, and the server's key to which all of them are tied.

One lies beside its device's token, so a deletion, a merge and a restore treat the two alike.
"""

import asyncio

from pydantic import BaseModel

from kabal_protocol.api.chats import ChatLanguage
from kabal_protocol.api.push import PushSubscription
from kabal_protocol.reasons import Reason, Refused
from kabal_server.news import keys
from kabal_server.news.push import crypto
from kabal_server.news.push.service import allowed_url
from kabal_server.players.ground import Ground


class Subscription(BaseModel):
    browser: PushSubscription
    language: ChatLanguage
    contact: str
    """Where the device has Kabal. A push service wants to know who is sending."""


class Subscriptions:
    def __init__(self, ground: Ground) -> None:
        self._store = ground.store
        self._credentials = ground.credentials
        self._origins = ground.settings.push_origins

    async def check(self, offered: PushSubscription) -> None:
        if not allowed_url(offered.endpoint, self._origins):
            raise Refused(
                Reason.BAD_PUSH_ADDRESS,
                "give a browser's own push service over https, or one in KABAL_PUSH_ORIGINS",
            )
        try:
            await asyncio.to_thread(crypto.encrypted, b"?", offered.keys)
        except ValueError:
            detail = "keys: give a P-256 point and a secret of 16 bytes, in base64url"
            raise Refused(Reason.BAD_MESSAGE, detail) from None

    async def of(self, player: str) -> dict[str, Subscription]:
        """By device, which is the hash of a token."""
        stored = await self._credentials.subscriptions(player)
        return {device: Subscription.model_validate_json(text) for device, text in stored.items()}

    async def add(self, player: str, device: str, new: Subscription) -> None:
        """In place of the device's last, and of any that its browser made with another token."""
        for other, old in (await self.of(player)).items():
            if other != device and old.browser.endpoint == new.browser.endpoint:
                await self.drop(player, other)
        await self._credentials.subscribe(player, device, new.model_dump_json())

    async def drop(self, player: str, device: str) -> None:
        await self._credentials.unsubscribe(player, device)

    async def has_been_asked_for(self) -> bool:
        return bool(await self._store.call("EXISTS", keys.PUSH_KEY))

    async def key(self) -> bytes:
        """Made when it is first wanted. Of two nodes that do so at once, the first counts."""
        if not await self.has_been_asked_for():
            await self._store.call(
                "SET", keys.PUSH_KEY, await asyncio.to_thread(crypto.new_key), "NX"
            )
        return bytes(await self._store.call("GET", keys.PUSH_KEY))
