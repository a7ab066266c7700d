"""A pause on a real server: what it outlasts, and that no time anywhere holds it."""

from kabal_protocol.verify import verify_race
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.playing import pass_time, play_all, reason_for
from tests.support.proxy import Proxy
from tests.support.servers import eventually, kabal


async def test_a_paused_game_outlasts_a_killed_server_and_a_restore_and_no_time_holds_the_pause(
    start_server, start_redis, arrive, tmp_path
):
    server = start_server(redis_url=start_redis().url)
    phone = await arrive(server, "Ada")
    await phone.practise()
    code, began = phone.room.code, phone.room.race.starts_at
    line = winning_line(secret_seed(server, code))
    await play_all(phone, line[:10])
    await phone.pause()
    paused = phone.room.race

    server.kill()
    backup, restored = tmp_path / "paused.kabal", start_redis().url
    assert kabal("backup", backup, redis_url=server.settings["redis_url"]).returncode == 0
    assert kabal("restore", backup, redis_url=restored).returncode == 0
    server.start(redis_url=restored)
    await phone.wait_until(lambda: phone.is_online)

    laptop = await arrive(server, token=phone.token)
    assert (laptop.room.race, laptop.moves) == (paused, line[:10])
    before = laptop.now()
    await laptop.resume()
    await play_all(laptop, line[10:])
    (result,) = await laptop.wait_for_results()
    most_ms = paused.paused_at - began + laptop.now() - before + 100
    assert result.won
    assert paused.paused_at - began <= result.time_ms <= most_ms < laptop.now() - began

    replay = await laptop.api.race(paused.id)
    verify_race(replay)
    times = replay.results[0].times_ms
    assert times[9] <= paused.paused_at - began <= times[10]
    assert times[-1] == result.time_ms
    pace = (await laptop.api.analysis(paused.id, 0)).pace
    assert pace.longest_pause_ms < sum(pace.splits_ms) == result.time_ms
    stats = f"/api/players/{laptop.id}/stats"
    await eventually(lambda: server.json(stats)["won"])
    assert server.json(stats)["best_ms"] == result.time_ms
    await laptop.race_ghost(paused.id, 0)
    await laptop.give_up()
    assert [r.time_ms for r in await laptop.wait_for_results() if r.won] == [result.time_ms]


async def test_no_ranked_game_nor_one_that_others_can_be_in_can_be_paused(
    server, start_race, arrive
):
    async def refusals(player):
        assert not player.room.race.can_pause
        return {await reason_for(player.pause()), await reason_for(player.resume())}

    ranked, _ = await start_race(server, difficulty="any")
    (alone,) = await start_race(server, 1, deck=OPEN_DECK)
    watcher, daily = await arrive(server), await arrive(server)
    await watcher.join(alone.room.code, watch=True)
    await daily.play_daily()
    for player in (ranked, alone, watcher, daily):
        assert await refusals(player) == {"cannot_pause"}

    await alone.play("d")
    await alone.give_up()
    await alone.wait_for_results()
    await watcher.race_ghost(alone.race_id, 0)
    assert await refusals(watcher) == {"cannot_pause"}

    await daily.give_up()
    await daily.play_daily()
    await daily.pause()  # A second try is practice.
    assert daily.room.race.paused_at
    assert await reason_for(watcher.join(daily.room.code, watch=True)) == "room_private"


async def test_moves_on_their_way_count_before_a_pause_and_a_later_one_ends_it(server, arrive):
    with Proxy(server.port) as line:
        ada = await arrive(line)
        await ada.practise(deck=OPEN_DECK)
        line.cut()
        waiting = [ada.queue(move) for move in OPEN_LINE[:5]]
        await ada.pause()
        assert all(move.done() for move in waiting)
        for play_on in (ada.hint, lambda: ada.play(OPEN_LINE[5])):
            await ada.pause()
            began = ada.room.race.starts_at
            await pass_time(ada, 100)
            await play_on()
            assert ada.room.race.paused_at is None
            assert ada.room.race.starts_at >= began + 90
        assert ada.moves == OPEN_LINE[:6]


async def test_a_client_that_shows_no_pauses_finds_the_game_running(server, arrive, dial):
    new = await arrive(server)
    await new.practise(deck=OPEN_DECK)
    await new.play(OPEN_LINE[0])
    await new.pause()
    began = new.room.race.starts_at
    await pass_time(new, 100)
    plain = await dial(server, token=new.token)
    await plain.send(type="join", id=1, code=new.room.code)
    race = (await plain.next("room"))["race"]
    assert race["paused_at"] is None
    assert race["starts_at"] >= began + 90


async def test_the_front_page_leads_back_to_a_paused_game_whatever_was_played_since(server, arrive):
    def offered():
        return server.json("/api/home", token=ada.token)["game"]

    ada = await arrive(server)
    await ada.practise(deck=OPEN_DECK)
    await ada.pause()
    paused = ada.room.code
    for _ in range(6):  # Each new deal takes the place of the one before.
        await ada.practise(deck=OPEN_DECK)
    assert offered() == ada.room.code
    await ada.give_up()
    await ada.create_room()
    assert offered() == paused
    await ada.join(paused)
    await ada.leave()
    assert offered() is None


async def test_a_paused_game_follows_a_merge(server, arrive):
    keep, other = await arrive(server), await arrive(server)
    await other.practise(deck=OPEN_DECK)
    await other.play("d")
    await other.pause()
    paused = other.room
    await other.create_room()
    assert kabal("admin", "merge", keep.id, other.id, data_dir=server.data_dir).returncode == 0
    assert server.json("/api/home", token=keep.token)["game"] == paused.code
    await keep.join(paused.code)
    assert (keep.room.race.paused_at, keep.moves) == (paused.race.paused_at, ["d"])


async def test_a_win_with_a_pause_that_was_dated_back_sets_no_best(server, arrive, dial):
    ada = await arrive(server)
    await ada.practise()
    code, race = ada.room.code, ada.room.race
    await eventually(lambda: ada.now() > race.starts_at + 2100)
    wire = await dial(server, token=ada.token, features=["pause"])
    await wire.send(type="join", id=1, code=code)
    await wire.send(type="pause", id=2, race=race.id, at=race.starts_at)
    while (await wire.next("done"))["id"] != 2:
        pass
    ada = await arrive(server, token=ada.token)
    await play_all(ada, winning_line(secret_seed(server, code)))
    stats = f"/api/players/{ada.id}/stats"
    await eventually(lambda: server.json(stats)["won"])
    assert server.json(stats)["best_ms"] is None
    assert (await ada.api.player_stats(ada.id)).latest.untimed == "offline"
