"""The ratings follow a ban or a strike, also when whoever made it stops at once."""

import pytest

from kabal_server.results import keys
from tests.support.races import seat


@pytest.mark.parametrize("action", ["ban", "strike"])
async def test_another_node_finishes_a_rebuild_that_stands_still(site, open_site, action):
    cheat, ada = await site.people("Cheat", "Ada")
    race = await site.race(seat(cheat, 52), seat(ada, 9))
    other = (await open_site()).node
    if action == "ban":
        await site.node.admin.moderation.ban("", cheat.id, banned=True)
    else:
        await site.node.admin.moderation.strike("", race.id, 0, struck=True)

    await other.results.ledger.finish_stalled_rebuild()
    assert await site.rows("rating") != []  # Its maker may still be at work.
    await other.results.ledger.finish_stalled_rebuild()
    assert await site.rows("rating") == []

    editions = await other.store.call("HGETALL", keys.LEDGER_EDITIONS)
    for _ in range(3):
        await other.results.ledger.finish_stalled_rebuild()
    assert await other.store.call("HGETALL", keys.LEDGER_EDITIONS) == editions


async def test_a_draft_that_was_left_goes_even_if_the_next_fails_too(site, monkeypatch):
    (ada,), ledger, store = await site.people("Ada"), site.node.results.ledger, site.node.store
    await site.race(seat(ada, 52))
    await ledger.follow_ban(ada.id, banned=False)
    left, live = keys.Edition(1).gone(), keys.Edition(0).races(ada.id)
    await store.call("SADD", left, "someone")

    async def full(*_, **__):
        raise MemoryError

    monkeypatch.setattr("kabal_server.results.ledger.write_if", full)
    with pytest.raises(MemoryError):
        await ledger.rebuild()
    assert await store.call("TTL", left) > 0
    assert await store.call("TTL", live) == -1
