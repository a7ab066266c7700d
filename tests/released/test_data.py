"""What each release stored opens whole on every kind of store, and its games are played on.

A store's clock is set to a minute after the recording, so a game that was running still is.
"""

import asyncio
import gzip
import json
import re
import tarfile
from contextlib import ExitStack
from functools import partial
from itertools import islice, product
from pathlib import Path

import pytest
import vobject

from tests.released import webhook
from tests.released.conversations import assert_holds
from tests.released.intended import as_intended, rated_again
from tests.released.stores import STORES, as_it_was_left, empty_store, restored
from tests.released.visit import AWAY_MS, SETTINGS, Visitors, visit
from tests.support.decks import OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import PATIENCE
from tests.support.store_clock import store_clock

HERE = Path(__file__).parent
SAMPLES = ["1.0.0", "1.1.0"]
"""The early data sets, which have a few replies and one or two games."""
STORIES = sorted(path.parent.name for path in HERE.glob("*/expected.json.gz"))
"""Those that recording/story.py has made, with every kind of key."""
assert STORIES

WAYS = [as_it_was_left, restored]
MIGRATED = {"1.1.0-full"}
"""Those in an older format, which intended.py speaks of. A migration must work on every store."""
VISITS = [
    (release, store, way)
    for release in STORIES
    for store, way in (
        product(STORES, WAYS)
        if release in MIGRATED
        else [("embedded", as_it_was_left), ("cluster", restored)]
    )
]
YEAR_MS = 365 * 24 * 3_600_000


def expected_of(release):
    return json.loads(gzip.decompress((HERE / release / "expected.json.gz").read_bytes()))


@pytest.fixture
async def chat():
    async with webhook.listening() as listener:
        yield listener


@pytest.fixture
def open_data(tmp_path, start_server):
    """A server on a release's data at that moment."""
    with ExitStack() as exits:
        clock = exits.enter_context(store_clock(tmp_path))

        def open_data(release, moment, store="embedded", put_in_place=as_it_was_left, **more):
            clock.set(moment)
            settings, client = exits.enter_context(empty_store(store, tmp_path / "store"))
            put_in_place(HERE / release, settings, client)
            server = start_server(**SETTINGS, **settings, **more)
            exits.callback(server.stop)
            return server

        yield partial(asyncio.to_thread, open_data)


@pytest.mark.parametrize(("release", "store", "put_in_place"), VISITS)
async def test_everyone_finds_what_the_release_itself_shows_and_plays_on(
    release, store, put_in_place, chat, open_data
):
    expected = expected_of(release)
    server = await open_data(release, expected["opens_at"], store, put_in_place)
    assert server.fetch("/api/address")[0] == 403, "it was private, and no flag says otherwise"
    differs = expected["seen_after_a_restore"] if put_in_place is restored else {}
    seen = await visit(server, expected["plan"], chat)
    assert_all_hold(release, seen, expected["seen"] | differs)


@pytest.mark.parametrize("release", STORIES)
async def test_years_later_the_past_is_whole_and_a_race_still_waits(
    release, chat, open_data, arrive
):
    expected = expected_of(release)
    plan, seen = expected["plan"], expected["seen"]
    server = await open_data(release, expected["opens_at"] + 3 * YEAR_MS, private=True)
    get = Visitors(server, plan, exits=None).get

    past = {
        f"/api/races/{reply['id']}": reply
        for name, reply in seen.items()
        if name.startswith("/api/races/") and reply.get("deck") and reply["results"][0]["moves"]
        if reply["kind"] != "challenge" or " as " not in name  # An open one stays open, and secret.
    }
    assert len(past) > 20
    assert_all_hold(release, {path: get(path) for path in past}, past)

    name = "planned match under way"
    for who in plan["games"][name]["moves_left"]:
        racer = await arrive(server, token=plan["tokens"][who], resume=False)
        await racer.join(plan["games"][name]["room"])
        await racer.wait_for_deal()
        assert " ".join(racer.moves) == seen[f"{name}: table of {racer.name}"][0]
        await racer.play("d")


def assert_same_matches(calendar, released):
    """1.1.0 wrote a weekly match as one event with a rule, where each week now has its own."""

    def starts_in(text):
        starts = {}
        for event in vobject.readOne(text.replace("DTSTAMP:\r\n", "")).contents.get("vevent", []):
            facts = (event.contents[it][0].value for it in ("summary", "status", "duration"))
            weeks = islice(event.getrruleset(True) or [event.dtstart.value], 100)
            id = re.match(r"\w+", event.uid.value)[0]
            starts.setdefault((id, *facts), []).extend(at.timestamp() for at in weeks)
        return starts

    assert calendar.count("URL:SERVER/g/members-") == calendar.count("BEGIN:VEVENT")
    now, was = starts_in(calendar), starts_in(released)
    assert now.keys() == was.keys()
    for match, starts in now.items():
        assert starts == [at for at in was[match] if starts[0] <= at <= starts[-1]]


