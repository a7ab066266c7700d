"""Games that a real 1.0.0 node stored count in the statistics."""

from collections import Counter

from tests.support.decks import OPEN_DECK, OPEN_LINE, deal_next
from tests.support.playing import play_all
from tests.support.servers import eventually


async def test_every_kind_of_old_game_counts_also_after_a_merge_and_a_rebuild(
    start_redis, start_old_node, open_site, arrive
):
    store = start_redis()
    old = start_old_node(redis_url=store.url)
    line = deal_next(old, 8)
    with store.client() as client:
        client.rpush("kabal:pool:medium", "t1")  # The daily may take either.
    ada, again, bo = [await arrive(old, name) for name in ("Ada", "Ada 2", "Bo")]
    played, won, timed = Counter(), Counter(), []

    async def play(player, kind, moves, *, is_timed=False):
        await player.wait_for_deal()
        await play_all(player, moves)
        if not player.view.won:
            await player.give_up()
        (own,) = (each for each in await player.wait_for_results() if each.player == player.id)
        played[kind] += 1
        won[kind] += own.won
        timed.extend([own.time_ms] if is_timed else [])

    await ada.practise(deck=OPEN_DECK)
    await play(ada, "practice", OPEN_LINE)
    await again.race_ghost(ada.race_id, 0)
    await play(again, "ghost", OPEN_LINE)
    await again.practise()
    await play(again, "practice", line[:1])
    await again.play_daily()
    await play(again, "daily", line, is_timed=True)
    await ada.create_room()
    await ada.add_bot("beginner")
    await ada.start()
    await play(ada, "bots", line, is_timed=True)
    await bo.join(await ada.create_room())
    await ada.start()
    await bo.wait_for_deal()
    await bo.give_up()
    await play(ada, "race", line, is_timed=True)

    await eventually(lambda: old.json(f"/api/players/{ada.id}/races")["total"] == 3)
    await eventually(lambda: old.json(f"/api/players/{again.id}/races")["total"] == 3)
    old.stop()
    site = await open_site(redis_url=store.url)
    assert (await site.api.player_stats(ada.id)).played == 3

    await site.node.admin.moderation.merge("", ada.id, again.id)
    stats = await site.api.player_stats(ada.id)
    assert {kind: (each.played, each.won) for kind, each in stats.kinds.items()} == {
        kind: (played[kind], won[kind]) for kind in played
    }
    assert (stats.played, stats.won, stats.best_ms) == (6, 5, min(timed))
    assert sorted(ms for level in stats.difficulties for ms in level.recent_ms) == sorted(timed)

    await site.node.results.ledger.rebuild()
    assert await site.api.player_stats(ada.id) == stats
