"""Groups' chats, as the operator sees them. No reply has a place for a webhook's address."""

from typing import Annotated, Literal

from pydantic import Field

from kabal_protocol.wire.shapes import Millis, Shape, StrictShape

ChatService = Literal["slack", "teams", "discord", "json"]
ChatLanguage = Literal["en", "nb"]


class ChatChoice(StrictShape):
    service: ChatService
    address: Annotated[str, Field(repr=False)]
    language: ChatLanguage = "en"


class ChatChange(StrictShape):
    language: ChatLanguage


class ChatAttempt(Shape):
    """One try at posting."""

    at: Millis
    outcome: str
    """`sent`, `busy`, `failed`, `refused`, `wrong_address`, `not_allowed`, `unreachable` or
    `no_answer`."""
    status: int | None = None
    """The HTTP status, if there was an answer."""


class ChatState(Shape):
    service: ChatService
    language: ChatLanguage
    waiting: int
    """Posts that have not got through yet."""
    last: ChatAttempt | None


class GroupChat(Shape):
    group: str
    name: str
    owner: str
    """The owner's name, which tells groups of one name apart."""
    members: int
    chat: ChatState | None


class GroupChats(Shape):
    total: int
    groups: list[GroupChat]
    """Those with a chat first, then the largest."""
