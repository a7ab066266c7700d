"""The keys of groups' chats, which share one cluster slot."""

CHATS = "kabal:{chat}:chats"
_CHAT_WORK = "kabal:{chat}:work:"
CHATS_CURSOR = f"{_CHAT_WORK}cursor"
CHATS_DUE = f"{_CHAT_WORK}due"
NOT_IN_BACKUPS = (_CHAT_WORK,)  # So a restore posts no history.


def chat_outbox(group: str) -> str:
    return f"{_CHAT_WORK}outbox:{group}"


def chat_seen(group: str) -> str:
    return f"{_CHAT_WORK}seen:{group}"


def chat_attempts(group: str) -> str:
    return f"{_CHAT_WORK}attempts:{group}"
