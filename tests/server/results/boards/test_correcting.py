"""A ban or a strike, and its undoing, reach the boards before any rebuild."""

import asyncio
import random
from datetime import timedelta

import pytest

from kabal_server.results import keys, ledger
from kabal_server.results.owed_rebuilds import OwedRebuilds
from tests.server.results.test_ledger import busy_fortnight
from tests.support.sites import seat


async def all_but_ratings(site):
    found = await site.everything()
    for key, (contents, _) in found.items():
        for field in (b"mu", b"sigma") if key.startswith("totals:") else ():
            contents.pop(field, None)
    return {key: held for key, held in found.items() if held[0] and "rating" not in key}


@pytest.mark.parametrize("seed", [1, 2])
async def test_actions_on_several_nodes_amid_counting_end_as_a_rebuild_does(
    site, open_site, monkeypatch, seed
):
    monkeypatch.setattr("kabal_server.results.boards.correcting._AT_A_TIME", 5)
    rng, people = random.Random(seed), await site.people(*"ABCDE")
    nodes = [site.node, (await open_site()).node, (await open_site()).node]
    await busy_fortnight(site, people, rng)
    races = [id.decode() for id in await site.node.store.call("LRANGE", keys.LEDGER_LOG, 0, -1)]

    def action(is_on):
        moderation, (race, player) = rng.choice(nodes).admin.moderation, rng.choice(targets)
        if rng.random() < 0.3:
            return moderation.ban("", player.id, banned=is_on)
        return moderation.strike("", race, rng.choice((0, None)), struck=is_on)

    targets = [(race, rng.choice(people[:3])) for race in rng.sample(races, 12)]
    for is_on in (True, False, True, False):
        ending = [
            site.race(*(seat(one, 52, rng.randint(16, 40)) for one in rng.sample(people, 3)))
            for _ in range(3)
        ]
        await asyncio.gather(*(action(is_on) for _ in range(8)), *ending)
        corrected = await all_but_ratings(site)
        assert corrected["left-out"]
        await site.node.results.ledger.rebuild()
        assert await all_but_ratings(site) == corrected


async def test_a_race_that_is_being_counted_at_the_ban_is_counted_without_the_player(
    site, open_site, monkeypatch
):
    cheat, ada, bo = await site.people("Cheat", "Ada", "Bo")
    other, write_if = (await open_site()).node, ledger.write_if

    async def ban_first(*arguments):
        monkeypatch.undo()
        await other.admin.moderation.ban("", cheat.id, banned=True)
        return await write_if(*arguments)

    monkeypatch.setattr(ledger, "write_if", ban_first)
    await site.race(seat(cheat, 52), seat(ada, 9), seat(bo, 1))
    assert (await site.rows("wins"), await site.rows("fastest")) == ([(1, "Ada", 1)], [])


@pytest.mark.parametrize("action", ["ban", "strike"])
async def test_every_page_follows_at_once_and_goes_back(site, action):
    cheat, ada, bo = await site.people("Cheat", "Ada", "Bo")
    group, today = (await ada.api.create_group("Family")).id, site.node.contests.daily.today()
    for one in (cheat, bo):
        await one.api.join_group(group)
    settled = today - timedelta(3)
    season = (await ada.api.start_season(group, "Now", settled, today)).id
    cheated = [await site.race(seat(cheat, 52, 20), seat(ada, 9), seat(bo, 1), group=group)]
    for day in (settled, today):
        cheated.append(await site.attempt(seat(cheat, 52, 30), day))
        await site.attempt(seat(ada, 9), day)

    async def pages():
        week = (await ada.api.group(group)).members
        standings = (await ada.api.season(group, season)).standings
        return {
            **{board: await site.rows(board) for board in ("wins", "fastest", "daily")},
            "week": {line.name: line.wins for line in week if line.points},
            "season": {line.name: line.points for line in standings if line.points},
            "rivals": [rival.name for rival in (await site.api.player(bo.id)).rivals],
        }

    async def act(is_on):
        if action == "ban":
            await site.node.admin.moderation.ban("", cheat.id, banned=is_on)
        else:
            for race in cheated:
                await site.node.admin.moderation.strike("", race.id, 0, struck=is_on)

    before = await pages()
    assert before["season"] == {"Cheat": 20, "Ada": 16}
    assert (await site.api.player_stats(cheat.id)).best_ms == 20_000
    await act(True)
    assert await pages() == {
        "wins": [(1, "Ada", 1)],
        "fastest": [],
        "daily": [(1, "Ada", 9)],
        "week": {"Ada": 1, "Bo": 0},
        "season": {"Ada": 20},
        "rivals": ["Ada"],
    }
    if action == "ban":
        assert [name for _, name, _ in await site.rows("rating")] == ["Ada", "Bo"]
    else:
        assert (await site.api.player_stats(cheat.id)).best_ms is None
    await act(False)
    assert await pages() == before
    assert (await site.api.player_stats(cheat.id)).best_ms == 20_000


async def test_boards_that_the_first_release_rebuilt_are_made_ready_for_corrections(site):
    cheat, ada = await site.people("Cheat", "Ada")
    node, store = site.node, site.node.store
    await site.race(seat(cheat, 52), seat(ada, 9))
    await node.admin.moderation.ban("", cheat.id, banned=True)
    await node.results.ledger.rebuild()
    await store.call("HDEL", keys.LEDGER_EDITIONS, "correctable")
    await store.call("DEL", (await node.results.ledger.reader())._keys.left_out())

    owed = OwedRebuilds(store, node.results.ledger)
    for _ in range(2):
        await owed.finish_if_stalled()
    await node.admin.moderation.ban("", cheat.id, banned=False)
    assert await site.rows("wins") == [(1, "Cheat", 1)]
