"""This floor's parts, wired together, and its loops."""

from kabal_server.contests.challenges.challenges import SWEEP_SECONDS, Challenges
from kabal_server.contests.challenges.page import ChallengePages
from kabal_server.contests.daily.attempts import Attempts
from kabal_server.contests.daily.calendar import CalendarPages
from kabal_server.contests.daily.daily import Daily
from kabal_server.contests.matches.earlier import EarlierScores
from kabal_server.contests.matches.matches import Matches
from kabal_server.contests.rivals.rivals import Rivals
from kabal_server.contests.rivals.run_index import RunIndex
from kabal_server.contests.tries.tries import Tries
from kabal_server.play.floor import PlayFloor
from kabal_server.players.ground import Ground
from kabal_server.results.floor import ResultsFloor
from kabal_server.runtime.tasks import Tasks


class ContestsFloor:
    def __init__(self, ground: Ground, play: PlayFloor, results: ResultsFloor) -> None:
        store, settings, players = ground.store, ground.settings, ground.players
        archive, ledger = play.archive, results.ledger

        tries = self.tries = Tries(store, settings, play)
        self.daily = Daily(store, settings, play.pool, play.rooms, tries)
        self.attempts = Attempts(self.daily, tries, play.outbox)
        self.calendar = CalendarPages(self.daily, self.attempts, ledger, archive)
        ground.clock.on_false_jump.append(self.daily.undo)
        self.challenges = Challenges(ground, play.pool, tries, ledger)
        self.challenge_pages = ChallengePages(store, self.challenges, players, ledger)
        results.secrecy.rules["daily"] = self.daily.shows_cards
        results.secrecy.rules["challenge"] = self.challenges.shows_cards
        play.outbox.on_race += tries.note_end, self.challenges.follow_race

        earlier = EarlierScores(store, ledger)
        self.matches = Matches(
            store, archive, players, ledger, earlier, play.starter, results.racer_names
        )
        play.outbox.on_match = self.matches.count

        self.run_index = RunIndex(store, archive, play.played)
        self.rivals = Rivals(self.run_index, play.played, players, archive, ledger)

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self.daily.skip_days_that_are_over, every=1)
        tasks.repeat(self.challenges.sweep, every=SWEEP_SECONDS)
        tasks.repeat(self.run_index.catch_up, every=1)
