"""The keys of results. Those of the log and the boards share one cluster slot."""

from collections.abc import Callable
from dataclasses import dataclass

LEDGER_LOG = "kabal:{boards}:log"
"""List: the id of every entry that the boards have counted, in order."""
LEDGER_ENTRIES = "kabal:{boards}:entries"
"""Hash: each entry as JSON, by its id."""
LEDGER_EDITIONS = "kabal:{boards}:editions"
"""Hash: the `live` edition, the `draft` that a rebuild writes, and how much it has `drafted`."""
STRUCK = "kabal:{boards}:struck"
"""Set: `race:seat` for each result that the operator has struck."""
BANNED_FOR_GOOD = "kabal:{boards}:banned-for-good"
"""Set: the players who were banned when they deleted their data, and the mark with it."""
REVISION = "kabal:{boards}:revision"
"""String: a count that grows when the past changes, by the operator or by a late result."""

_EDITION = "kabal:{boards}:edition:"
EVERY_EDITION = f"{_EDITION}*"
"""A pattern for SCAN, not a key."""

review = "kabal:review:{}:{}".format


def edition_of(key: str) -> int:
    return int(key.removeprefix(_EDITION).partition(":")[0])


def _one_for_each(kind: str) -> Callable[["Edition", str], str]:
    return lambda edition, name: f"{_EDITION}{edition.number}:{kind}:{name}"


@dataclass(frozen=True, slots=True)
class Edition:
    """The keys of all that follows from the log. A rebuild writes the next edition."""

    number: int

    board = _one_for_each("board")
    """Sorted set: players, with the best score lowest."""
    runs = _one_for_each("runs")
    """Hash: by player, the run behind their score as JSON."""
    totals = _one_for_each("totals")
    """Hash: ranked `races`, `days` played, the rating's `level` and `rated`, and `summary`."""
    ratings = _one_for_each("ratings")
    """List: `moment:rating` after each rated race."""
    rivals = _one_for_each("rivals")
    """Hash: counts under `rival:ahead`, `rival:behind` and `rival:level`."""
    days = _one_for_each("days")
    """Hash: by day, the cards up in the first attempt at the daily."""
    races = _one_for_each("races")
    """List: the ids of a player's races, newest first."""
    group_races = _one_for_each("group-races")
    """List: the ids of the races in a group's room, newest first."""
    matches = _one_for_each("matches")
    """List: the ids of a player's ended matches, newest first."""
    group_matches = _one_for_each("group-matches")
    """List: the ids of the ended matches in a group's room, newest first."""
    scheduled_matches = _one_for_each("scheduled-matches")
    """Sorted set: the ids of a group's ended matches for a season, by their day's ordinal."""
    challenge = _one_for_each("challenge")
    """Hash: under `tries`, a challenge's table as JSON."""
    group_challenges = _one_for_each("group-challenges")
    """Sorted set: the ids of a group's challenges, by the ordinal of their first try's day."""
    left = _one_for_each("left")
    """Sorted set: the scores that deleted players had on a daily's board."""
    kept = _one_for_each("kept")
    """String: what `REVISION` was, and something that was worked out from settled days."""

    def group_week(self, group: str, monday: str) -> str:
        """Hash: counts under `player:points`, `player:races` and `player:wins`."""
        return f"{_EDITION}{self.number}:group-week:{group}:{monday}"

    def ghost_races(self, race: str, seat: int) -> str:
        """List: the ids of the races against one game's ghost, newest first."""
        return f"{_EDITION}{self.number}:ghost-races:{race}:{seat}"

    def gone(self) -> str:
        """Set: the ids of deleted players, so that a late result does not bring one back."""
        return f"{_EDITION}{self.number}:gone"
