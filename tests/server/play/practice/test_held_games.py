"""Practice whose cards the client holds: handed out, played alone, and counted once."""

import asyncio
import random

import pytest

from kabal_protocol import Game
from kabal_protocol.api.practice import PracticeRecord, StockWish
from kabal_protocol.tips import hint
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.left_out import is_left_out
from kabal_server.admin.backups.taking import take_backup
from kabal_server.hosting.restoring import restore_backup
from kabal_server.play import keys
from kabal_server.play.practice.stopwatch import Stopwatch
from tests.support.decks import OPEN_DECK, OPEN_LINE, deal_next
from tests.support.playing import reason_for
from tests.support.practice import record, shelve
from tests.support.servers import eventually
from tests.support.sites import set_clock

RECORDS = "me/practice/records"


@pytest.fixture
async def site(run_site):
    site = await run_site()
    shelve(site)
    return site


@pytest.fixture
def post(site, http):
    async def post(path, body, player=None, to=site):
        headers = {"Authorization": f"Bearer {player.token}"} if player else {}
        async with http.post(f"{to.url}/api/{path}", json=body, headers=headers) as reply:
            return await reply.json()

    return post


@pytest.fixture
async def ada(site, arrive):
    return await arrive(site, "Ada")


async def stats_after(player, race):
    async def counted():
        stats = await player.api.player_stats(player.id)
        return stats.latest and stats.latest.race == race and stats

    return await eventually(counted)


async def test_a_win_from_the_stock_counts_once_whoever_sends_it_and_sets_no_best(
    site, post, ada, arrive
):
    bo = await arrive(site, "Bo")
    first, second = (await post("practice/stock", {"count": 2}))["deals"]
    assert (first["deck"], "seed" in first) == (OPEN_DECK, False)
    replies = await asyncio.gather(
        *(post(RECORDS, record(first, OPEN_LINE, 60_000 + n), ada) for n in range(3))
    )
    assert sorted(str(it["ignored"]) for it in replies) == ["None", *["counted_before"] * 2]
    assert (await post(RECORDS, record(first, OPEN_LINE), bo))["ignored"] == "counted_before"
    stats = await stats_after(ada, first["race"])
    assert (stats.played, stats.won, stats.best_ms, stats.latest.untimed) == (1, 1, None, "offline")

    await post(RECORDS, record(second, ["d"]), bo)
    stats = await stats_after(bo, second["race"])
    assert (stats.played, stats.won) == (1, 0)
    await site.node.results.ledger.rebuild()
    assert (await ada.api.player_stats(ada.id)).won == 1
    replay = await ada.api.race(first["race"])
    assert (replay.deck, replay.results[0].record) == (OPEN_DECK, OPEN_LINE)


async def test_games_that_have_waited_are_counted_in_the_order_of_playing(post, ada):
    for deal in (await post("practice/stock", {"count": 4}))["deals"]:
        await post(RECORDS, record(deal, ["d"]), ada)
        assert (await ada.api.player_stats(ada.id)).latest.race == deal["race"]


async def test_a_bad_record_is_refused_with_its_cause_and_the_ticket_still_counts(post, ada):
    (deal,) = (await post("practice/stock", {}))["deals"]
    ticket, most = deal["ticket"], deal["most_moves"]
    for bad, reason, cause in [
        (record(deal, ["d", "KS>F"]), "card_not_seen", "move 2"),
        (record(deal, ["x"]), "unreadable_move", "move 1"),
        (record(deal, [*OPEN_LINE, "u"]), "already_finished", "after the win"),
        (record(deal, ["d"] * (most + 1)), "too_many_moves", "at most 5000"),
        (record(deal, ["d"] * 10 * most), "too_many_moves", "at most 5000"),
        (record(deal, ["d"], times_ms=[]), "bad_message", "one time for each"),
        (record(deal, ["d", "d"], times_ms=[2, 1]), "bad_message", "may not fall"),
        (record(deal, ["d"], ticket=ticket.replace("easy", "hard")), "bad_ticket", "hand out"),
        (record(deal, ["d"], ticket="0" * 16 + ticket[16:]), "bad_ticket", "hand out"),
        (record(deal, ["d"], ticket="æ"), "bad_ticket", "hand out"),
    ]:
        refusal = await post(RECORDS, bad, ada)
        assert refusal["reason"] == reason
        assert cause in refusal["detail"]
    assert (await post(RECORDS, record(deal, [])))["reason"] == "bad_token"
    assert (await post(RECORDS, record(deal, []), ada))["ignored"] == "no_moves"
    assert (await post(RECORDS, record(deal, ["d"] * most, 10**9), ada))["ignored"] is None
    assert (await stats_after(ada, deal["race"])).played == 1


async def test_a_fresh_deal_sets_a_best_but_is_nobodys_ghost_or_rival(site, post, ada, arrive):
    line = deal_next(site, 1)
    deal = (await post("me/practice", {}, ada))["deal"]
    await post(RECORDS, record(deal, line, 900), ada)
    assert (await stats_after(ada, deal["race"])).best_ms == 900

    bo, index = await arrive(site, "Bo"), site.node.contests.run_index
    assert await reason_for(bo.race_ghost(deal["race"], 0)) == "no_seat"
    await index.catch_up()
    assert [page async for page in index.between(0, 2**40, random.Random())] == []
    assert await site.rows("fastest") == []