def after_the_stop(was, now, is_room, field=""):
    """Games and open challenges move on by as long as the server was away, which varies."""
    if isinstance(was, dict) and isinstance(now, dict):
        return {it: after_the_stop(was[it], now.get(it), is_room, it) for it in was}
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return [after_the_stop(*pair, is_room) for pair in zip(was, now, strict=True)]
    moves = field.endswith("_at") if is_room else field in ("closes_at", "at")
    return now if moves and was and now and abs(now - was) < AWAY_MS + 1000 * PATIENCE else was


def assert_all_hold(release, seen, expected):
    """Names everything that differs, since one fault in a migration shows in many places."""
    faults = []
    for name, value in expected.items():
        try:
            value = after_the_stop(value, seen[name], is_room=name.endswith(": room"))
            if release not in MIGRATED:
                assert_holds(seen[name], value)
            elif str(value).startswith("BEGIN:VCALENDAR"):
                assert_same_matches(seen[name], value)
            else:
                assert_holds(seen[name], as_intended(name, value, seen[name]))
        except (AssertionError, KeyError, TypeError, ValueError) as fault:
            faults.append(f"{name}: {fault!r}\n  was {value!s:.600}\n  is  {seen.get(name)!s:.600}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("put_in_place", WAYS)
@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("release", SAMPLES)
async def test_an_early_data_set_opens_whole(release, store, put_in_place, open_data, arrive):
    expected = json.loads((HERE / release / "expected.json").read_text())
    private = expected.get("since_1_1")
    with tarfile.open(HERE / release / "data.tar.gz") as files:
        moment = 1000 * round(max(file.mtime for file in files) + 60)
    server = await open_data(release, moment, store, put_in_place, private=bool(private))
    read = partial(server.json, headers=private and {"Kabal-Invite": private["invitation"]})
    for path, reply in expected["replies"].items():
        assert_holds(now := read(path), rated_again(path, reply, now))

        if path.startswith("/api/players/") and path.endswith("/races"):
            stats = read(path.replace("/races", "/stats"))
            wins = [race["own"]["time_ms"] for race in reply["races"] if race["own"]["won"]]
            told = stats["played"], stats["won"], stats["best_ms"]
            assert told == (reply["total"], len(wins), min(wins))

        for result in reply["results"] if path.startswith("/api/races/") else []:
            splits = read(f"{path}/analysis/{result['seat']}")["splits"]
            won_at = [split["at_ms"] for split in splits if split["won"]]
            assert won_at == ([result["time_ms"]] if result["won"] else [])

    link, racing = expected["link"], expected["racing"]
    assert server.json("/api/link", method="POST", body=link)["name"] == link["name"]
    racer = await arrive(server, token=racing["token"])
    assert (racer.name, racer.moves) == (racing["name"], racing["moves"])
    await win(racer)
    if private:
        await assert_the_private_server_is_whole(private, server, arrive)


async def win(player):
    """Play the open deck's line to its end."""
    await play_all(player, OPEN_LINE[len(player.moves) :])
    (result,) = await player.wait_for_results()
    assert (await player.api.race(player.race_id)).results[0].record == OPEN_LINE
    return result


async def assert_the_private_server_is_whole(kept, server, arrive):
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
    assert "DTSTART:20990109T180000Z" in server.fetch(kept["calendar"])[2].decode()

    merged = await arrive(server, token=kept["merged"]["token"], resume=False)
    assert merged.id == kept["merged"]["into"]
    assert await reason_for(arrive(server, token=kept["banned"])) == "banned"

    paused = kept["paused"]
    alone = await arrive(server, token=paused["token"])
    assert not await alone.api.offers_runs()
    race = alone.room.race
    assert (alone.moves, race.paused_at - race.starts_at) == (paused["moves"], paused["clock_ms"])
    assert 0 <= (await win(alone)).time_ms - paused["clock_ms"] < PATIENCE * 1000 / 2

    operate = partial(server.json, headers={"Cookie": kept["operator"]})
    assert operate("/api/operator/status")["timezone"] == "Europe/Oslo"
    groups = operate("/api/operator/groups")["groups"]
    (chat,) = (group["chat"] for group in groups if group["chat"])
    assert (chat["service"], chat["language"]) == ("discord", "nb")
