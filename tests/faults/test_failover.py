"""A failover to a replica that has been cut off, and so lacks what was acknowledged."""

import asyncio

from kabal_protocol.verify import verify_race
from tests.faults.loss import moves_in
from tests.faults.site import nodes_on
from tests.faults.stores import Sentinel
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import eventually


async def test_clients_put_back_lost_moves_and_wins_but_not_times_or_new_players(
    tmp_path, exits, arrive, start_race
):
    store = exits.enter_context(Sentinel(tmp_path, can_cut_off=True))
    (node,) = exits.enter_context(nodes_on(store, 1))
    winner, idle, quitter = await start_race(node, 3, deck=OPEN_DECK)
    (alone,) = await start_race(node, 1, deck=OPEN_DECK)
    await play_all(winner, OPEN_LINE[:10])

    store.cut_off()
    await play_all(winner, OPEN_LINE[10:])
    await play_all(idle, OPEN_LINE[:20])
    await quitter.give_up()
    await play_all(alone, OPEN_LINE)
    (first_told,) = await alone.wait_for_results()
    newcomer = await arrive(node)
    assert moves_in(store.replica) == 10
    await asyncio.to_thread(store.fail_over)

    def time_told_now():
        return next((result.time_ms for result in alone.room.race.results or ()), 0)

    await eventually(lambda: time_told_now() > first_told.time_ms, "the race to end again")
    await eventually(lambda: moves_in(store.masters[0]) == len(OPEN_LINE) + 20, "the resent moves")
    await quitter.wait_until(
        lambda: [seat.finish for seat in quitter.room.race.seats] == ["won", None, None]
    )
    assert await reason_for(arrive(node, token=newcomer.token)) == "bad_token"

    await idle.give_up()
    await quitter.give_up()
    await winner.wait_for_results()
    ended = await winner.api.race(winner.race_id)
    verify_race(ended)
    assert [result.record for result in ended.results] == [OPEN_LINE, OPEN_LINE[:20], []]
    assert (await alone.api.race(alone.race_id)).results[0].record == OPEN_LINE
