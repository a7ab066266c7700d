from scripts.conversations import CONVERSATIONS, conversations


def test_the_committed_conversations_are_what_the_script_writes():
    fresh = conversations() == CONVERSATIONS.read_text()
    assert fresh, "the conversations are stale: run python scripts/conversations.py"
