"""CPU time to check and apply one move: python -m benchmarks.rules [REFEREE.py]

With the path of another implementation, which has `Game(deck).play(move)`, both are timed.
"""

import runpy
import sys
import time

from kabal_protocol import Game, deal
from kabal_server.play.deals.solver import solve


def microseconds_a_move(game_of, games):
    rounds = []
    for _ in range(3):
        fresh = [(game_of(deck), line) for deck, line in games]
        started = time.process_time()
        for game, line in fresh:
            for move in line:
                game.play(move)
        rounds.append(time.process_time() - started)
    return 1e6 * min(rounds) / sum(len(line) for _, line in games)


def main():
    decks = [[str(card) for card in deal(f"rules {number}")] for number in range(200)]
    lines = [solve(deck, seconds=None, positions=1000).line for deck in decks]
    games = [(deck, [*map(str, line)]) for deck, line in zip(decks, lines, strict=True) if line]
    ours = microseconds_a_move(Game, games)
    print(f"Kabal: {ours:.2f} µs a move, over {len(games)} won games")
    for path in sys.argv[1:]:
        theirs = microseconds_a_move(runpy.run_path(path)["Game"], games)
        print(f"The other: {theirs:.2f} µs a move; Kabal takes {ours / theirs:.3f} of that")


if __name__ == "__main__":
    main()
