from itertools import pairwise
from random import Random
from statistics import median

import pytest

from kabal_protocol import Game, deal
from kabal_protocol.tips import is_stuck
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals.bots import bot_run

LEVELS = ["beginner", "regular", "expert"]
AN_HOUR = 3_600_000
EASY, UNWINNABLE = deal("grade 24"), deal("grade 1")


def winning_runs(level, tries=8, draw=3):
    rules = Rules(draw=draw)
    runs = [bot_run(EASY, level, Random(seed), AN_HOUR, rules=rules) for seed in range(tries)]
    return [run for run in runs if run.finish == "won"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("draw", [1, 3])
def test_a_winning_run_replays_to_a_win_with_a_later_time_for_each_move(level, draw):
    run = winning_runs(level, tries=4, draw=draw)[0]
    assert Game(EASY, run.moves, undo=False, draw=draw).won
    assert "r" not in run.moves
    assert len(run.times_ms) == len(run.moves)
    assert all(earlier < later for earlier, later in pairwise([0, *run.times_ms]))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_gives_up_when_it_is_stuck(level):
    run = bot_run(UNWINNABLE, level, Random(1), AN_HOUR)
    assert run.finish == "gave_up"
    assert is_stuck(Game(UNWINNABLE, run.moves))


@pytest.mark.parametrize("kept", [0, 20])
def test_the_time_limit_cuts_a_run_before_the_first_move_that_is_not_in_time(kept):
    whole = bot_run(EASY, "regular", Random(1), AN_HOUR)
    cut = bot_run(EASY, "regular", Random(1), whole.times_ms[kept])
    assert cut == (whole.moves[:kept], whole.times_ms[:kept], None)


def test_a_higher_level_wins_sooner():
    beginner, regular, expert = (
        median(run.times_ms[-1] for run in winning_runs(level)) for level in LEVELS
    )
    assert beginner > regular > expert > 60_000


@pytest.mark.parametrize("level", LEVELS)
def test_with_draw_one_a_bot_keeps_the_pace_that_it_is_asked_for(level):
    rules, rng = Rules(draw=1), Random(1)
    decks = [deal(f"pace {number}") for number in range(24)]
    runs = [bot_run(deck, level, rng, AN_HOUR, 300_000, rules=rules) for deck in decks]
    usual = median(run.times_ms[-1] for run in runs if run.finish == "won")
    assert usual == pytest.approx(300_000, rel=0.1)


def test_a_bot_draws_quickly_thinks_after_a_turn_and_finishes_in_a_burst():
    run = winning_runs("regular")[0]
    pauses = {"draw": [], "card": [], "after a turn": []}
    game, turned = Game(EASY), False
    for move, (earlier, later) in zip(run.moves, pairwise([0, *run.times_ms]), strict=True):
        hidden = sum(game.hidden)
        if hidden:
            kind = "after a turn" if turned else "draw" if move == "d" else "card"
            pauses[kind].append(later - earlier)
        game.play(move)
        turned = sum(game.hidden) < hidden
    draw, card, after_a_turn = map(median, pauses.values())
    assert draw < card < after_a_turn
    assert run.times_ms[-1] - run.times_ms[-6] < draw
