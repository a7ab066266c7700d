"""A card that a player has not turned never leaves the server."""

import json
import random
import re
from functools import partial
from types import SimpleNamespace
from typing import get_args

import pytest

from kabal_protocol import Game, deal
from kabal_protocol.cards import CARDS
from kabal_protocol.wire.requests import AnyMessage
from kabal_server.play import keys
from tests.support.challenges import challenge_by, take
from tests.support.decks import OPEN_DECK, deal_next, secret_seed, winning_line
from tests.support.history import every_route
from tests.support.playing import play_all, reason_for
from tests.support.servers import eventually
from tests.support.wire import cards_in

HAND_OUT_A_DECK = ("/api/practice/stock", "/api/me/practice")
VARYING = {
    *("id", "race", "code", "player", "host", "token", "commitment"),
    *("now", "starts_at", "ends_at", "opens_at", "finish_ms", "time_ms", "paused_at"),
}


def without_ids_and_times(value):
    if isinstance(value, dict):
        return {k: without_ids_and_times(v) for k, v in value.items() if not is_varying(k, v)}
    return [*map(without_ids_and_times, value)] if isinstance(value, list) else value


def is_varying(name, value):
    return name in VARYING and not isinstance(value, dict)


async def frames_of_a_race(server, dial, deck, line):
    racer, watcher = await dial(server, name="Ada"), await dial(server, name="TV")
    room = await racer.ask("create_room", deal={"source": "deck", "text": " ".join(deck)})
    await watcher.ask("join", code=room["code"], role="watcher")
    await racer.ask("start")
    race = racer.race["id"]
    for number, move in enumerate(line, start=1):
        assert (await racer.move(number, move))["type"] == "ack"
        await watcher.next("progress", where=lambda f, n=number: f["standings"][0][3] == n)
    legal = Game(deck, line).legal_moves()
    for probe in (f"{card}>{target}" for card in CARDS for target in "1234567F"):
        if probe not in legal:
            assert (await racer.move(len(line) + 1, probe))["type"] == "move_refused"
    for wire in (racer, watcher):
        await wire.ask("hint", race=race)
        await wire.ask("pause", race=race)
        await wire.ask("resume", race=race)
        await wire.ask("see_table", race=race, seat=0)
    await racer.ask("give_up", race=race)
    await watcher.next("room", "room_changes", where=lambda frame: "'place'" in repr(frame))

    def comparable(wire):
        frames = [frame for frame in wire.frames if frame["type"] not in ("clock", "progress")]
        # Progress is coalesced by the clock, so only its last word is sure to be the same.
        return without_ids_and_times(frames), wire.last("progress")["standings"][0][:5]

    return comparable(racer), comparable(watcher)


@pytest.mark.parametrize("features", [[], ["room_changes"]])
async def test_decks_that_differ_in_unturned_cards_give_the_same_frames(server, dial, features):
    dial = partial(dial, features=features)
    deck, rng = deal("secrecy"), random.Random(2)
    game = Game(deck)
    for _ in range(8):
        game.play(rng.choice(game.legal_moves()))
    game.play("u")
    unturned = [slot for slot in range(52) if slot not in game.seen]
    twin = list(deck)
    for slot, other in zip(unturned, unturned[1:] + unturned[:1], strict=True):
        twin[slot] = deck[other]
    assert len(unturned) > 20

    racer, watcher = await frames_of_a_race(server, dial, deck, game.record)
    assert (racer, watcher) == await frames_of_a_race(server, dial, twin, game.record)
    assert cards_in(racer) == {card for _, card in game.cards_seen()}
    assert cards_in(watcher) == set()


async def test_a_pause_and_the_way_back_to_it_turn_no_card(server, dial):
    wire = await dial(server, name="Ada", features=["pause"])
    room = await wire.ask("practise", deal={"source": "seed", "text": "secrecy"})
    await wire.move(1, "d")
    await wire.ask("pause", race=wire.race["id"])
    await wire.ask("join", code=room["code"])
    assert wire.race["paused_at"]
    await wire.ask("resume", race=wire.race["id"])
    assert cards_in(wire.frames) == {card for _, card in Game(deal("secrecy"), ["d"]).cards_seen()}


async def test_a_draw_that_came_too_late_turns_nothing(server, dial):
    """Redis is the judge of the deadline, so this one is moved in Redis alone."""
    wire = await dial(server, name="Ada")
    room = await wire.ask("practise", deal={"source": "deck", "text": " ".join(OPEN_DECK)})
    with server.redis() as store:
        store.hset(*store.keys(f"*room:{room['code']}"), "ends_at", 1)
    assert (await wire.move(1, "d"))["reason"] == "race_over"
    assert len((await wire.next("table"))["cards"]) == 7
    assert cards_in(wire.frames) == {card for _, card in Game(OPEN_DECK).cards_seen()}


