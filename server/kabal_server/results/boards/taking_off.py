"""Taking a player or a result off the live boards.

That is all that a deletion does. After a ban or a strike, a rebuild then places the others anew.
"""

from collections.abc import Iterator
from datetime import date

from kabal_protocol.api.players import Outcome
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.outcomes import Racer
from kabal_server.results.boards import boards
from kabal_server.results.boards.batch import Command
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.counting import SIDES
from kabal_server.results.keys import Edition
from kabal_server.results.log.entries import Deletion, RaceEnded
from kabal_server.store import Store


async def deleting(deletion: Deletion, store: Store, edition: Edition) -> list[Command]:
    player, dailies = deletion.player, await _dailies_of(deletion.player, store, edition)
    scores = await store.for_each("ZSCORE", [edition.board(board.id) for board in dailies], player)
    writes: list[Command] = [("SADD", edition.gone(), [player])]
    for board, score in zip(dailies, scores, strict=True):
        if score is not None:  # Those who beat them in a group keep their points.
            writes.append(("ZADD", edition.left(board.id), [int(float(score)), player]))
        writes.append(("HDEL", edition.runs(board.id), [player]))
    writes += await banning(player, deletion.at, store, edition)
    own = edition.totals, edition.ratings, edition.rivals, edition.days, edition.races
    return writes + [("UNLINK", key_of(player), []) for key_of in (*own, edition.matches)]


async def banning(player: str, now: Millis, store: Store, edition: Edition) -> list[Command]:
    listed = boards.lasting_at(now).union(await _dailies_of(player, store, edition))
    writes = [write for board in listed for write in _off(board, player, edition)]
    met = await store.call("HKEYS", edition.rivals(player))
    for rival in {field.decode().partition(":")[0] for field in met}:
        writes.append(("HDEL", edition.rivals(rival), [f"{player}:{side}" for side in SIDES]))
    return writes


async def striking(race: RaceEnded, racer: Racer, store: Store, edition: Edition) -> list[Command]:
    """Off each board on which this game is the player's entry."""
    listed = [Board.daily(race.day), *boards.fastest_boards(race.day, race.rules)]
    runs = await store.for_each("HGET", [edition.runs(it.id) for it in listed], racer.player)
    return [
        write
        for board, run in zip(listed, runs, strict=True)
        if run and Outcome.model_validate_json(run).race == race.id
        for write in _off(board, racer.player, edition)
    ]


def _off(board: Board, player: str, edition: Edition) -> Iterator[Command]:
    yield "ZREM", edition.board(board.id), [player]
    if board.name != "daily":  # There the run also says that the first attempt is spent.
        yield "HDEL", edition.runs(board.id), [player]


async def _dailies_of(player: str, store: Store, edition: Edition) -> list[Board]:
    days = await store.call("HKEYS", edition.days(player))
    return [Board.daily(date.fromisoformat(day.decode())) for day in days]
