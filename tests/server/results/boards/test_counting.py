import pytest

from kabal_protocol.wire.shapes import Rules
from kabal_server.play.kinds import Friends
from kabal_server.players import keys
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all
from tests.support.races import seat
from tests.support.servers import eventually

BOARDS = ("wins", "fastest", "rating", "daily")


async def names_on(site, board):
    return [name for _, name, _ in await site.rows(board)]


async def test_a_race_that_is_really_played_reaches_the_boards(server, start_race):
    winner, loser = await start_race(server, 2, difficulty="easy")
    await play_all(winner, winning_line(secret_seed(server, winner.room.code)))
    await loser.give_up()
    result, _ = await winner.wait_for_results()

    async def own(board, player):
        return (await player.api.board(board)).own

    fastest = await eventually(lambda: own("fastest", winner))
    assert (fastest.value, fastest.race) == (result.time_ms, winner.race_id)
    assert (await own("wins", winner)).value == 1
    assert await own("wins", loser) is None
    assert (await own("rating", winner)).value > 1000 > (await own("rating", loser)).value


async def test_first_place_is_a_win_even_short_of_52_cards(site):
    ada, bo = await site.people("Ada", "Bo")
    await site.race(seat(ada, 9), seat(bo, 30))
    assert await site.rows("wins") == [(1, "Bo", 1)]
    assert await site.rows("fastest") == []
    assert await names_on(site, "rating") == ["Bo", "Ada"]


@pytest.mark.parametrize(
    "race", [{"kind": Friends(unranked="typed_seed")}, {"duration_ms": 14_999}]
)
async def test_an_unranked_or_short_race_is_listed_but_reaches_no_board(site, race):
    ada, bo = await site.people("Ada", "Bo")
    ended = await site.race(seat(ada, 52), seat(bo, 3), **race)
    assert [await site.rows(board) for board in BOARDS] == [[]] * 4
    assert [past.id for past in (await site.api.player(ada.id)).past.races] == [ended.id]


@pytest.mark.parametrize(
    "first",
    [
        {"late": True},
        {"kind": "bot"},
        {"kind": "bot", "player": "bot:1", "bot_name": "Odin"},
        {"kind": "ghost", "player": "ghost:0123456789abcdef"},
        {"time_ms": 14_999},
        {"banned": True},
    ],
    ids=["late", "declared bot", "added bot", "ghost", "too fast", "banned"],
)
async def test_the_others_are_placed_without_one_who_is_left_out(site, first):
    out, ada, bo = await site.people("Out", "Ada", "Bo")
    if first.get("banned"):
        await site.node.players.update(out.id, banned=1)
        first = {}
    await site.race(seat(out, 52, 20, **first), seat(ada, 52, 70), seat(bo, 3))
    assert await site.rows("wins") == [(1, "Ada", 1)]
    assert await site.rows("fastest") == [(1, "Ada", 70_000)]
    assert await names_on(site, "rating") == ["Ada", "Bo"]


async def test_racing_alone_or_against_a_bot_counts_for_fastest_only(site):
    ada, bo = await site.people("Ada", "Bo")
    await site.race(seat(ada, 52, 15), seat("bot:1", 3, kind="bot", bot_name="Nisse"))
    await site.attempt(seat(bo, 52, 90))
    assert await site.rows("fastest") == [(1, "Ada", 15_000), (2, "Bo", 90_000)]
    assert await site.rows("wins") == await site.rows("rating") == []


async def test_racers_with_no_card_up_are_rated_last_and_are_never_forgotten(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    await site.race(seat(bo, 0, moves=()), seat(ada, 1), seat(cy, 0))
    assert [rank for rank, _, _ in await site.rows("rating")] == [1, 2, 2]
    assert not await site.node.store.call("HEXISTS", keys.player(bo.id), "guest")


async def test_a_race_with_no_card_up_has_no_winner_and_moves_no_rating(site):
    ada, bo = await site.people("Ada", "Bo")
    await site.race(seat(ada, 0), seat(bo, 0))
    assert await site.rows("wins") == await site.rows("rating") == []


async def test_an_exact_tie_is_a_win_for_both(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    await site.race(seat(ada, 52), seat(bo, 52), seat(cy, 52, 60.001))
    assert sorted(await site.rows("wins")) == [(1, "Ada", 1), (1, "Bo", 1)]
    assert [rank for rank, _, _ in await site.rows("fastest")] == [1, 1, 3]


async def test_a_time_shows_its_rules_and_is_ranked_among_equals_when_narrowed(site):
    ada, bo = await site.people("Ada", "Bo")
    easy, hard = Rules(), Rules(difficulty="hard", undo=False, time_limit=900)
    quick = await site.race(seat(ada, 52, 50))
    await site.race(seat(ada, 52, 55))
    slow = await site.race(seat(ada, 52, 200), seat(bo, 52, 150), rules=hard)

    entries = (await site.api.board("fastest")).entries
    shown = [(entry.name, entry.race, entry.seat, entry.rules) for entry in entries]
    assert shown == [("Ada", quick.id, 0, easy), ("Bo", slow.id, 1, hard)]
    among_equals = [(1, "Bo", 150_000), (2, "Ada", 200_000)]
    assert await site.rows("fastest", difficulty="hard") == among_equals
    assert await site.rows("fastest", undo=False) == among_equals
    assert await site.rows("fastest", difficulty="easy", undo=True) == [(1, "Ada", 50_000)]
    assert await site.rows("fastest", difficulty="hard", undo=True) == []
    best = (await site.api.player(ada.id)).best_times
    assert [(run.time_ms, run.rules) for run in best] == [(50_000, easy), (200_000, hard)]


async def test_a_race_of_a_hundred_is_counted_whole(site):
    players = [(await site.node.players.create(f"P{n}"))[0] for n in range(100)]
    await site.race(*(seat(player, 52, 20 + n) for n, player in enumerate(players)))
    assert await names_on(site, "fastest") == [player.name for player in players]
    assert (await site.api.board("rating")).total == 100
