"""A player's public page."""

from collections.abc import Sequence
from dataclasses import dataclass

from kabal_protocol.api.players import Outcome, PlayerPage, Rival
from kabal_protocol.rules import Draw
from kabal_server.contests.daily.attempts import Attempts
from kabal_server.groups.seasons.page import SeasonPages
from kabal_server.players.players import Players, Profile
from kabal_server.results.boards.boards import DIFFICULTIES, Board
from kabal_server.results.boards.reader import BoardReader, HeadToHead
from kabal_server.results.ledger import Ledger

_MOST_RATINGS = 300
_MOST_RIVALS = 50
_WINS = Board("wins")


@dataclass(frozen=True, slots=True)
class PlayerPages:
    players: Players
    attempts: Attempts
    ledger: Ledger
    seasons: SeasonPages

    async def page(self, profile: Profile) -> PlayerPage:
        player, boards = profile.id, await self.ledger.reader()
        ratings = await boards.ratings(player, _MOST_RATINGS)
        return PlayerPage(
            player=player,
            name=profile.name,
            label=profile.label or profile.name,
            bot=profile.bot,
            ranked_races=await boards.ranked_races(player),
            wins=_WINS.value_of((await boards.scores(_WINS, [player])).get(player, 0)),
            rating=ratings[-1].rating if ratings else None,
            ratings=ratings,
            best_times=await _best_times(boards, player, 3),
            draw_one_times=await _best_times(boards, player, 1),
            streak=await self.attempts.streak(boards, player),
            rivals=await self.rivals((await boards.head_to_head(player))[:_MOST_RIVALS]),
            past=await boards.races_of_player(player),
            matches=await boards.matches_of_player(player),
            titles=await self.seasons.titles(player),
            badges=(await boards.summary(player)).badges,
        )

    async def rivals(self, met: Sequence[HeadToHead]) -> list[Rival]:
        shown = await self.players.shown(one.player for one in met)
        return [Rival(**shown[one.player]._asdict(), **one._asdict()) for one in met]


async def _best_times(boards: BoardReader, player: str, draw: Draw) -> list[Outcome]:
    asked = [
        Board("fastest", difficulty=difficulty, undo=undo, draw=draw)
        for difficulty in DIFFICULTIES
        for undo in (True, False)
    ]
    return sorted(filter(None, await boards.runs(asked, player)), key=lambda run: run.time_ms or 0)
