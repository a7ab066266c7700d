import asyncio
from collections import defaultdict
from datetime import date
from random import Random
from statistics import mean

from kabal_protocol.wire.shapes import Rules
from kabal_server.play.kinds import DailyTry, Friends, Ghost, Practice, Rival
from kabal_server.results.barred import struck_among
from kabal_server.results.boards import reader
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.playing import play_all, reason_for
from tests.support.races import seat
from tests.support.servers import PATIENCE, eventually

BOT = seat("bot:1", 30, bot_name="Regular", kind="bot")
GHOST = seat("ghost:1", 30, kind="ghost")
RIVAL = seat("0" * 16, 30)
GAMES = [
    # The kind in the statistics, the race, its other seats, `unaided`, and whether a win is timed.
    ("practice", {"kind": Practice()}, [], True, True),
    ("practice", {"kind": Practice()}, [], False, False),
    ("daily", {"kind": DailyTry(day=date(2026, 1, 1), is_first=False)}, [], False, False),
    ("ghost", {"kind": Ghost()}, [GHOST], False, False),
    ("rival", {"kind": Rival(against="ghost")}, [GHOST], True, True),
    ("rival", {"kind": Rival(against="bot")}, [BOT], True, True),
    ("bots", {}, [BOT], True, True),
    ("race", {}, [RIVAL, BOT], True, True),
    ("race", {}, [RIVAL], True, True),
    ("race", {"kind": Friends(unranked="helped")}, [RIVAL], True, True),
    ("race", {"kind": Friends(unranked="helped")}, [RIVAL], False, False),
    ("race", {"kind": Friends(unranked="typed_seed")}, [RIVAL], False, False),
    ("race", {"kind": Friends(unranked="repeated_deal")}, [], False, False),
]


async def play_at_random(site, people, count, rng):
    """Returns what the statistics should make of each game."""
    games = []
    for _ in range(count):
        kind, fields, others, unaided, is_timed = rng.choice(GAMES)
        cards, seconds = rng.choice([0, 9, 40, 52, 52, 52]), rng.randint(20, 280)
        difficulty = rng.choice(["easy", "easy", "easy", "hard"])
        own = seat(rng.choice(people), cards, seconds, unaided=unaided)
        await site.race(own, *others, rules=Rules(difficulty=difficulty), **fields)
        time_ms = 1000 * seconds if cards == 52 and is_timed else None
        games.append((kind, difficulty, cards == 52, time_ms, bool(others) and cards > 30))
    return games


def assert_sums(stats, games):
    def tally(wins):
        return len(wins), sum(wins), sum(wins) / len(wins)

    def told(figures):
        return figures.played, figures.won, figures.win_rate

    wins, times = defaultdict(list), defaultdict(list)
    for kind, difficulty, won, time_ms, _ in games:
        for name in ("all", kind, difficulty):
            wins[name].append(won)
            times[name] += [time_ms] if time_ms else []
    levels = {level.difficulty: level for level in stats.difficulties}
    figures = {"all": stats} | stats.kinds | levels
    assert {name: told(each) for name, each in figures.items()} == {
        name: tally(each) for name, each in wins.items()
    }
    assert stats.best_ms == min(times["all"])
    assert stats.first_places == sum(is_first for *_, is_first in games)
    for name, level in levels.items():
        assert (level.best_ms, level.recent_ms) == (min(times[name]), times[name][-20:])
        assert level.average_ms == round(mean(times[name][-10:]))


async def test_statistics_equal_the_sums_of_every_kind_of_game_also_after_a_merge_and_a_rebuild(
    site,
):
    ada, again = await site.people("Ada", "Ada 2")
    rng = Random(1)
    games = await play_at_random(site, [ada], 40, rng)
    assert_sums(await site.api.player_stats(ada.id), games)

    games += await play_at_random(site, [ada, again], 90, rng)
    await site.attempt(seat(ada, 52, 15), started_at=site.node.store.now() - 900_000)
    await site.attempt(seat(again, 52, 9, unaided=True))  # A second go, once they are one.
    await site.race(seat(ada, 3), seat(again, 52, 8, unaided=True))  # The earlier seat counts.
    games += [
        ("daily", "easy", True, 15_000, False),
        ("daily", "easy", True, None, False),
        ("race", "easy", False, None, False),
    ]
    await site.node.admin.moderation.merge("", ada.id, again.id)
    stats = await site.api.player_stats(again.id)
    assert_sums(stats, games)
    assert (stats.player, len(stats.kinds), len(stats.difficulties[0].recent_ms)) == (ada.id, 6, 20)

    await site.node.results.ledger.rebuild()
    assert await site.api.player_stats(ada.id) == stats


async def test_the_latest_game_tells_its_best_rating_places_and_streak(site):
    ada, bo = await site.people("Ada", "Bo")
    empty = await site.api.player_stats(ada.id)
    assert (empty.played, empty.win_rate, empty.best_ms, empty.latest) == (0, None, None, None)

    async def latest():
        game = (await site.api.player_stats(ada.id)).latest
        return game, [(place.board, place.rank, place.of) for place in game.places]

    await site.race(seat(ada, 52, 100), seat(bo, 52, 50))
    game, places = await latest()
    rating = (await site.api.player(ada.id)).rating
    assert (game.timed_ms, game.best_before_ms, game.streak) == (100_000, None, None)
    assert (game.rating, game.rating_change) == (rating, rating - 1000)
    assert places == [("fastest", 2, 2), ("rating", 2, 2)]

    await site.race(seat(ada, 52, 120), seat(bo, 1))
    game, places = await latest()
    assert game.rating_change == (await site.api.player(ada.id)).rating - rating > 0
    assert [board for board, *_ in places] == ["rating"]

    await site.attempt(seat(ada, 52, 110))
    game, places = await latest()
    assert (game.streak, game.rating, places) == (1, None, [("daily", 1, 1)])

    best = await site.race(seat(ada, 52, 89, unaided=True), kind=Practice())
    game, places = await latest()
    assert (game.race, game.timed_ms, game.best_before_ms, places) == (best.id, 89_000, 100_000, [])
    (easy,) = (await site.api.player_stats(ada.id)).difficulties
    assert (easy.best_race, easy.average_ms, easy.trend_ms) == (best.id, 104_750, -10_500)


