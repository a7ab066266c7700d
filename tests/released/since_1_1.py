"""What is stored and spoken since 1.1.0: how it is recorded, and what must hold when it opens.

A data set is opened years after its day, so nothing that is expected here may expire.
"""

from contextlib import AsyncExitStack
from datetime import UTC, datetime

from kabal_client import connect
from kabal_server.news.chat.stored import StoredChats
from kabal_server.settings import Settings
from kabal_server.store.opening import open_store
from tests.released.conversations import assert_holds
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.matches import gather_in_a_room, listed, put_up, race_again
from tests.support.operating import Browser
from tests.support.playing import play_all, reason_for
from tests.support.servers import PATIENCE, eventually, kabal

ZONE = "Europe/Oslo"
CHAT = "https://chat.invalid/hook"
"""Its group has no daily, match or season, and so there is never anything to post."""
FAR_AHEAD = datetime(2099, 1, 9, 18, tzinfo=UTC)


def admin(server, *arguments, stdin=None):
    ran = kabal("admin", *arguments, stdin=stdin, data_dir=server.data_dir)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def secret_in(printed):
    return printed.split()[0].partition("#")[2]


async def fill(server):
    async with AsyncExitStack() as exits:
        ada, bo, twin, cheat, alone = [
            await exits.enter_async_context(connect(server.url, name))
            for name in ("Åse", "Bo", "Bo", "Cheat", "Alone")
        ]
        await gather_in_a_room(ada, twin)
        await ada.start_match(2, handicaps=True)
        await put_up({ada: 9, twin: 4})
        await race_again(ada, {ada: 3, twin: 7})
        await listed(ada.api, ada)
        paths = [f"/api/matches/{ada.match_id}"]
        admin(server, "merge", bo.id, twin.id)

        group, season = await _league(server, ada, bo, cheat)
        admin(server, "ban", cheat.id)
        link = (await ada.api.replace_group_link(group)).id
        await ada.api.ask_approval(link, True)
        await alone.api.join_group(link)
        calendar = await bo.api.calendar_address(link)
        paths.append(f"/api/groups/{link}/schedule")

        await alone.race_rival()
        await alone.play("d")
        await alone.give_up()
        await alone.wait_for_results()
        await eventually(lambda: server.json(f"/api/players/{alone.id}/races")["total"])
        paths.append(f"/api/races/{alone.race_id}")
        await alone.api.offer_runs(False)
        await alone.practise(deck=OPEN_DECK)
        await play_all(alone, OPEN_LINE[:7])
        await alone.pause()

        quiet = (await alone.api.create_group("Quiet")).id
        admin(server, "chat", "connect", quiet, "discord", "--language", "nb", stdin=CHAT)
        phone = await Browser.on(server, exits)
        await phone.redeem(secret_in(admin(server, "operator")))
        (cookie,) = phone.http.cookie_jar

        replies = {path: server.json(path, token=ada.token) for path in paths}
        for reply in replies.values():
            reply.pop("now", None)
        table = server.json(season_path := f"/api/groups/{link}/seasons/{season}", token=ada.token)
        assert table["matches"] and len(table["standings"]) > 1
        replies[season_path] = {name: table[name] for name in ("name", "matches", "standings")}
        race = alone.room.race
        return {
            "invitation": secret_in(admin(server, "invite")),
            "replies": replies,
            "group": {"old_link": group, "link": link, "owner": ada.token, "waiting": alone.id},
            "calendar": calendar.removeprefix(server.url),
            "merged": {"token": twin.token, "into": bo.id},
            "banned": cheat.token,
            "paused": {
                "token": alone.token,
                "race": race.id,
                "at": race.paused_at,
                "clock_ms": race.paused_at - race.starts_at,
                "moves": alone.moves,
            },
            "chat": quiet,
            "operator": f"{cookie.key}={cookie.value}",
        }


