"""One seat's analysis, beside the winner's and the player's usual."""

from dataclasses import dataclass

from kabal_protocol.api.analysis import Analysis, UsualPace, WinnersPace
from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.kinds import ChallengeTry, DailyTry
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.players.players import Players
from kabal_server.results.barred import Barred, barred_tries
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.ledger import Ledger
from kabal_server.results.replays.pace import analyse, usual_of
from kabal_server.results.replays.secrecy import Secrecy
from kabal_server.results.tries import ranked
from kabal_server.runtime.cooperative import run_cooperatively
from kabal_server.store.store import Store

# Only so many of a player's games are looked at, so a long history costs no more than a short one.
_LATEST_GAMES = 30
_USUAL_GAMES = 10


@dataclass(frozen=True, slots=True)
class Analyses:
    store: Store
    archive: Archive
    players: Players
    secrecy: Secrecy
    ledger: Ledger

    async def of(self, id: str, seat: int, asked_by: str) -> Analysis:
        """While the deal is secret, a player gets only what follows from their own moves."""
        race = await self.archive.race(id)
        if seat >= len(race.racers):
            raise Refused(Reason.NO_SEAT)
        player = race.racers[seat].player
        is_secret = not await self.secrecy.may_see(race, asked_by)
        if is_secret and asked_by != player:
            raise Refused(Reason.DEAL_STILL_SECRET)
        boards = await self.ledger.reader()
        beside = {
            "winner": None if is_secret else await self._winner(boards, race, seat),
            "usual": await self._usual(boards, race, player, asked_by),
        }
        return _analyse(race, seat).model_copy(update=beside)

    async def _winner(
        self, boards: BoardReader, race: ArchivedRace, seat: int
    ) -> WinnersPace | None:
        """None for the leader's own game, and for one that ties with it."""
        if not (leader := await self._leader(boards, race)):
            return None
        won, first = leader
        if race.racers[seat].score == won.racers[first].score:
            return None
        return WinnersPace(**dict(_analyse(won, first).pace), race=won.id, seat=first)

    async def _leader(
        self, boards: BoardReader, race: ArchivedRace
    ) -> tuple[ArchivedRace, int] | None:
        """The race and seat that head the standings of the day, the challenge or this race."""
        if isinstance(race.kind, DailyTry):
            page = await boards.page(Board.daily(race.kind.day), 0, 1)
            first = [entry.race for entry in page.entries if entry.race]
        elif isinstance(race.kind, ChallengeTry):
            tries = await boards.tries(race.kind.id)
            barred = await barred_tries(self.store, self.players, tries)
            places = ranked(one for one in tries if one.race not in barred)
            first = [one.race for one, place in places.items() if place == 1]
        else:
            racers = (await Barred.among([race], self.store, self.players)).placed(race)
            return next(((race, it.seat) for it in racers if it.place == 1), None)
        return (await self.archive.race(first[0]), 0) if first else None

    async def _usual(
        self, boards: BoardReader, race: ArchivedRace, player: str, asked_by: str
    ) -> UsualPace | None:
        seats = {
            entry.id: racer.seat
            for entry in await boards.latest_races(player, _LATEST_GAMES)
            for racer in entry.players
            if racer.player == player and racer.moves
            if entry.id != race.id
            if (entry.rules.difficulty, entry.rules.draw)
            == (race.rules.difficulty, race.rules.draw)
        }
        if not seats or await self.players.banned_among([player]):
            return None
        latest = await self.archive.races([*seats][:_USUAL_GAMES])
        games = [game for game in latest if await self.secrecy.may_see(game, asked_by)]
        paces = await run_cooperatively(_analyse(game, seats[game.id]).pace for game in games)
        return usual_of(paces) if paces else None


def _analyse(race: ArchivedRace, seat: int) -> Analysis:
    return analyse(race.game(), race.runs[seat], race.racers[seat].opens_ms)