async def test_a_struck_win_sets_no_best(site):
    (ada,) = await site.people("Ada")
    await site.race(seat(ada, 52, 90))
    cheated = await site.race(seat(ada, 52, 20))
    assert (await site.api.player_stats(ada.id)).best_ms == 20_000
    await site.node.results.ledger.strike(cheated, 0, struck=True)
    assert (await site.api.player_stats(ada.id)).best_ms == 90_000
    await site.node.results.ledger.rebuild()
    stats = await site.api.player_stats(ada.id)
    assert (stats.won, stats.best_ms) == (2, 90_000)


def in_mid_reading(monkeypatch, happen):
    """Once, after a summary has read its races and before it is stored."""

    async def read_and_wait(*arguments):
        monkeypatch.setattr(reader, "struck_among", struck_among)
        struck = await struck_among(*arguments)
        await happen()
        return struck

    monkeypatch.setattr(reader, "struck_among", read_and_wait)


async def test_a_win_that_is_struck_in_the_middle_of_a_reading_sets_no_best(site, monkeypatch):
    (ada,) = await site.people("Ada")
    await site.race(seat(ada, 52, 90))
    cheated = await site.race(seat(ada, 52, 20))
    in_mid_reading(monkeypatch, lambda: site.node.results.ledger.strike(cheated, 0, struck=True))
    await site.api.player_stats(ada.id)
    assert (await site.api.player_stats(ada.id)).best_ms == 90_000


async def test_a_deletion_takes_the_statistics_off_even_in_the_middle_of_a_reading(
    site, monkeypatch
):
    (ada,) = await site.people("Ada")
    await site.race(seat(ada, 52))
    await site.api.player_stats(ada.id)
    await site.race(seat(ada, 52))
    in_mid_reading(monkeypatch, ada.api.delete_me)
    await site.api.player_stats(ada.id)
    assert not [key for key in await site.everything() if ada.id in key]
    assert await reason_for(site.api.player_stats(ada.id)) == "no_such_player"


async def test_only_a_fresh_deal_that_is_won_with_no_hint_is_timed(server, arrive):
    ada = await arrive(server)

    async def win(line=None):
        """Returns the time on the results, and the time in the statistics or why it has none."""
        await ada.wait_for_deal()
        await play_all(ada, line or winning_line(secret_seed(server, ada.room.code)))
        own = next(result for result in await ada.wait_for_results() if result.player == ada.id)
        async with asyncio.timeout(PATIENCE):
            while True:
                game = (await ada.api.player_stats(ada.id)).latest
                if game and game.race == ada.race_id:
                    return own.time_ms, game.timed_ms or game.untimed

    await ada.practise()
    await ada.hint()
    assert (await win())[1] == "hint"
    await ada.start()
    best_ms, timed_ms = await win()
    assert timed_ms == best_ms
    race, seed = ada.race_id, secret_seed(server, ada.room.code)

    await ada.configure(repeat=True)
    await ada.start()
    assert (await win())[1] == "known_deal"
    await ada.practise(seed)
    assert (await win())[1] == "known_deal"
    await ada.practise(deck=OPEN_DECK)
    assert (await win(OPEN_LINE))[1] == "known_deal"
    await ada.race_ghost(race, 0)
    assert (await win())[1] == "ghost"
    await ada.race_rival()
    rival_ms, timed_ms = await win()
    assert timed_ms == rival_ms

    stats = await ada.api.player_stats(ada.id)
    assert (stats.played, stats.won, stats.best_ms) == (7, 7, min(best_ms, rival_ms))
    assert (stats.kinds["rival"].won, stats.kinds["ghost"].won) == (1, 1)


async def test_a_game_alone_that_runs_out_is_a_loss_if_it_has_a_move(site):
    (ada,) = await site.people("Ada")
    for kind, others in ((Practice(), []), (Ghost(), [GHOST]), (Rival(against="bot"), [BOT])):
        await site.race(seat(ada, 0, finish=None), *others, kind=kind)
        await site.race(seat(ada, 0, finish=None, moves=()), *others, kind=kind)
    stats = await site.api.player_stats(ada.id)
    tallies = {kind: (tally.played, tally.won) for kind, tally in stats.kinds.items()}
    assert tallies == {"practice": (1, 0), "ghost": (1, 0), "rival": (1, 0)}


async def test_a_new_deal_ends_the_old_game_at_once(server, arrive):
    ada = await arrive(server)
    await ada.practise(deck=OPEN_DECK)
    await ada.practise(deck=OPEN_DECK)
    await play_all(ada, ["d", "d"])
    old = ada.race_id
    await ada.practise(deck=OPEN_DECK)
    path = f"/api/players/{ada.id}/stats"
    await eventually(lambda: server.json(path)["latest"])
    assert (server.json(path)["played"], server.json(path)["latest"]["race"]) == (1, old)
