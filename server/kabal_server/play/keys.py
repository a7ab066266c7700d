"""The keys of play that lie in no room's shard."""

NOT_IN_BACKUPS = ("kabal:pool:",)  # A restored pool could deal a known deal again.

played = "kabal:played:{}".format
channel = "kabal:mail:{}".format  # A pub/sub channel, not a key.


def pool(grade: str, draw: int = 3) -> str:
    return f"kabal:pool:{grade}" if draw == 3 else f"kabal:pool:{grade}:draw{draw}"
