"""Players' keys."""

COLOUR_TURN = "kabal:nodes:colour"
MERGED = "kabal:merged"
NAMES = "kabal:names"
UPKEEP = "kabal:upkeep"
NOT_IN_BACKUPS = (COLOUR_TURN, NAMES, UPKEEP, "kabal:code:")


def player(player: str) -> str:
    return f"kabal:player:{player}"


def short_code(hash: str) -> str:
    return f"kabal:code:{hash}"
