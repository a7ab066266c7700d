"""Where the time went, on records that are worked out by hand.

`OPEN_LINE` turns its 7th hidden card with move 11, its 14th with move 19 and its 21st with move
27, and wins with move 60. A pass through the untouched stock is eight draws and the turning over.
"""

from itertools import accumulate

import pytest

from kabal_protocol.rules import Game
from kabal_server.play.races.runs import Run
from kabal_server.results.replays.pace import analyse, usual_of
from tests.support.decks import OPEN_DECK, OPEN_LINE

PASS = ["d"] * 9


def analysed(moves, slow=None, opens=0):
    """Each move takes a second, but for those in `slow`: seconds, by the move's number."""
    seconds = [(slow or {}).get(number, 1) for number in range(1, len(moves) + 1)]
    times = [1000 * (opens + passed) for passed in accumulate(seconds)]
    return analyse(Game(OPEN_DECK), Run(moves, times), 1000 * opens)


def rows(moments):
    """Moves played and the clock at the moment, and then how many moves and seconds it took."""
    return [(it.played, it.at_ms / 1000, it.moves, it.took_ms / 1000) for it in moments]


def test_a_clean_win_has_four_splits_and_nothing_else():
    found = analysed(OPEN_LINE)
    assert rows(found.splits) == [
        (11, 11, 11, 11),
        (19, 19, 8, 8),
        (27, 27, 8, 8),
        (60, 60, 33, 33),
    ]
    goals = [(split.turned, split.won) for split in found.splits]
    assert goals == [(7, False), (14, False), (21, False), (21, True)]
    assert found.pauses == found.idle_passes == found.undone == []


def test_a_game_with_undos_a_wasted_pass_and_a_restart():
    """
    Moves    What                                   Seconds          Clock
    1-11     to the 7th card                        5, and 10 of 1   15
    12-13    two undos, so 6 cards are turned       4, 1             20
    14-15    the same two again                     1, 1             22
    16-24    a pass                                 9 of 1           31
    25       a restart, which takes back 11 + 9     10               41
    26-44    to the 14th card                       19 of 1          60
    45-52    to the 21st                            3, and 7 of 1    70
    53-85    to the win                             one 2, 32 of 1   104
    """
    moves = [*OPEN_LINE[:11], "u", "u", *OPEN_LINE[9:11], *PASS, "r", *OPEN_LINE]
    found = analysed(moves, {1: 5, 12: 4, 25: 10, 45: 3, 55: 2})
    assert rows(found.splits) == [
        (11, 15, 11, 15),
        (44, 60, 33, 45),
        (52, 70, 8, 10),
        (85, 104, 33, 34),
    ]
    assert rows(found.pauses) == [(0, 0, 1, 5), (11, 15, 1, 4), (24, 31, 1, 10)]
    assert rows(found.idle_passes) == [(15, 22, 9, 9)]
    # Making the moves, and taking them back: 2 + 5, and (13 + 2 + 9) + 10.
    assert rows(found.undone) == [(11, 15, 2, 7), (24, 31, 20, 34)]
    assert found.pace.model_dump() == {
        "splits_ms": [15_000, 45_000, 10_000, 34_000],
        "longest_pause_ms": 10_000,
        "idle_passes": 1,
        "idle_ms": 9000,
        "undone": 22,
        "undone_ms": 41_000,
    }


def test_waiting_for_the_cards_is_no_pause():
    found = analysed(OPEN_LINE[:12], {12: 2}, opens=30)
    assert (rows(found.splits), rows(found.pauses)) == ([(11, 41, 11, 11)], [(11, 41, 1, 2)])


@pytest.mark.parametrize(
    ("moves", "passes"),
    [
        ([*PASS, *PASS], [(0, 9), (9, 9)]),
        (PASS[:8], [(0, 8)]),
        (PASS[:7], []),
        ([*PASS[:8], "r", *PASS[:4], "r", *PASS[:4]], [(0, 8)]),
        (["AC>F", *PASS], [(1, 9)]),
        (["d", "AC>F", *PASS[1:]], []),
        ([*PASS[:8], "AC>F", "d"], []),
        (["d", "AC>F", "u", *PASS[1:]], [(0, 9)]),
        ([*PASS, "u", "d"], [(0, 9)]),
        ([*PASS, "u", "AC>F", "d"], []),
        # Three cards have left the stock, so a pass is one draw shorter.
        ([*OPEN_LINE[:32], *PASS[:8]], [(32, 8)]),
    ],
)
def test_a_pass_is_idle_when_it_goes_through_the_whole_stock_and_no_card_stays_moved(moves, passes):
    assert [(it.played, it.moves) for it in analysed(moves).idle_passes] == passes


def test_only_the_three_longest_are_listed_but_all_are_counted():
    found = analysed(["d", "u"] * 5, {1: 2, 4: 6, 5: 3, 10: 4})
    assert rows(found.undone) == [(3, 4, 1, 7), (5, 13, 1, 4), (9, 17, 1, 5)]
    assert (found.pace.undone, found.pace.undone_ms) == (5, 21_000)


def test_a_game_with_no_move_or_only_a_restart_has_nothing_to_show():
    for found in (analysed([]), analysed(["r"])):
        assert found.splits == found.pauses == found.idle_passes == found.undone == []


def test_a_clock_that_went_back_gives_no_time_below_zero():
    found = analyse(Game(OPEN_DECK), Run(["d", "d", "u"], [5000, 3000, 3500]))
    assert rows(found.undone) == [(2, 5, 1, 0)]


def test_the_usual_split_is_the_median_of_the_games_that_came_that_far():
    games = [(OPEN_LINE[:11], 1), (OPEN_LINE[:19], 5), ([*OPEN_LINE[:19], "u"], 90)]
    usual = usual_of([analysed(moves, {1: think, 12: think}).pace for moves, think in games])
    assert (usual.games, usual.splits_ms) == (3, [15_000, (12_000 + 97_000) / 2])
    assert (usual.longest_pause_ms, usual.undone) == (5000, 0)
