"""Which group posts where, and how its last try went."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from kabal_protocol.api.chats import ChatAttempt, ChatLanguage, ChatService
from kabal_protocol.wire.shapes import Millis
from kabal_server.news import keys
from kabal_server.news.chat.webhook import Answer
from kabal_server.store import Store


@dataclass(frozen=True, slots=True, kw_only=True)
class Chat:
    service: ChatService
    address: str = field(repr=False)
    language: ChatLanguage
    since: Millis
    """Nothing that happened earlier is posted."""


_JSON = TypeAdapter(Chat)


class StoredChats:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, group: str) -> Chat | None:
        stored = await self._store.call("HGET", keys.CHATS, group)
        return _JSON.validate_json(stored) if stored else None

    async def by_group(self) -> dict[str, Chat]:
        stored = await self._store.call("HGETALL", keys.CHATS)
        return {group.decode(): _JSON.validate_json(chat) for group, chat in stored.items()}

    async def save(self, group: str, chat: Chat) -> None:
        await self._store.call("HSET", keys.CHATS, group, _JSON.dump_json(chat))

    async def delete(self, group: str) -> None:
        await self._store.call("HDEL", keys.CHATS, group)
        await self.forget_attempts(group)

    async def note(self, group: str, answer: Answer) -> int:
        """Returns how many tries in a row have not got through."""
        attempt = ChatAttempt(at=self._store.now(), outcome=answer.outcome, status=answer.status)
        key = keys.chat_attempts(group)
        await self._store.call("HSET", key, "last", attempt.model_dump_json())
        if answer.outcome != "sent":
            return int(await self._store.call("HINCRBY", key, "failures", 1))
        await self._store.call("HDEL", key, "failures")
        return 0

    async def last_attempt(self, group: str) -> ChatAttempt | None:
        stored = await self._store.call("HGET", keys.chat_attempts(group), "last")
        return ChatAttempt.model_validate_json(stored) if stored else None

    async def forget_attempts(self, group: str) -> None:
        await self._store.call("DEL", keys.chat_attempts(group))
