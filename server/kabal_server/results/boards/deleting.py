"""What a player's deletion does to the boards."""

from datetime import date

from kabal_server.results.boards import boards
from kabal_server.results.boards.batch import Command
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.counting import SIDES
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import Deletion
from kabal_server.store.store import Store


async def take_off(deletion: Deletion, store: Store, edition: Edition) -> list[Command]:
    player = deletion.player
    days, met = await store.call_each(
        [("HKEYS", edition.days(player)), ("HKEYS", edition.rivals(player))]
    )
    dailies = [Board.daily(date.fromisoformat(day.decode())) for day in days]
    scores = await store.for_each("ZSCORE", [edition.board(board.id) for board in dailies], player)
    writes: list[Command] = [("SADD", edition.gone(), [player])]
    for board, score in zip(dailies, scores, strict=True):
        if score is not None:  # Those who beat them in a group keep their points.
            writes.append(("ZADD", edition.left(board.id), [int(float(score)), player]))
    for board in boards.lasting_at(deletion.at).union(dailies):
        writes += [
            ("ZREM", edition.board(board.id), [player]),
            ("HDEL", edition.runs(board.id), [player]),
        ]
    for rival in {field.decode().partition(":")[0] for field in met}:
        writes.append(("HDEL", edition.rivals(rival), [f"{player}:{side}" for side in SIDES]))
    own = (
        edition.totals,
        edition.ratings,
        edition.rivals,
        edition.days,
        edition.races,
        edition.matches,
    )
    return writes + [("UNLINK", key_of(player), []) for key_of in own]
