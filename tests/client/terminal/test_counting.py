"""What a game counts for, and what it meant, in the terminal."""

import pytest

from kabal_client import LatestGame, Stats
from kabal_client.terminal.room.counting import meaning_of
from tests.support.decks import deal_next
from tests.support.playing import beat_a_bot, play_all
from tests.support.typist import at_terminal


async def test_a_race_says_what_it_counts_for_and_what_it_meant(server, arrive):
    await beat_a_bot(server, await arrive(server))  # A place is told only among others.
    line = deal_next(server, 2)
    ada, bo, cy = [await arrive(server) for _ in range(3)]
    code = await ada.create_room()
    await ada.add_bot("beginner")
    async with at_terminal(ada, server, size=(200, 40)) as terminal:
        await terminal.see("fastest times only")
        await ada.start()
        await ada.wait_for_deal()
        await terminal.see("Ranked")
        await play_all(ada, line)
        await terminal.see("Your first best time (Easy)!")
        await terminal.see("on the fastest times · You have won 1 of 1 game")

        for guest in (bo, cy):
            await guest.join(code, watch=guest is cy)
        await terminal.see("wins, rating and")
        await ada.start()
        await ada.wait_for_deal()
        await terminal.see("Ranked")

    await cy.take_seat()
    async with at_terminal(cy, server) as late:
        await late.see("Friendly")


NOTHING = dict.fromkeys(("timed_ms", "best_before_ms", "rating", "rating_change", "streak"))


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"timed_ms": 89_000, "best_before_ms": 100_200}, "New best time (Hard): 11 s faster!"),
        ({"timed_ms": 89_000, "best_before_ms": 89_250}, "0.25 s faster"),
        ({"timed_ms": 89_000, "best_before_ms": 89_000}, "Your best time (Hard) is 1:29.00"),
        ({"untimed": "ghost"}, "No best time, because anyone can look at a ghost"),
        ({"rating": 988, "rating_change": -12}, "Rating down 12, to 988 · You have won 3 of 7"),
        ({"streak": 4}, "4 days in a row"),
        ({"won": False}, "You have come first 2 times"),
    ],
)
def test_the_words_for_what_a_game_meant(facts, words):
    game = LatestGame(race="", difficulty="hard", places=[], **NOTHING | {"won": True} | facts)
    stats = Stats.model_construct(played=7, won=3, first_places=2)
    lines = meaning_of(stats, game, came_first=True).renderables
    assert words in "\n".join(line.plain for line in lines)


@pytest.mark.parametrize(("of", "words"), [(1, ""), (2, "1st of 2 on the fastest times · ")])
def test_a_place_is_told_only_among_others(of, words):
    places = [{"board": "fastest", "period": "all", "rank": 1, "of": of}]
    game = LatestGame(race="", difficulty="easy", places=places, won=True, **NOTHING)
    stats = Stats.model_construct(played=1, won=1, first_places=1)
    (line,) = meaning_of(stats, game, came_first=True).renderables
    assert line.plain == f"{words}You have won 1 of 1 game"


def test_a_player_with_no_win_is_told_how_much_they_have_played():
    game = LatestGame(race="", difficulty="easy", places=[], won=False, **NOTHING)
    stats = Stats.model_construct(played=4, won=0, first_places=0)
    (line,) = meaning_of(stats, game, came_first=False).renderables
    assert line.plain == "You have played 4 games"
