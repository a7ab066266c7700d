"""The keys of groups' chats, which share one cluster slot."""

CHATS = "kabal:{chat}:chats"
_CHAT_WORK = "kabal:{chat}:work:"
CHATS_CURSOR = f"{_CHAT_WORK}cursor"
CHATS_DUE = f"{_CHAT_WORK}due"
NOT_IN_BACKUPS = (_CHAT_WORK,)  # So a restore posts no history.

chat_outbox = "kabal:{{chat}}:work:outbox:{}".format
chat_seen = "kabal:{{chat}}:work:seen:{}".format
chat_attempts = "kabal:{{chat}}:work:attempts:{}".format
