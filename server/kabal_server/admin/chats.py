"""What the operator does to a group's chat. Nothing else gives the server an address to call."""

from dataclasses import dataclass, replace

from kabal_protocol.api.chats import ChatChoice, ChatLanguage, ChatState, GroupChat, GroupChats
from kabal_protocol.name_key import name_key
from kabal_protocol.reasons import Reason, Refused
from kabal_server.admin.action_log import ActionLog
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.news.chat import webhook
from kabal_server.news.chat.outbox import Outbox
from kabal_server.news.chat.stored import Chat, StoredChats
from kabal_server.news.chat.writer import PostWriter
from kabal_server.players.players import Players
from kabal_server.store import Store


@dataclass(frozen=True, slots=True)
class Chats:
    store: Store
    stored: StoredChats
    outbox: Outbox
    writer: PostWriter
    groups: Groups
    players: Players
    actions: ActionLog

    async def listed(self, name: str, limit: int) -> GroupChats:
        """The groups whose name holds this text, in any case. It reads every group."""
        connected, wanted = await self.stored.by_group(), name_key(name)
        by_id = {it.id: it async for it in self.groups.every() if wanted in name_key(it.name)}
        found = [*by_id.values()]
        found.sort(key=lambda it: (it.id not in connected, -len(it.members), it.name, it.id))
        return GroupChats(total=len(found), groups=[await self._shown(it) for it in found[:limit]])

    async def connect(self, by: str, id: str, choice: ChatChoice) -> GroupChat:
        """With a chat already, what waited for the old address goes to the new one."""
        group, address = await self.groups.get(id), webhook.check_address(choice.address)
        before = await self.stored.of(group.id)
        since = before.since if before else self.store.now()
        chat = Chat(service=choice.service, address=address, language=choice.language, since=since)
        await self.stored.save(group.id, chat)
        await self.stored.forget_attempts(group.id)
        await self.actions.add(by, "connect_chat", group=group.id)
        return await self._shown(group)

    async def set_language(self, by: str, id: str, language: ChatLanguage) -> GroupChat:
        group, chat = await self._connected(id)
        await self.stored.save(group.id, replace(chat, language=language))
        await self.actions.add(by, "change_chat", group=group.id)
        return await self._shown(group)

    async def send_test(self, by: str, id: str) -> GroupChat:
        """At once and not through the outbox, so that the operator sees how it went."""
        group, chat = await self._connected(id)
        await self.actions.add(by, "test_chat", group=group.id)
        post = await self.writer.test(group, chat)
        answer = await webhook.send(post, chat.service, chat.address, self.store.now())
        await self.stored.note(group.id, answer)
        return await self._shown(group)

    async def disconnect(self, by: str, id: str) -> GroupChat:
        group, _ = await self._connected(id)
        await self.stored.delete(group.id)
        await self.outbox.clear(group.id)
        await self.actions.add(by, "disconnect_chat", group=group.id)
        return await self._shown(group)

    async def _connected(self, id: str) -> tuple[Group, Chat]:
        group = await self.groups.get(id)
        if not (chat := await self.stored.of(group.id)):
            raise Refused(Reason.NOT_FOUND, "that group has no chat: connect one first")
        return group, chat

    async def _shown(self, group: Group) -> GroupChat:
        state = None
        if chat := await self.stored.of(group.id):
            state = ChatState(
                service=chat.service,
                language=chat.language,
                waiting=await self.outbox.size(group.id),
                last=await self.stored.last_attempt(group.id),
            )
        owner = (await self.players.names([group.owner]))[group.owner]
        return GroupChat(
            group=group.id, name=group.name, owner=owner, members=len(group.members), chat=state
        )
