"""Taking posts from the outbox to the chats, each in a task of its own so that none waits."""

import asyncio
import logging

from kabal_server.news.chat import webhook
from kabal_server.news.chat.outbox import DAY_MS, Claim, Outbox
from kabal_server.news.chat.posts import Topic
from kabal_server.news.chat.stored import Chat, StoredChats
from kabal_server.news.chat.webhook import Answer
from kabal_server.news.chat.writer import PostWriter
from kabal_server.runtime import metrics
from kabal_server.runtime.tasks import RETRY_SECONDS, Tasks
from kabal_server.store import STORE_FAULTS, Store

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 20
_PAUSE_MS = 1000  # Slack takes one post a second.
_PARKED_MS = 30_000
_LONGEST_PAUSE_MS = 15 * 60 * 1000


class PostSender:
    def __init__(
        self, store: Store, chats: StoredChats, outbox: Outbox, writer: PostWriter, tasks: Tasks
    ) -> None:
        self._store = store
        self._chats = chats
        self._outbox = outbox
        self._writer = writer
        self._tasks = tasks
        self.under_way = 0

    async def send_due(self) -> None:
        for claim in await self._outbox.claim(_MOST_AT_ONCE - self.under_way):
            self.under_way += 1
            self._tasks.spawn(self._serve(claim))

    async def _serve(self, claim: Claim) -> None:
        try:
            await self._send_oldest(claim)
        finally:
            self.under_way -= 1

    async def _send_oldest(self, claim: Claim) -> None:
        topic, chat = await self._outbox.oldest(claim.group), await self._chats.of(claim.group)
        if topic and chat and await self._is_parked(claim.group, chat):
            return await self._outbox.release(claim, None, _PARKED_MS)
        post = await self._writer.write(claim.group, topic, chat) if topic and chat else None
        if not (topic and chat and post):
            return await self._outbox.release(claim, topic, 0)
        now = self._store.now()
        if now + webhook.ANSWER_SECONDS * 1000 >= claim.until:
            return None  # The store was slow, and another node could take over in mid-post.
        answer = await webhook.send(post, chat.service, chat.address, now)
        metrics.CHAT_POSTS.labels(chat.service, answer.outcome).inc()
        if answer.outcome != "sent":
            facts = {"service": chat.service, "outcome": answer.outcome, "status": answer.status}
            log.warning("A post did not reach its chat", extra=facts)
        while True:  # An answer that is not stored would have the post sent again.
            try:
                return await self._keep(claim, topic, chat, answer)
            except STORE_FAULTS:
                await asyncio.sleep(RETRY_SECONDS)

    async def _is_parked(self, group: str, chat: Chat) -> bool:
        """Until it is connected again: Discord shuts out whoever keeps calling a dead webhook."""
        last = await self._chats.last_attempt(group)
        return chat.service == "discord" and last is not None and last.outcome == "wrong_address"

    async def _keep(self, claim: Claim, topic: Topic, chat: Chat, answer: Answer) -> None:
        is_current = await self._chats.of(claim.group) == chat
        failures = await self._chats.note(claim.group, answer) if is_current else 0
        pause_ms = min(_PAUSE_MS << failures, _LONGEST_PAUSE_MS)
        asked_ms = round(min(answer.wait_seconds * 1000, DAY_MS))
        done = topic if answer.is_final else None
        await self._outbox.release(claim, done, max(pause_ms, asked_ms))
