"""The keys of groups' chats and of push. Each of the two has one cluster slot."""

CHATS = "kabal:{chat}:chats"
_CHAT_WORK = "kabal:{chat}:work:"
CHATS_CURSOR = f"{_CHAT_WORK}cursor"
CHATS_DUE = f"{_CHAT_WORK}due"
PUSH_KEY = "kabal:{push}:key"
_PUSH_WORK = "kabal:{push}:work:"
PUSH_MARKS = f"{_PUSH_WORK}marks"
PUSH_DUE = f"{_PUSH_WORK}due"
NOT_IN_BACKUPS = (_CHAT_WORK, _PUSH_WORK)  # So a restore posts no history.

chat_outbox = "kabal:{{chat}}:work:outbox:{}".format
chat_seen = "kabal:{{chat}}:work:seen:{}".format
chat_attempts = "kabal:{{chat}}:work:attempts:{}".format
push_told = "kabal:{{push}}:work:told:{}:{}".format
push_looked = "kabal:{{push}}:work:looked:{}".format
