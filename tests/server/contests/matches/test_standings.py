"""A match's table follows from its races' results alone."""

from kabal_protocol.places import Score
from kabal_server.contests.matches.standings import table_of, teams_in


def race(**results):
    """Each is cards up, or cards up and seconds."""
    pairs = {who: got if isinstance(got, tuple) else (got, 60) for who, got in results.items()}
    return {who: Score(cards, s * 1000 if cards else None) for who, (cards, s) in pairs.items()}


def rows(*races):
    return [(x.player, x.rank, x.totals.points, x.tie_break) for x in table_of(races)]


def test_a_race_gives_one_point_for_racing_and_one_for_each_racer_beaten():
    assert rows() == []
    assert rows(race(ada=0, bo=52, cy=9)) == [
        ("bo", 1, 3, None),
        ("cy", 2, 2, None),
        ("ada", 3, 1, None),
    ]


def test_level_points_go_to_more_first_places_even_against_more_cards():
    assert rows(race(ada=9, bo=8, cy=7), race(ada=1, bo=40, cy=41)) == [
        ("cy", 1, 4, "cards"),
        ("ada", 2, 4, "firsts"),
        ("bo", 3, 4, None),
    ]


def test_level_cards_go_to_less_time():
    first, second = race(ada=(52, 100), bo=(52, 101)), race(ada=(52, 200), bo=(52, 150))
    assert rows(first, second) == [("bo", 1, 3, "time"), ("ada", 2, 3, None)]


def test_players_who_are_level_in_everything_share_a_rank():
    assert rows(race(ada=5, bo=5, cy=0)) == [
        ("ada", 1, 2, None),
        ("bo", 1, 2, None),
        ("cy", 3, 1, None),
    ]


def test_a_leaver_keeps_their_points_and_a_newcomer_starts_with_none():
    table = table_of([race(ada=9, bo=8, cy=7), race(bo=1, cy=9, di=5)])
    assert [(line.player, line.totals.points, line.rose) for line in table] == [
        ("cy", 4, 2),
        ("ada", 3, -1),
        ("bo", 3, -1),
        ("di", 2, 0),
    ]
    assert [score and score.points for score in table[1].scores] == [3, None]


def test_adjusted_places_score_and_the_plain_ones_stand_beside_them():
    champion, other = table_of([race(ada=52, bo=9)], {"ada": [180], "bo": [5]})
    assert (champion.player, champion.totals.points, champion.plain_points) == ("bo", 2, 1)
    assert (champion.scores[0].score, champion.scores[0].bonus) == (9, 175)
    assert (other.scores[0].place, other.scores[0].plain_place) == (2, 1)


def test_level_teams_share_a_rank():
    lines = table_of([race(a=4, b=3, c=2, d=1, e=0)])
    teams = teams_in(lines, {"a": 2, "b": 1, "c": 1, "d": 2, "e": 3})
    assert [(it.team, it.rank, it.points) for it in teams] == [(1, 1, 3.5), (2, 1, 3.5), (3, 3, 1)]


def test_in_a_party_a_race_that_was_missed_or_joined_late_gives_at_least_its_average():
    races = [race(a=3, b=2, leaver=1), race(a=3, b=2, late=0, quick=9)]
    lines = table_of(races, on_time=[{"a", "b", "leaver"}, {"a", "b"}])
    assert {line.player: (line.totals.points, line.filled_in, line.gained) for line in lines} == {
        "a": (6, 0, 3),
        "b": (4, 0, 2),
        "leaver": (3, 2, 2),
        "late": (4, 3, 2),
        "quick": (6, 2, 4),
    }
