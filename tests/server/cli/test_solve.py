import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from kabal_protocol import Game, deal

KABAL_SOLVE = [sys.executable, "-c", "from kabal_server.cli.main import app; app()", "solve"]
WINNABLE, UNWINNABLE = deal("solver-4"), deal("solver-21")


def run(*arguments, stdin=""):
    command = [*KABAL_SOLVE, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)


def lines(*decks):
    return "".join(" ".join(deck) + "\n" for deck in decks)


def test_a_file_gives_one_object_with_a_line_that_wins(tmp_path):
    (file := tmp_path / "deck.txt").write_text(lines(WINNABLE), encoding="utf-16")
    done = run(file, "--json", "--seconds", 60)
    answer = json.loads(done.stdout)
    assert (done.returncode, list(answer), answer["verdict"]) == (
        0,
        ["verdict", "line"],
        "winnable",
    )
    assert Game(WINNABLE, answer["line"]).won


def test_many_decks_on_standard_input_are_answered_in_order():
    done = run("-", "--json", stdin=lines(WINNABLE, UNWINNABLE, WINNABLE))
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert second == {"verdict": "unwinnable", "line": None}
    assert first == third != second


def test_the_draw_is_the_one_asked_for_or_else_that_of_a_saved_race():
    race = json.dumps({"rules": {"draw": 1}, "deck": UNWINNABLE})
    for done in (run("--json", "--draw", 1, stdin=lines(UNWINNABLE)), run("--json", stdin=race)):
        assert Game(UNWINNABLE, json.loads(done.stdout)["line"], draw=1).won
    assert run("--draw", 3, stdin=race).stdout.startswith("unwinnable")


def test_an_undecided_seed_says_what_to_try():
    done = run("--seed", "solver-4", "--positions", 1)
    assert done.stdout.startswith("unknown: ")
    assert "--seconds" in done.stdout


def test_a_bad_deck_gets_one_line_and_nothing_is_solved():
    done = run(stdin=lines(WINNABLE, ["ZZ", *WINNABLE[1:]]))
    cause = f"card 1: 'ZZ' is not a card; {WINNABLE[0]} is missing"
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"standard input: line 2, deck 2: {cause}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such-file"], "cannot read no-such-file"),
        (["deck.txt", "--seed", "a"], "not both"),
        (["--draw", "2"], "--draw must be 1 or 3, and is 2"),
        (["--draw", "0"], "--draw must be 1 or 3, and is 0"),
        (["--seconds", "nan"], "more than 0"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(arguments, cause):
    done = run(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_long_work_shows_progress_and_ctrl_c_leaves_nothing_behind(tmp_path):
    (file := tmp_path / "decks.txt").write_text(lines(*[deal("solver-26")] * 500))
    with subprocess.Popen(
        [*KABAL_SOLVE, file], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, process_group=0
    ) as process:
        try:
            assert b" of 500 decks done" in process.stderr.readline()
            os.killpg(process.pid, signal.SIGINT)
            # The pipe ends only when every worker has gone too.
            assert b"Traceback" not in process.stderr.read()
            assert process.wait() == 130
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
