"""What a game counts for, and what it meant for the player."""

from rich.console import Group
from rich.text import Text

from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import draw_in_words, in_a_row, ordinal, race_time, time_gap
from kabal_client.wording import t, t_or, word_for
from kabal_protocol.api.statistics import DifficultyStats, LatestGame, Stats
from kabal_protocol.wire.events import RaceState
from kabal_protocol.wire.shapes import Counting, CountsFor

_AVERAGED = 10


def ranking_in_words(race: RaceState, me: str) -> str:
    if race.counting and race.counting.for_season:
        return t("room.ranked")
    if race.rival:
        return t("room.unranked")
    if race.unranked:
        return t_or(f"room.unranked_{race.unranked}", t("room.unranked"))
    if race.results and all(result.too_fast for result in race.results):
        return t("room.unranked_too_short")
    if race.counting is None:
        return ""
    return t("room.unranked" if _for_player(race.counting, me) == "none" else "room.ranked")


def rival_in_words(race: RaceState, me: str) -> str:
    """Whether it is a ghost or a bot. Empty in any other race."""
    rival = next((seat for seat in race.seats if race.rival and seat.player != me), None)
    return t_or(f"room.rival_is_{rival.kind}", "", name=printable(rival.label)) if rival else ""


def counts_for(counting: Counting | None, me: str) -> str:
    if counting is None:
        return ""
    on_the_boards = t_or(f"room.counts_{_for_player(counting, me)}", "")
    return f"{t('room.counts_season')} {on_the_boards}" if counting.for_season else on_the_boards


def _for_player(counting: Counting, me: str) -> CountsFor:
    return "none" if me in counting.left_out else counting.counts_for


def statistics_in_words(stats: Stats) -> str:
    levels = [*stats.difficulties, *stats.draw_one]
    return "\n\n".join(map(_difficulty_in_words, levels)) or t("statistics.empty")


def _level_of(games: DifficultyStats | LatestGame) -> str:
    """What a best time is kept for."""
    difficulty = word_for("room.difficulty_{}", games.difficulty)
    return in_a_row(draw_in_words(1) if games.draw == 1 else "", difficulty)


def _difficulty_in_words(level: DifficultyStats) -> str:
    won = t("statistics.so_far", won=level.won, count=level.played)
    lines = [in_a_row(_level_of(level), won)]
    if level.best_ms is not None:
        lines.append(f"{t('statistics.best')}: {race_time(level.best_ms)}")
    if level.average_ms is not None and (count := min(_AVERAGED, len(level.recent_ms))) > 1:
        lines.append(f"{t('statistics.average', count=count)}: {race_time(level.average_ms)}")
    return "\n".join(lines)


def meaning_of(stats: Stats, game: LatestGame, *, came_first: bool) -> Group:
    key = "statistics.so_far" if stats.won else "statistics.played_so_far"
    so_far = t(key, won=stats.won, count=stats.played)
    if came_first and not game.won:
        so_far = t("statistics.firsts_so_far", count=stats.first_places)
    places = [
        t_or(f"statistics.place_{on.board}_{on.period}", "", place=ordinal(on.rank), of=on.of)
        for on in game.places
        if on.of > 1
    ]
    streak = game.streak and t("statistics.streak", count=game.streak)
    standing = Text(in_a_row(_rating(game), *places, streak, so_far))
    best = _best(game)
    return Group(best, standing) if best else Group(standing)


def _best(game: LatestGame) -> Text:
    time, before = game.timed_ms, game.best_before_ms
    difficulty = _level_of(game)
    if time is None:
        return Text(t_or(f"statistics.untimed_{game.untimed}", ""))
    if before is None:
        return Text(t("statistics.first_best", difficulty=difficulty), "strong")
    if time < before:
        gap = time_gap(before - time)
        return Text(t("statistics.new_best", difficulty=difficulty, time=gap), "strong")
    return Text(t("statistics.best_stands", difficulty=difficulty, time=race_time(before)))


def _rating(game: LatestGame) -> str:
    if (change := game.rating_change) is None:
        return ""
    way = "up" if change > 0 else "down" if change < 0 else "same"
    return t(f"statistics.rating_{way}", rating=game.rating, change=abs(change))
