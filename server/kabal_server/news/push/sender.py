"""Taking pushes from the outbox to the services, each in a task of its own so that none waits."""

import asyncio
import json
import logging
from contextlib import suppress

from kabal_protocol.api.news import NewsItem
from kabal_protocol.wire.shapes import Millis
from kabal_server.news import keys
from kabal_server.news.items import NewsItems, words_for
from kabal_server.news.push import crypto, service
from kabal_server.news.push.outbox import FRESH_MS, Push, PushOutbox, digest, name_of
from kabal_server.news.push.service import Answer
from kabal_server.news.push.subscriptions import Subscription, Subscriptions
from kabal_server.news.words import Words
from kabal_server.players.ground import Ground
from kabal_server.runtime import metrics
from kabal_server.settings import DAY
from kabal_server.store import STORE_FAULTS

log = logging.getLogger(__name__)

LOOKING_MS = 23_000
"""A visible page says so every 20 seconds. One that has been silent for this long is not."""
_MOST_AT_ONCE = 200
_FIRST_PAUSE_MS = 2000
_KEPT_SECONDS = {"match_soon": 15 * 60, "room_has_people": 15 * 60}
"""How long a service holds it for a phone that is off. A challenge's news keeps for a day."""


class PushSender:
    def __init__(
        self, ground: Ground, items: NewsItems, subscriptions: Subscriptions, outbox: PushOutbox
    ) -> None:
        self._ground, self._store = ground, ground.store
        self._items = items
        self._subscriptions = subscriptions
        self._outbox = outbox
        self.under_way = 0

    async def note_looking(self, player: str) -> None:
        if await self._subscriptions.of(player):
            with suppress(*STORE_FAULTS):  # A full store must not keep a player out.
                looked = keys.push_looked(player)
                await self._store.call("SET", looked, self._store.now(), "PX", FRESH_MS)

    async def send_due(self) -> None:
        for push in await self._outbox.claim(_MOST_AT_ONCE - self.under_way):
            self.under_way += 1
            self._ground.tasks.spawn(self._serve(push))

    async def _serve(self, push: Push) -> None:
        try:
            is_fresh = self._store.now() < push.noticed_at + FRESH_MS
            again_at = await self._try(push) if is_fresh else None
            if again_at and again_at < push.noticed_at + FRESH_MS:
                await self._outbox.put_off(push, again_at)
            else:
                await self._outbox.remove(push)
        finally:
            self.under_way -= 1

    async def _try(self, push: Push) -> Millis | None:
        """When to try again, if ever."""
        player = await self._ground.players.merges.present_id(push.player)
        looked_at = int(await self._store.call("GET", keys.push_looked(player)) or 0)
        if push.noticed_at <= looked_at <= self._store.now() + LOOKING_MS:
            return None  # The page has shown it. A look from the future was by a wrong clock.
        if 0 < looked_at + LOOKING_MS - self._store.now() <= LOOKING_MS:
            return looked_at + LOOKING_MS  # Until it is clear whether the page is still open.
        item = next((it for it in await self._items.of(player) if name_of(it) == push.news), None)
        subscription = (await self._subscriptions.of(player)).get(push.device)
        if not (item and subscription):
            return None
        answer = await self._send(item, subscription)
        metrics.PUSHES.labels(answer.outcome).inc()
        if answer.outcome == "gone":
            if (await self._subscriptions.of(player)).get(push.device) == subscription:
                await self._subscriptions.drop(player, push.device)
        elif answer.outcome != "sent":
            facts = {"outcome": answer.outcome, "status": answer.status}
            log.warning("A push did not reach its service", extra=facts)
        if answer.outcome != "failed":
            return None
        now = self._store.now()  # Each pause is as long as all before it, so ten tries at most.
        return now + max(_FIRST_PAUSE_MS, now - push.noticed_at, 1000 * answer.wait_seconds)

    async def _send(self, item: NewsItem, to: Subscription) -> Answer:
        url = service.allowed_url(to.browser.endpoint, self._ground.settings.push_origins)
        if not url:
            return Answer("refused")
        title, line = words_for(item, Words(to.language))
        topic, key = digest(item.topic), await self._subscriptions.key()
        message = {"kind": item.kind, "title": title, "body": line, "link": item.link, "tag": topic}
        body = await asyncio.to_thread(
            crypto.encrypted, json.dumps(message, ensure_ascii=False).encode(), to.browser.keys
        )
        signed = await asyncio.to_thread(crypto.authorization, key, str(url.origin()), to.contact)
        headers = {
            "Authorization": signed,
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "Topic": topic,
            "TTL": str(_KEPT_SECONDS.get(item.kind, DAY)),
        }
        return await service.post(url, body, headers)
