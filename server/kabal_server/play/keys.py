"""The keys of play that lie in no room's shard."""

TICKET_KEY = "kabal:ticket-key"
"""Signs practice deals. Backups hold it, so that games played meanwhile count after a restore."""
NOT_IN_BACKUPS = ("kabal:pool:", "kabal:shelf:")  # A restored pool could deal a known deal again.

played = "kabal:played:{}".format
practice_shelf = "kabal:shelf:{}:{}".format
channel = "kabal:mail:{}".format  # A pub/sub channel, not a key.


def pool(grade: str, draw: int = 3) -> str:
    return f"kabal:pool:{grade}" if draw == 3 else f"kabal:pool:{grade}:draw{draw}"
