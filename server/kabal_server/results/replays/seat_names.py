"""What a replay or a match calls those who raced in it."""

from collections.abc import Sequence

from kabal_server.play.races.outcomes import GHOST_OF
from kabal_server.players.names import Shown, labels_for
from kabal_server.players.players import Players


async def seat_names(players: Players, seats: Sequence[tuple[str, str | None]]) -> list[Shown]:
    """For pairs of an id and a bot's name. A bot or a ghost gives way to a player of its name."""
    people = await players.shown(id.removeprefix(GHOST_OF) for id, _ in seats)
    own = [Shown(bot, bot) if bot else people[id.removeprefix(GHOST_OF)] for id, bot in seats]
    last = {n for n, (id, bot) in enumerate(seats) if bot or id.startswith(GHOST_OF)}
    labels = labels_for((one.label for one in own), last=last)
    return [Shown(one.name, label) for one, label in zip(own, labels, strict=True)]
