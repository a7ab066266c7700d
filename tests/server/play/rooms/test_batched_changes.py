"""Transitions that wait on one room share a save, and end as they would one by one."""

import asyncio

from kabal_protocol.wire.matches import MatchChoice
from kabal_server.play.rooms import lobby, match_play
from kabal_server.store.shards import new_match_id
from tests.support.rooms import join, room_of


async def at_once(site, *transitions):
    """The first call runs alone, so the transitions all wait for it."""
    rooms = site.node.play.rooms
    code, states = await rooms.create(room_of("a")), []
    rooms.on_read.append(states.append)
    changes = (rooms.change(code, transition) for transition in transitions)
    _, *outcomes = await asyncio.gather(rooms.refresh(code), *changes, return_exceptions=True)
    return outcomes, states[1:]


async def test_a_refusal_spoils_no_other_change_in_its_save(site):
    outcomes, (saved,) = await at_once(
        site,
        lambda room, now: join(room, "b"),
        lambda room, now: lobby.lock(room, "b", True),
        lambda room, now: lobby.lock(room, "a", True),
        lambda room, now: join(room, "c"),
    )
    reasons = [getattr(outcome, "reason", outcome) for outcome in outcomes]
    assert reasons == [saved, "not_host", saved, "room_locked"]
    assert ([*saved.members], saved.is_locked) == (["a", "b"], True)
    assert await site.node.play.rooms.peek(saved.code) == saved


async def test_a_match_s_end_is_stored_though_the_next_begins_at_once(site):
    ids = []

    def begin(room, now):
        ids.append(new_match_id(room.code))
        return match_play.begin(room, ids[-1], MatchChoice(), 0, now)

    await at_once(site, begin, match_play.end, begin)
    store = site.node.store
    first = ids[0]
    assert await store.call("ZSCORE", store.shards.outbox(store.shards.of_race(first)), first) == 0