async def test_nobody_can_scout_for_their_team_in_a_party(server, arrive):
    scout, other = await arrive(server), await arrive(server)
    await other.join(await scout.create_room())
    await scout.start_match(2, teams=2, party=True)
    await scout.wait_for_deal()
    await scout.give_up()
    assert await reason_for(scout.see_table(1)) == "tables_hidden"


async def test_rivals_tables_show_only_to_those_who_have_finished_an_unranked_race(
    server, start_race, arrive
):
    ranked, _ = await start_race(server, difficulty="any")
    await ranked.give_up()
    assert await reason_for(ranked.see_table(1)) == "tables_hidden"

    first, second = await start_race(server, deck=OPEN_DECK)
    watcher = await arrive(server)
    await watcher.join(first.room.code, watch=True)
    await second.play("d")
    assert await reason_for(first.see_table(1)) == "tables_hidden"
    assert await reason_for(watcher.see_table(1)) == "no_seat"
    await first.give_up()
    assert (await first.see_table(1)).faces == second.view.faces


async def test_the_front_page_and_the_dailys_picture_tell_of_no_card(server, arrive):
    player = await arrive(server)
    await player.play_daily()
    await player.wait_for_deal()
    code = player.room.code
    seed = secret_seed(server, code)
    await play_all(player, winning_line(seed)[:40])
    paths = (f"/api/home?rooms={code}", "/api/daily", "/api/daily/calendar")
    during = [server.json(path, token=player.token) for path in paths]
    await player.give_up()
    after = [server.json(path, token=player.token) for path in paths]

    assert (during[0]["game"], during[1]["picture"]) == (code, None)
    assert after[0]["game"] is None
    assert re.fullmatch("[▁-▇]{12}", after[1]["picture"])
    assert cards_in([during, after]) == set()
    assert seed not in repr([during, after])


@pytest.fixture
async def challenge(run_site, arrive):
    """A group's. One member has won it and is practising it, one is in mid-try, and one waits."""
    site = await run_site()
    done, playing, waiting = [await arrive(site) for _ in range(3)]
    group = (await done.api.create_group("Siblings")).id
    for member in playing, waiting:
        await member.api.join_group(group)
    id, line = await challenge_by(site, done, group=group)
    await take(done, id, line)
    games = [{"race": done.race_id, "code": done.room.code, "player": done.id}]
    seed = (await done.api.race(done.race_id)).seed
    await take(done, id, line, cards=5)
    games.append({"race": done.race_id, "code": done.room.code, "player": done.id})
    for player, moves in (done, line[:-1]), (playing, ["d"]):
        await player.play_challenge(id)
        await play_all(player, moves)
        games.append({"race": player.race_id, "code": player.room.code, "player": player.id})
    members = {"done": done, "playing": playing, "waiting": waiting}
    return SimpleNamespace(site=site, id=id, group=group, seed=seed, games=games, **members)


def secrets_in(challenge, text):
    cards = re.findall(r"""(?<=["' >])[2-9ATJQK][CDHS](?=["' >])""", text)
    return {*cards, *re.findall(challenge.seed, text)}


async def test_no_route_tells_a_challenges_cards_to_one_who_has_not_finished(challenge, http):
    site, operators = challenge.site, challenge.site.node.admin.operators
    deal_next(site, 20)

    async def found_by(headers, method, pattern):
        found = set()
        for game in challenge.games:
            ids = {"challenges": challenge.id, "c": challenge.id, "groups": challenge.group}
            ids |= {"races": game["race"], "rooms": game["code"], "r": game["code"]}
            ids |= {"players": game["player"], "leaderboards": "fastest", "": f"c/{challenge.id}"}
            path = re.sub(r"(\w*)/\{\w+\}", lambda at: f"{at[1]}/{ids.get(at[1], 0)}", pattern)  # noqa: B023
            body = None if method == "GET" else {"back": challenge.id}
            url = f"{site.url}{path}?rooms={game['code']}" if "home" in path else site.url + path
            async with http.request(method, url, json=body, headers=headers) as reply:
                assert reply.status != 500, pattern
                text = await reply.text(errors="replace")
            if pattern in HAND_OUT_A_DECK and reply.ok:
                dealt = json.loads(text)
                for held in dealt.get("deals") or [dealt["deal"]]:
                    assert held["deck"] != [*deal(challenge.seed)]
            else:
                found |= secrets_in(challenge, text)
        http.cookie_jar.clear()
        return found

    def signed(player):
        return {"Authorization": f"Bearer {player.token}"}

    everything = await found_by(signed(challenge.done), "GET", "/api/races/{id}")
    assert everything == {challenge.seed, *CARDS}
    _, cookie = await operators.redeem((await operators.make_link("", "")).url.split("#")[1], "")
    operator = {"Cookie": f"kabal_{site.node.store.installation}_operator={cookie}"}
    for method, pattern in every_route():
        askers = [{}, signed(challenge.waiting), signed(challenge.playing)]
        if method == "GET" and pattern.startswith("/api/operator"):  # Who may play it too.
            askers = [operator]
        for headers in askers:
            assert await found_by(headers, method, pattern) == set(), (method, pattern)


