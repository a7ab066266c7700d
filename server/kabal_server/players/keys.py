"""Players' keys."""

COLOUR_TURN = "kabal:nodes:colour"
DELETIONS = "kabal:deletions"
MERGED = "kabal:merged"
NAMES = "kabal:names"
UPKEEP = "kabal:upkeep"
NOT_IN_BACKUPS = (COLOUR_TURN, NAMES, UPKEEP, "kabal:code:")

player = "kabal:player:{}".format
short_code = "kabal:code:{}".format
