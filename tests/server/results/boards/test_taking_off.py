"""A ban or a strike shows at once, and a rebuild then places the others anew."""

import asyncio
import random
from datetime import timedelta

import pytest

from kabal_server.results import keys, ledger
from tests.support.office import group_of
from tests.support.operating import Browser
from tests.support.races import busy_fortnight, seat


@pytest.mark.parametrize("seed", [1, 2])
async def test_actions_on_several_nodes_amid_counting_end_as_one_rebuild_does(
    site, open_site, seed
):
    rng, people = random.Random(seed), await site.people(*"ABCDE")
    nodes = [site.node, (await open_site()).node, (await open_site()).node]
    await busy_fortnight(site, people, rng)
    races = [id.decode() for id in await site.node.store.call("LRANGE", keys.LEDGER_LOG, 0, -1)]
    targets = [(race, rng.choice(people[:3])) for race in rng.sample(races, 12)]

    async def act(node, race, player, is_on):
        if player:
            await node.admin.moderation.ban("", player.id, banned=is_on)
        else:
            await node.admin.moderation.strike("", race, None, struck=is_on)
        await node.results.ledger.rebuild_unless_overtaken()

    for is_on in (True, False):
        actions = [
            act(rng.choice(nodes), race, player if rng.random() < 0.3 else None, is_on)
            for race, player in rng.sample(targets, 8)
        ]
        ending = [
            site.race(*(seat(one, 52, rng.randint(16, 40)) for one in rng.sample(people, 3)))
            for _ in range(3)
        ]
        await asyncio.gather(*actions, *ending)
        after = await site.everything()
        await site.node.results.ledger.rebuild()
        assert await site.everything() == after


@pytest.mark.parametrize("action", ["ban", "strike"])
async def test_a_time_is_off_the_boards_before_any_rebuild(site, action):
    cheat, ada = await site.people("Cheat", "Ada")
    race = await site.attempt(seat(cheat, 52, 20))
    await site.attempt(seat(ada, 52, 90))
    if action == "ban":
        await site.node.admin.moderation.ban("", cheat.id, banned=True)
    else:
        await site.node.admin.moderation.strike("", race.id, 0, struck=True)
    assert await site.rows("fastest") == [(1, "Ada", 90_000)]
    assert await site.rows("daily") == [(1, "Ada", 52)]


async def test_a_banned_player_is_on_no_list_before_any_rebuild(site):
    cheat, ada = await site.people("Cheat", "Ada")
    group = await group_of(ada, cheat)
    await site.race(seat(cheat, 52), seat(ada, 9), group=group)
    await site.node.admin.moderation.ban("", cheat.id, banned=True)
    assert await site.rows("wins") == []
    assert [name for _, name, _ in await site.rows("rating")] == ["Ada"]
    assert (await site.api.player(ada.id)).rivals == []
    assert [line.name for line in (await ada.api.group(group)).members if line.points] == ["Ada"]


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
async def test_every_page_has_followed_when_the_operator_is_answered(site, exits, action):
    operator = await Browser.of_operator(site, exits)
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
        paths = [f"races/{race.id}/struck/0" for race in cheated]
        for path in [f"players/{cheat.id}/ban"] if action == "ban" else paths:
            await operator.operate(path, "PUT" if is_on else "DELETE")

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
