import asyncio
import copy
import json
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from kabal_client import connect
from kabal_protocol import deal
from kabal_server.cli.main import app
from tests.support.decks import winning_line
from tests.support.playing import play_all

SEED = "kabal"


@pytest.fixture(scope="module")
def saved(server):
    async def race():
        async with connect(server.url, name="Ada") as ada, connect(server.url, name="Bo") as bo:
            await bo.join(await ada.create_room(seed=SEED))
            await ada.start()
            await bo.wait_for_deal()
            await play_all(ada, winning_line(SEED))
            await play_all(bo, winning_line(SEED)[:-1])
            await bo.give_up()
            return bo.race_id

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return server.json(f"/api/races/{runner.run(race())}")


def verify(content):
    return CliRunner().invoke(app, ["verify", "-"], input=content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_race_verifies(saved, encoding):
    outcome = verify(json.dumps(saved, indent=2).encode(encoding))
    assert (outcome.exit_code, outcome.stdout[:8]) == (0, "Verified")


def test_a_copy_that_is_trimmed_to_the_essentials_verifies(saved):
    kept = ("name", "place", "won", "cards", "time_ms", "record", "times_ms")
    race = {field: saved[field] for field in ("seed", "commitment", "deck")}
    race["results"] = [{field: result[field] for field in kept} for result in saved["results"]]
    assert verify(json.dumps(race)).exit_code == 0


def with_credit(saved, credit_at):
    """The winner alone, at a move a second. `credit_at` gives the credit by a move's index."""
    winner = saved["results"][0]
    moves = range(len(winner["record"]))
    times, credits = [1000 * (n + 1) for n in moves], [*map(credit_at, moves)]
    figures = {"times_ms": times, "time_ms": times[-1], "credits_ms": credits}
    return saved | {"results": [winner | figures | {"credit_ms": credits[-1]}]}


@pytest.mark.parametrize(
    ("credit_at", "changes", "verdict"),
    [
        (lambda n: min(100 * n, 600), {}, "Verified"),
        (lambda n: 0, {"credits_ms": [], "credit_ms": 9300}, "past the cap of 300 ms for each of"),
        (lambda n: 301, {}, "301 ms by move 1 is past the cap of 300 ms"),
        (lambda n: 300, {}, "300 ms by move 1 is past the cap of 15%"),
        (lambda n: 100 * (n == 3), {}, "falls at move 5"),
        (lambda n: -1, {}, "negative"),
        (lambda n: 100, {"credit_ms": 0}, "credit_ms = 0, but the record gives 100"),
        (lambda n: 100, {"credits_ms": [100]}, "but 1 credits"),
    ],
)
def test_credit_verifies_within_the_caps_and_is_named_past_them(saved, credit_at, changes, verdict):
    race = with_credit(saved, credit_at)
    race["results"][0] |= changes
    outcome = verify(json.dumps(race))
    assert verdict in outcome.output
    assert outcome.exit_code == (verdict != "Verified")


def put(*path):
    *steps, last, value = path

    def forge(race):
        for step in steps:
            race = race[step]
        race[last] = value

    return forge


@pytest.mark.parametrize(
    ("forge", "fault"),
    [
        (put("results", 0, "record", 0, "KS>F"), "'Ada' in seat 0: move 1, 'KS>F', is illegal"),
        (put("seed", "another"), "commitment: the seed is not the one that was promised"),
        (put("deck", deal("another")), "deck: it is not the deal of the seed"),
        (put("seed", None), "commitment: the deck is not the one that was promised"),
        (put("deck", 0, "ZZ"), "deck: card 1: 'ZZ' is not a card"),
        (put("unranked", None), "a ranked race has a seed of 32 hex digits"),
        (put("results", 0, "times_ms", 0, 599_000), "times out of order: move 2"),
        (put("results", 0, "times_ms", 0, -1), "move 1 is earlier than the start"),
        (put("results", 1, "times_ms", -1, 600_000), "is after the deadline"),
        (put("results", 1, "times_ms", []), "but 0 times"),
        (put("results", 1, "won", True), "has won = True, but the record gives False"),
        (put("results", 1, "cards", 52), "has cards = 52, but the record gives 51"),
        (put("results", 0, "time_ms", 0), "has time_ms = 0"),
        (put("results", 1, "place", 1), "has place 1, but the records give 2"),
        (lambda race: race["results"].reverse(), "not listed best first"),
        (lambda race: race["results"].pop(0), "a seat is missing"),
        (put("deck", None), "still secret"),
        (put("format", 2), "newer Kabal"),
        (put("results", 0, "place", "first"), "not a saved race (results.0.place"),
    ],
)
def test_a_forged_race_is_rejected_by_name(saved, forge, fault):
    race = copy.deepcopy(saved)
    forge(race)
    outcome = verify(json.dumps(race))
    assert outcome.exit_code == 1
    assert fault in outcome.stderr


def test_what_is_no_race_gets_one_line(tmp_path):
    assert "this is not JSON" in verify("<html>").stderr
    missing = CliRunner().invoke(app, ["verify", str(tmp_path / "none.json")])
    assert (missing.exit_code, missing.stderr.count("\n")) == (1, 1)


def test_deal_prints_one_line_and_version_prints_the_version():
    assert CliRunner().invoke(app, ["deal", "-5"]).stdout == " ".join(deal("-5")) + "\n"
    assert CliRunner().invoke(app, ["--version"]).stdout == f"kabal {version('kabal')}\n"
