"""The keys of results. Those of the log and the boards share one cluster slot."""

from dataclasses import dataclass

LEDGER_LOG = "kabal:{boards}:log"
"""List: the id of every entry that the boards have counted, in order."""
LEDGER_ENTRIES = "kabal:{boards}:entries"
"""Hash: each entry as JSON, by its id."""
LEDGER_EDITIONS = "kabal:{boards}:editions"
"""Hash: the `live` edition, the `draft` that a rebuild writes, and how much it has `drafted`."""
STRUCK = "kabal:{boards}:struck"
"""Set: `race:seat` for each result that the operator has struck."""
REVISION = "kabal:{boards}:revision"
"""String: a count that grows when the past changes, by the operator or by a late result."""

_EDITION = "kabal:{boards}:edition:"
EVERY_EDITION = f"{_EDITION}*"
"""A pattern for SCAN, not a key."""


def review(race: str, seat: int) -> str:
    return f"kabal:review:{race}:{seat}"


def edition_of(key: str) -> int:
    return int(key.removeprefix(_EDITION).partition(":")[0])


@dataclass(frozen=True, slots=True)
class Edition:
    """The keys of all that follows from the log. A rebuild writes the next edition."""

    number: int

    def board(self, board: str) -> str:
        """Sorted set: players, with the best score lowest."""
        return f"{_EDITION}{self.number}:board:{board}"

    def runs(self, board: str) -> str:
        """Hash: by player, the run behind their score as JSON."""
        return f"{_EDITION}{self.number}:runs:{board}"

    def totals(self, player: str) -> str:
        """Hash: ranked `races`, `days` played, the rating's `mu` and `sigma`, and `summary`."""
        return f"{_EDITION}{self.number}:totals:{player}"

    def ratings(self, player: str) -> str:
        """List: `moment:rating` after each rated race."""
        return f"{_EDITION}{self.number}:ratings:{player}"

    def rivals(self, player: str) -> str:
        """Hash: counts under `rival:ahead`, `rival:behind` and `rival:level`."""
        return f"{_EDITION}{self.number}:rivals:{player}"

    def days(self, player: str) -> str:
        """Hash: by day, the cards up in the first attempt at the daily."""
        return f"{_EDITION}{self.number}:days:{player}"

    def races(self, player: str) -> str:
        """List: the ids of a player's races, newest first."""
        return f"{_EDITION}{self.number}:races:{player}"

    def group_races(self, group: str) -> str:
        """List: the ids of the races in a group's room, newest first."""
        return f"{_EDITION}{self.number}:group-races:{group}"

    def matches(self, player: str) -> str:
        """List: the ids of a player's ended matches, newest first."""
        return f"{_EDITION}{self.number}:matches:{player}"

    def group_matches(self, group: str) -> str:
        """List: the ids of the ended matches in a group's room, newest first."""
        return f"{_EDITION}{self.number}:group-matches:{group}"

    def group_week(self, group: str, monday: str) -> str:
        """Hash: counts under `player:points`, `player:races` and `player:wins`."""
        return f"{_EDITION}{self.number}:group-week:{group}:{monday}"

    def scheduled_matches(self, group: str) -> str:
        """Sorted set: the ids of a group's ended scheduled matches, by their day's ordinal."""
        return f"{_EDITION}{self.number}:scheduled-matches:{group}"

    def left(self, board: str) -> str:
        """Sorted set: the scores that deleted players had on a daily's board."""
        return f"{_EDITION}{self.number}:left:{board}"

    def kept(self, name: str) -> str:
        """String: what `REVISION` was, and something that was worked out from settled days."""
        return f"{_EDITION}{self.number}:kept:{name}"

    def gone(self) -> str:
        """Set: the ids of deleted players, so that a late result does not bring one back."""
        return f"{_EDITION}{self.number}:gone"
