"""The previous release's real SDK plays on today's server.

`old` is its `Player`, in another process: await its attributes as well as its calls. A test fails
if anything that the server sent has stopped it.
"""

from kabal_protocol.wire.shapes import Rules
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.matches import listed, rows
from tests.support.office import plan_at_once
from tests.support.playing import play_all, reason_for
from tests.support.servers import eventually, kabal


async def test_it_races_a_new_client_and_a_bot_and_has_a_rematch(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    code = await old.create_room(time_limit=300)
    await new.join(code)
    await old.add_bot("beginner")
    await old.start()
    await old.wait_for_deal()
    await new.wait_for_deal()
    line = winning_line(secret_seed(server, code))
    await play_all(new, line[:5])
    await new.react("👏")
    assert await reason_for(old.play("u")) == "nothing_to_undo"
    await play_all(old, line)
    await new.give_up()
    results = await old.wait_for_results()
    assert (results[0].name, results[0].won, len(results)) == ("Old", True, 3)

    race = await old.api.race(await old.race_id)
    assert (race.unranked, race.results[0].record) == (None, line)
    assert (await old.api.review(race.id, 0)).won
    await new.rematch()
    await old.rematch()
    await old.wait_for_deal()
    assert await old.race_id != race.id
    await old.race_ghost(race.id, 0)
    assert (await old.room).kind == "ghost"
    assert (await old.api.analysis(race.id, 0)).splits[-1].won


async def test_it_is_kept_from_draw_one_and_loses_nothing(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    code = await new.create_room(deck=OPEN_DECK)
    await old.join(code)
    await new.configure(draw=1)
    await new.wait_until(lambda: len(new.room.members) == 1)
    assert await reason_for(old.wait_for_deal()) == "upgrade_for_draw_one"
    await new.start()
    await new.wait_for_deal()
    assert len(new.room.race.seats) == 1
    for watch in (False, True):
        assert await reason_for(old.join(code, watch=watch)) == "upgrade_for_draw_one"
    await new.play("d")
    await new.give_up()
    await new.wait_for_results()
    assert await reason_for(old.race_ghost(new.race_id, 0)) == "upgrade_for_draw_one"
    await new.configure(draw=3)
    await old.join(code)


async def test_todays_sdk_asks_no_draw_one_of_the_latest_release(start_old_node, arrive):
    ada = await arrive(start_old_node(), "Ada")
    await ada.create_room()
    for call in (
        ada.create_room(draw=1),
        ada.configure(draw=1),
        ada.practise(draw=1),
        ada.race_rival(draw=1),
        ada.api.board("fastest", draw=1),
        ada.api.schedule_match("group", 0, rules=Rules(draw=1)),
    ):
        assert await reason_for(call) == "upgrade_for_draw_one"


async def test_it_practises_plays_the_daily_and_calls_the_whole_api(start_server, old_sdk):
    server = start_server()
    old, friend = await old_sdk(server, "Old"), await old_sdk(server, "Friend")
    api, me = old.api, await old.id
    await old.practise(seed="kabal")
    await old.play((await old.hint()).move)
    await old.give_up()
    assert (await old.wait_for_results())[0].moves == 1

    await old.play_daily()
    assert (await api.daily()).attempt.state == "running"
    await play_all(old, winning_line(secret_seed(server, (await old.room).code)))
    assert (await old.wait_for_results())[0].won
    await eventually(lambda: server.json("/api/leaderboards/daily")["entries"])
    assert (await api.daily()).attempt.rank == (await api.calendar()).days[-1].attempt.rank == 1
    assert (await api.board("daily")).own.value == 52
    assert "Old" in await api.board_csv("daily")
    for board in ("wins", "fastest", "rating"):
        assert (await api.board(board)).board == board

    group = (await api.create_group("Sofa")).id
    await friend.api.join_group(group)
    assert [each.members for each in await api.my_groups()] == [2]
    assert (await api.rename_group(group, "Office")).daily[0].player == me
    await friend.join(await friend.api.race_now(group))
    assert (await api.group(group)).in_room == 1
    assert (await api.group_races(group)).total == 0
    assert len((await api.remove_member(group, await friend.id)).members) == 1
    await api.leave_group(group)

    assert await api.rename("Older") == (await api.player(me)).name == "Older"
    assert (await api.player_races(me)).races[0].kind == "daily"
    assert "daily" in {race.kind for race in (await api.my_data()).races}
    assert (await api.redeem_link(await api.make_link())).player == me
    await api.revoke_link()
    await api.sign_out_others()
    assert (await api.devices()).count == 1
    assert await (await old_sdk(server, token=(await api.sign_up("Other")).token)).name == "Other"
    await friend.api.delete_me()
    assert await reason_for(api.player(await friend.id)) == "no_such_player"


async def test_it_meets_a_lock_a_hand_over_and_a_removal_in_mid_race(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    me, group = await old.id, (await new.api.create_group("Sofa")).id
    code = await new.api.race_now(group)
    await new.join(code)
    await new.lock()
    assert await reason_for(old.join(code)) == "room_locked"
    await new.lock(False)
    await old.join(code)
    assert (await old.room).group is None

    await new.start()
    await old.wait_for_deal()
    await new.wait_for_deal()
    await new.remove(me)
    await old.play("d")
    await old.give_up()
    await new.give_up()
    assert await reason_for(old.join(code)) == "removed"

    await new.readmit(me)
    await old.api.join_group(group)
    await old.join(code)
    await new.hand_over(me)
    await old.add_bot()
    room = await old.room
    assert (room.group, room.host, room.members[1].points) == (group, me, 1)


async def test_it_hosts_a_match_and_becomes_the_champion(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    await new.join(await old.create_room(deck=OPEN_DECK))
    await old.choose_match(2, handicaps=True)
    await old.start_match(races=2, handicaps=True)
    for cards in (3, 9):
        await old.wait_for_deal()
        await new.wait_for_deal()
        await play_all(old, OPEN_LINE[:cards])
        await play_all(new, OPEN_LINE[:1])
        await old.give_up()
        await new.give_up()
        assert (await old.wait_for_results())[0].name == "Old"
        await new.wait_for_results()
        if not new.room.match.ended:
            await old.configure(deck=OPEN_DECK)
            await old.rematch()
            await old.withdraw_vote()
            await new.rematch()
            await old.rematch()

    assert rows(await old.api.match(await old.match_id)) == [(1, "Old", 4), (2, "New", 2)]
    await listed(new.api, new)
    assert (await old.api.player(await old.id)).past.total == 2
    assert len((await old.api.my_data()).races) == 2


async def test_it_pauses_and_races_a_rival(server, old_sdk):
    old = await old_sdk(server, "Old")
    await old.practise(deck=OPEN_DECK)
    await old.pause()
    room = await old.room
    assert room.race.paused_at
    assert await old.api.unfinished_game() == room.code
    await old.resume()
    await play_all(old, OPEN_LINE)
    assert (await old.wait_for_results())[0].won

    await old.race_rival()
    room = await old.room
    assert (room.kind, room.race.rival, len(room.race.seats)) == ("ghost", True, 2)
    await old.play("d")
    await old.give_up()
    await old.wait_for_results()
    race = await old.api.race(room.race.id)
    assert (race.kind, race.rival) == ("ghost", True)

    async def kinds():
        stats = await old.api.player_stats(await old.id)
        return stats.played == 2 and vars(stats.kinds).keys()

    assert await eventually(kinds) == {"practice", "rival"}
    await old.api.offer_runs(False)
    assert not await old.api.offers_runs()


async def test_it_runs_a_group_with_a_season_and_a_planned_match(start_server, old_sdk):
    server = start_server(match_pause_seconds=0.2)
    old, friend = await old_sdk(server, "Old"), await old_sdk(server, "Friend")
    api, today = old.api, (await old.api.daily()).today
    group = (await api.replace_group_link((await api.create_group("Sofa")).id)).id
    await api.ask_approval(group, True)
    assert (await friend.api.join_group(group)).is_waiting
    assert len((await api.approve_member(group, await friend.id)).members) == 2

    season = (await api.start_season(group, "Autumn", today, today)).id
    assert (await api.change_season(group, season, name="Winter")).name == "Winter"
    now = (await api.schedule(group)).now
    weekly = await api.schedule_match(group, now + 3_600_000, weekly=True)
    assert (await api.move_match(group, weekly.id, races=3)).races == 3
    (next_week,) = (await api.skip_match(group, weekly.id, weekly.starts_at)).matches
    assert next_week.starts_at > weekly.starts_at
    assert (await api.group_calendar(group)).count("BEGIN:VEVENT") > 1
    assert (await api.calendar_address(group)).endswith(".ics")
    assert (await api.cancel_match(group, weekly.id)).matches == []

    await old.join(await api.race_now(group))
    await old.configure(difficulty="any")
    await plan_at_once(api, group)
    await old.wait_for_deal()
    assert (await old.room).match.scheduled
    await old.play("d")
    await old.give_up()

    async def matches():
        return (await api.group(group)).matches

    assert [match.id for match in await eventually(matches)] == [await old.match_id]
    assert (await api.season(group, season)).matches == [], "it was not announced in good time"
    assert "name" in await api.season_csv(group, season)
    await api.delete_season(group, season)
    assert await api.seasons(group) == []
    assert (await api.hand_over_group(group, await friend.id)).owner == await friend.id


async def test_it_is_invited_to_a_private_server_and_finds_its_ways_back(start_server, old_sdk):
    server = start_server("--private")
    invitation = kabal("admin", "invite", data_dir=server.data_dir).stdout.split()[0]
    assert await reason_for(old_sdk(server, "Old")) == "not_invited"
    old = await old_sdk(server, "Old", invite=invitation)
    api, me = old.api, await old.id
    assert (await api.redeem_link((await api.make_code()).code)).player == me
    assert await api.is_name_known("old")
    asked = await api.ask_way_back("Old")
    kabal("admin", "approve", asked.number, data_dir=server.data_dir).check_returncode()
    assert (await api.way_back(asked.secret)).player.player == me