@pytest.mark.parametrize("who", ["stranger", "waiting", "playing", "second device"])
async def test_no_message_tells_a_challenges_card_that_was_not_turned(challenge, dial, who):
    site, commitment = challenge.site, challenge.done.room.race.commitment
    deal_next(site, 10)
    usual = {"version": 1, "tab": "t", "seat": 0, "number": 1, "move": "d", "emoji": "👏"}
    usual |= {"challenge": challenge.id, "rules": {"difficulty": "any"}, "team": 1}
    for model in get_args(AnyMessage):
        type, games, turned = model.model_fields["type"].default, challenge.games, set()
        wire = await dial(site, name="Ada")
        if who != "stranger":
            await site.node.groups.membership.join(challenge.group, wire.welcome["player"])
        if who in ("playing", "second device"):
            code = (await wire.ask("play_challenge", challenge=challenge.id))["code"]
            await wire.move(1, "d")
            games = [*games, {"race": wire.race["id"], "code": code, "player": "0"}]
            turned = Game(deal(challenge.seed), ["d"]).cards_seen()
            if who == "second device":
                wire = await dial(site, token=wire.welcome["token"])
                await wire.ask("join", code=code)
        elif (who, type) == ("waiting", "play_challenge"):
            turned = Game(deal(challenge.seed)).cards_seen()
        for game in games:
            names = {"after": game["race"], "match": game["race"]} if type != "choose_match" else {}
            await wire.send(type, **usual, **game, **names)
            await wire.ask("ping")

        assert "bad_message" not in repr(wire.frames), f"give {type} its fields in this test"
        races = [frame["race"] for frame in wire.frames if frame["type"] == "room"]
        others = [race["id"] for race in races if race and race["commitment"] != commitment]
        frames = [frame for frame in wire.frames if frame.get("race") not in others]
        assert secrets_in(challenge, repr(frames)) == {card for _, card in turned}, type


async def test_no_tv_shows_a_game_on_a_challenges_deal(challenge, dial):
    for game in challenge.games:
        tv = await dial(challenge.site)
        await tv.send("tv_hello", version=1, code=game["code"])
        answer = await tv.next("tv_welcome", "refused")
        assert answer["reason"] in (
            "room_private",
            "no_such_room",
        )


async def test_an_open_challenges_deal_is_no_rivals_and_no_guess_at_it_is_confirmed(challenge):
    site, deck = challenge.site, [*map(str, deal(challenge.seed))]
    await challenge.waiting.practise(deck=deck)
    await challenge.waiting.wait_for_deal()
    await play_all(challenge.waiting, winning_line(challenge.seed))
    await challenge.waiting.wait_for_results()
    line = deal_next(site, 1)
    await challenge.done.practise(difficulty="easy")
    await challenge.done.wait_for_deal()
    await play_all(challenge.done, line)
    await challenge.done.wait_for_results()

    async def offered():
        index = site.node.contests.run_index
        return [run.race async for page in index.between(0, 2**40, random.Random()) for run in page]

    assert await eventually(offered) == [challenge.done.race_id]


async def test_no_deal_that_is_sent_ahead_is_a_races_a_dailys_or_a_challenges(
    start_server, start_race, arrive
):
    """Every deal that waits in the pool is known here, so any that crosses over would show."""
    server, seeds = start_server(), [f"pooled {number}" for number in range(6)]
    with server.redis() as store:
        store.rpush(keys.pool("easy"), *seeds)
    maker, sent_ahead, after = await arrive(server), [], "0-0"
    for _ in range(2):
        stock = server.json("/api/practice/stock", method="POST", body={"after": after})
        sent_ahead, after = [*sent_ahead, stock["deals"][0]["deck"]], stock["last"]
    with server.redis() as store:
        assert store.llen(keys.pool("easy")) == len(seeds)
    fresh = server.json("/api/me/practice", method="POST", body={}, token=maker.token)
    sent_ahead.append(fresh["deal"]["deck"])

    racer, _ = await start_race(server)
    secret = [secret_seed(server, racer.room.code)]
    await maker.play_challenge((await maker.api.create_challenge()).id)
    secret.append(secret_seed(server, maker.room.code))
    await racer.play_daily()
    await racer.wait_for_deal()
    secret.append(secret_seed(server, racer.room.code))
    decks = [" ".join(deck) for deck in (*sent_ahead, *map(deal, secret))]
    assert len(set(decks)) == 6
