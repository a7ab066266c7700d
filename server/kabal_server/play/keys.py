"""The keys of play that lie in no room's shard."""

NOT_IN_BACKUPS = ("kabal:pool:",)  # A restored pool could deal a known deal again.


def pool(grade: str) -> str:
    return f"kabal:pool:{grade}"


def played(player: str) -> str:
    return f"kabal:played:{player}"


def channel(node: str) -> str:
    """A pub/sub channel, not a key."""
    return f"kabal:mail:{node}"
