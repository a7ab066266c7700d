"""A game as one line of text, to paste in a chat. It tells of no card, pile or move."""

from collections.abc import Iterator

from kabal_protocol.api.players import Outcome
from kabal_protocol.progress import share_done
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.runtime.cooperative import run_cooperatively

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 12
_MOST_KEPT = 4096


class Pictures:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        # An open page asks every few seconds, and drawing replays the whole game.
        self._kept: dict[str, str | None] = {}

    async def of(self, result: Outcome) -> str | None:
        """A daily has one seat, so its race names the picture."""
        if result.race not in self._kept:
            races = await self._archive.races([result.race])
            picture = await _draw(races[0], result.seat) if races else None
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[result.race] = picture
        return self._kept[result.race]


async def _draw(race: ArchivedRace, seat: int) -> str | None:
    """How far the player had come after each twelfth of the time up to their last move.

    Only a win reaches the top. None for a game with no move.
    """
    run = race.runs[seat]
    if not run.moves:
        return None
    heights = await run_cooperatively(_heights(race, seat))
    moments = (run.times_ms[-1] * n // _WIDTH for n in range(1, _WIDTH + 1))
    return "".join(_BARS[heights[len(run.before(moment + 1).moves)]] for moment in moments)


def _heights(race: ArchivedRace, seat: int) -> Iterator[int]:
    """Before any move, and after each."""
    for _, standing in race.runs[seat].standings(seat, race.game()):
        yield int(share_done(standing.cards_up, standing.hidden) * (len(_BARS) - 1))
