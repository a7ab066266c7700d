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
from itertools import islice
from pathlib import Path

import pytest
import vobject

from tests.released import webhook
from tests.released.conversations import assert_holds
from tests.released.intended import as_intended, rated_again
from tests.released.stores import STORES, as_it_was_left, empty_store, restored
from tests.released.visit import Visitors, visit
from tests.support.decks import OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import PATIENCE, eventually
from tests.support.store_clock import store_clock

HERE = Path(__file__).parent
SAMPLES = ["1.0.0", "1.1.0"]
"""The early data sets, which have a few replies and one or two games."""
STORIES = sorted(path.parent.name for path in HERE.glob("*/expected.json.gz"))
"""Those that recording/story.py has made, with every kind of key."""
assert STORIES

WAYS = [as_it_was_left, restored]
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
            server = start_server(**settings, **more)
            exits.callback(server.stop)
            return server

        yield partial(asyncio.to_thread, open_data)


@pytest.mark.parametrize("put_in_place", WAYS)
@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("release", STORIES)
async def test_everyone_finds_what_the_release_itself_shows_and_plays_on(
    release, store, put_in_place, chat, open_data
):
    expected = expected_of(release)
    server = await open_data(release, expected["opens_at"], store, put_in_place)
    assert server.fetch("/api/address")[0] == 403, "it was private, and no flag says otherwise"
    differs = expected["seen_after_a_restore"] if put_in_place is restored else {}
    assert_all_hold(await visit(server, expected["plan"], chat), expected["seen"] | differs)


@pytest.mark.parametrize("release", STORIES)
async def test_years_later_the_past_is_whole_and_races_have_run_out(release, chat, open_data):
    expected = expected_of(release)
    plan, seen = expected["plan"], expected["seen"]
    server = await open_data(release, expected["opens_at"] + 3 * YEAR_MS, private=True)
    get = Visitors(server, plan, exits=None).get

    past = {
        f"/api/races/{reply['id']}": reply
        for name, reply in seen.items()
        if name.startswith("/api/races/") and reply.get("deck") and reply["results"][0]["moves"]
    }
    assert len(past) > 20
    assert_all_hold({path: get(path) for path in past}, past)

    race = seen["race: room"]["race"]
    results = await eventually(lambda: get(f"/api/races/{race['id']}").get("results"))
    records = {result["seat"]: " ".join(result["record"]) for result in results}
    assert [records[0], records[1]] == [seen[f"race: table of {who}"][0] for who in ("Ida", "Ivar")]


def assert_same_matches(calendar, released):
    """A release wrote a weekly match as one event with a rule, where each week now has its own."""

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


def assert_all_hold(seen, expected):
    """Names everything that differs, since one fault in a migration shows in many places."""
    faults = []
    for name, value in expected.items():
        try:
            is_calendar = str(value).startswith("BEGIN:VCALENDAR")
            value = as_intended(name, value, seen[name])
            (assert_same_matches if is_calendar else assert_holds)(seen[name], value)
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
    assert (alone.moves, alone.room.race.paused_at) == (paused["moves"], paused["at"])
    assert 0 <= (await win(alone)).time_ms - paused["clock_ms"] < PATIENCE * 1000 / 2

    operate = partial(server.json, headers={"Cookie": kept["operator"]})
    assert operate("/api/operator/status")["timezone"] == "Europe/Oslo"
    groups = operate("/api/operator/groups")["groups"]
    (chat,) = (group["chat"] for group in groups if group["chat"])
    assert (chat["service"], chat["language"]) == ("discord", "nb")