async def _league(server, owner, *others):
    """A season of one day with a daily and a scheduled match in it, and a weekly match ahead."""
    group, today = (await owner.api.create_group("Office")).id, (await owner.api.daily()).today
    season = await owner.api.start_season(group, "Første sesong", today, today)
    for player in others:
        await player.api.join_group(group)

    async def play(counts):
        for player, count in counts:
            await player.wait_for_deal()
            await play_all(player, winning_line(secret_seed(server, player.room.code))[:count])
            await player.give_up()

    players = owner, *others
    for player in players:
        await player.play_daily()
    await play(zip(players, (-9, -5, -1), strict=True))
    for player in players:
        await player.join(await player.api.race_now(group))
    await owner.api.schedule_match(group, owner.now() + 1000)
    await play(zip(players, (-5, -9, -1), strict=True))
    await eventually(lambda: server.json(f"/api/groups/{group}/seasons/{season.id}")["matches"])
    await owner.api.schedule_match(group, FAR_AHEAD, races=3, weekly=True)
    return group, season.id


async def assert_whole(kept, server, arrive):
    """The server is private."""
    assert server.fetch("/api/leaderboards/wins")[0] == 403
    stranger = await arrive(server, "Stranger", invite=kept["invitation"])
    for path, reply in kept["replies"].items():
        assert_holds(server.json(path, token=kept["group"]["owner"]), reply)

    group = kept["group"]
    assert await reason_for(stranger.api.group(group["old_link"])) == "no_such_group"
    page = server.json(f"/api/groups/{group['old_link']}", token=group["owner"])
    assert page["link"].endswith(f"/g/{group['link']}#{kept['invitation']}")
    assert page["asks_approval"]
    assert [one["player"] for one in page["waiting"]] == [group["waiting"]]
    assert f"DTSTART;TZID={ZONE}:20990109T190000" in server.fetch(kept["calendar"])[2].decode()

    merged = await arrive(server, token=kept["merged"]["token"], resume=False)
    assert merged.id == kept["merged"]["into"]
    assert await reason_for(arrive(server, token=kept["banned"])) == "banned"

    paused = kept["paused"]
    alone = await arrive(server, token=paused["token"])
    assert not await alone.api.offers_runs()
    assert alone.moves == paused["moves"]
    if alone.now() < paused["at"] + 7 * 24 * 3_600_000:  # After that, it ends by itself.
        assert alone.room.race.paused_at == paused["at"]
        await alone.give_up()
    await alone.wait_for_results()
    ended = await alone.api.race(paused["race"])
    assert paused["clock_ms"] <= ended.duration_ms < paused["clock_ms"] + PATIENCE * 1000

    status = server.json("/api/operator/status", headers={"Cookie": kept["operator"]})
    assert status["timezone"] == ZONE
    async with open_store(Settings(data_dir=server.settings["data_dir"])) as store:
        chat = await StoredChats(store).of(kept["chat"])
    assert (chat.service, chat.address, chat.language) == ("discord", CHAT, "nb")


async def converse(talk, name):
    """The features, and the requests and events that came with them."""
    await talk.greet("new", name, features=["unique_ids", "pause"])
    await talk.greet("lean", f"{name} too", features=["room_changes"])
    deal = {"source": "deck", "text": " ".join(OPEN_DECK)}
    await talk.ask("new", type="create_room", deal=deal)
    await talk.ask("lean", type="join", code=talk.code)
    await talk.ask("new", type="lock", locked=True)
    await talk.hear("lean", "room_changes")
    await talk.ask("new", type="lock", locked=False)
    await talk.ask("new", type="hand_over", player=talk.players["lean"])
    await talk.ask("lean", type="hand_over", player=talk.players["new"])
    await talk.ask("new", type="remove", player=talk.players["lean"])
    await talk.ask("new", type="readmit", player=talk.players["lean"])
    await talk.ask("new", type="choose_match", match={"races": 2, "handicaps": False})
    await talk.ask("new", type="start_match", races=2, handicaps=False, after=None)
    await talk.send("tv", "tv_welcome", type="tv_hello", version=1, code=talk.code)
    await talk.ask("new", type="pause", race=talk.race)
    await talk.ask("new", type="give_up", race=talk.race)
    await talk.ask("new", type="withdraw_vote")
    await talk.ask("new", type="end_match", match=talk.room["match"]["id"])

    await talk.send("new", "table", type="practise", id=10_000, deal=deal)
    race = talk.steps[-1]["receives"]["race"]
    await talk.send("new", "room", until="paused_at", type="pause", id=10_001, race=race)
    await talk.ask("new", type="resume", race=race)
    await talk.ask("new", type="race_rival")