@pytest.mark.parametrize("why", ["hint", "offline", "another clock"])
async def test_a_hint_or_a_time_that_the_server_did_not_keep_sets_no_best(site, post, ada, why):
    line = deal_next(site, 1)
    deal = (await post("me/practice", {}, ada))["deal"]
    if why == "hint":
        await post("practice/hint", {"ticket": deal["ticket"], "moves": []}, ada)
    played_ms = 600_000 if why == "another clock" else 900
    await post(RECORDS, record(deal, line, played_ms, offline=why == "offline"), ada)
    stats = await stats_after(ada, deal["race"])
    assert (stats.won, stats.best_ms) == (1, None)
    assert stats.latest.untimed == ("hint" if why == "hint" else "offline")


async def test_a_win_that_claims_less_time_than_the_server_kept_sets_no_best(site, post, ada):
    line = deal_next(site, 1)
    deal = (await post("me/practice", {}, ada))["deal"]
    set_clock(site.node, site.node.store.now() + 10_000)
    await post(RECORDS, record(deal, line, 10_000, times_ms=[1] * len(line)), ada)
    stats = await stats_after(ada, deal["race"])
    assert (stats.won, stats.best_ms) == (1, None)


def test_only_a_pause_that_was_heard_from_end_to_end_keeps_the_time():
    def at(ms):
        return PracticeRecord(ticket="", moves=[], times_ms=[], played_ms=ms)

    running = Stopwatch(record=at(0), running_since=1000)
    paused = running.stopped(at(20_000), 21_100)
    assert paused.started(at(20_000), 500_000).stopped(at(50_000), 530_000).untimed is None
    assert paused.stopped(at(50_000), 530_000).untimed == "offline"
    assert running.started(at(20_000), 500_000).stopped(at(50_000), 530_000).untimed == "offline"


async def test_a_paused_game_is_taken_up_on_another_device_until_it_has_ended(post, ada):
    (deal,) = (await post("practice/stock", {}))["deals"]
    await post("me/practice/pause", record(deal, ["d"]), ada)
    taken = await post("me/practice", {"take_up": True}, ada)
    assert (taken["deal"], taken["moves"], taken["played_ms"]) == (deal, ["d"], 1000)

    await post("me/practice/pause", record(deal, ["d"]), ada)
    (untouched,) = (await post("practice/stock", {"count": 1}))["deals"]
    assert (await post("me/practice/resume", record(untouched, []), ada))["deal"] == deal

    await post("me/practice/pause", record(deal, ["d", "d"], 2000), ada)
    assert (await post("me/practice/resume", record(deal, ["d"]), ada))["moves"] == ["d", "d"]
    await post(RECORDS, record(deal, ["d", "d"], 2000), ada)
    assert (await post("me/practice/resume", record(deal, ["d"]), ada))["reason"] == "race_over"


async def test_an_unfinished_game_is_in_my_data_follows_a_merge_and_goes_with_the_player(
    site, post, ada
):
    (phone,) = await site.people("Ada")
    untouched, begun = (await post("practice/stock", {"count": 2}))["deals"]
    await post("me/practice/pause", record(untouched, []), ada)
    await post("me/practice/pause", record(begun, ["d"]), phone)
    await site.node.admin.moderation.merge("", ada.id, phone.id)
    game = (await ada.api.my_data()).practice
    assert (game.deal.race, game.moves) == (begun["race"], ["d"])
    assert (await post("me/practice", {"take_up": True}, ada))["deal"] == begun

    await site.node.profiles.changes.delete(await site.node.players.profile(ada.id))
    assert [await site.node.players.stopwatch(it.id) for it in (ada, phone)] == [None, None]


async def test_a_hint_needs_no_name_and_is_only_for_a_tickets_deal(post):
    (deal,) = (await post("practice/stock", {}))["deals"]
    given = await post("practice/hint", {"ticket": deal["ticket"], "moves": ["d"]})
    assert given["hint"]["move"] == hint(Game(OPEN_DECK, ["d"]).view()).move
    other = deal["ticket"].replace(" ".join(OPEN_DECK), " ".join(reversed(OPEN_DECK)))
    assert (await post("practice/hint", {"ticket": other, "moves": []}))["reason"] == "bad_ticket"


async def test_devices_share_the_shelf_and_cannot_make_the_server_search_without_end(
    open_site, post
):
    limited = await open_site()

    async def decks(**wish):
        reply = await post("practice/stock", {"count": 10, **wish}, to=limited)
        return [deal["deck"] for deal in reply["deals"]], reply["last"]

    shelved, last = await decks()
    assert await decks() == (shelved, last)
    (found,), last = await decks(after=last)
    assert found not in shelved
    for _ in range(59):
        await limited.node.quotas.deals_ahead.spend("easy:3")
    assert (await decks(after=last))[0] == shelved
    assert (await post("practice/stock", {"count": 11}))["reason"] == "bad_message"


async def test_a_game_that_waits_still_counts_after_a_restore_of_an_older_backup(
    open_site, tmp_path
):
    site = await open_site()
    (ada,) = await site.people("Ada")
    await take_backup(site.node.store, tmp_path / "backup")
    shelve(site)
    practice = site.node.play.practice
    (deal,) = (await practice.stock(StockWish())).deals
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(site.node.settings, backup, replace=True)
    player = await site.node.players.sign_in(ada.token)
    handed_in = await practice.hand_in(player, PracticeRecord(**record(dict(deal), ["d"])))
    assert handed_in.ignored is None


def test_a_backup_holds_the_key_of_tickets_and_no_deal_that_waits():
    assert not is_left_out(keys.TICKET_KEY)
    assert is_left_out(keys.practice_shelf("easy", 3))
