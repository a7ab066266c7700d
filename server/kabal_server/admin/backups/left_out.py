"""What no backup holds, since it lasts a moment or is worked out again."""

from kabal_server.admin import keys as admin
from kabal_server.contests import keys as contests
from kabal_server.news import keys as news
from kabal_server.play import keys as play
from kabal_server.players import keys as players
from kabal_server.store import keys as store

_STARTS = tuple(
    start
    for floor in (store, players, play, contests, news, admin)
    for start in floor.NOT_IN_BACKUPS
)


def is_left_out(key: str) -> bool:
    return key.startswith(_STARTS)
