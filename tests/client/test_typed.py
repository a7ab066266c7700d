"""What people type or paste means the same to the SDK, the terminal, the command and the server."""

import asyncio
import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kabal_client import Cause, Refused
from kabal_client.terminal.links import read_invitation
from kabal_client.wording import speak
from kabal_protocol import deal
from kabal_protocol.deals import commitment_to
from kabal_protocol.typed import link_in, room_code, trimmed
from kabal_server.cli.main import app
from kabal_server.results.days import read_day
from tests.support.deck_formats import digits, pysol, solver_picture, solvitaire, stock_first
from tests.support.typist import at_terminal

CASES = json.loads((Path(__file__).parents[2] / "client/web/src/browser/typed.json").read_bytes())
DECK = deal("pasted")
TODAY = date(2026, 12, 25)


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    speak("en")


async def refusal_of(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value


async def dealt_to(host):
    await host.start()
    await host.wait_for_deal()
    commitment = host.room.race.commitment
    await host.give_up()
    await host.wait_for_results()
    return commitment


def test_the_cases_that_the_page_passes_are_read_alike():
    for name, read in (("roomCodes", room_code), ("links", link_in), ("trimmed", trimmed)):
        assert [[typed, read(typed)] for typed, _ in CASES[name]] == CASES[name]
    for typed, code in CASES["roomCodes"]:
        assert room_code(read_invitation(typed).code) == code, typed
    assert read_invitation("https://kabal.example/r/CDFGHJ?watch!").watch


async def test_a_link_with_a_sentences_end_opens_its_room_group_or_player(server, arrive):
    host, guest = await arrive(server), await arrive(server)
    code = await host.create_room()
    await guest.join(f"Come: {host.link}.")
    assert guest.room.code == server.json(f"/api/rooms/{code}.")["room"]["code"] == code
    group = await host.api.create_group("Sofa")
    assert (await guest.api.join_group(f"({group.link}).")).is_member
    assert (await guest.api.redeem_link(f"<{await host.api.make_link()}>.")).player == host.id


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-12-24", " 24.12.2026\n", "24. 12. 2026", "24/12/2026", "12/24/2026"),
        *("2026/12/24", "20261224", "Yesterday", "i går"),
    ],
)
def test_a_day_is_read_as_people_write_it(typed):
    assert read_day(typed, TODAY) == date(2026, 12, 24)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1/2/2026", Cause("day_ambiguous", {"one": "2026-01-02", "other": "2026-02-01"})),
        ("30.02.2026", Cause("day_unreadable")),
        ("24.12.26", Cause("day_unreadable")),
    ],
)
def test_a_day_that_is_not_sure_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused) as refused:
        read_day(typed, TODAY)
    assert (refused.value.reason, refused.value.causes) == ("no_such_day", [cause])


async def test_the_board_command_takes_a_day_or_gives_the_right_cause(server, arrive):
    def board(day, *flags):
        command = ["board", "daily", "--server", server.url, "--day", day, *flags]
        return asyncio.to_thread(CliRunner().invoke, app, command)

    today = date.fromisoformat((await (await arrive(server)).api.daily()).today)
    past = today - timedelta(3)
    assert json.loads((await board(f"{past:%d.%m.%Y}", "--json")).stdout)["day"] == str(past)
    assert json.loads((await board("today", "--json")).stdout)["day"] >= str(today)
    assert (await board("soon", "--language", "en")).stderr.startswith("That is not a day.")
    late = await board(str(today + timedelta(3)), "--language", "nb")
    assert late.stderr == "Den dagen har ikke begynt ennå.\n"


async def test_a_pasted_name_is_trimmed_and_a_long_one_is_told_the_limit(server, arrive):
    ada = await arrive(server, "\u202aAda Lie\u202c ")
    assert (ada.name, await ada.api.rename("Ada\u200e")) == ("Ada Lie", "Ada")
    for call, most in ((arrive(server, "x" * 25), 24), (ada.api.create_group("x" * 41), 40)):
        assert (await refusal_of(call)).causes == [Cause("name_length", {"most": most})]


def test_the_command_takes_a_seed_exactly_and_warns_of_a_space():
    spaced, plain = (CliRunner().invoke(app, ["deal", seed]) for seed in ("sunday ", "sunday"))
    assert (spaced.stdout.split(), plain.stderr) == (deal("sunday "), "")
    assert "'sunday ' has a space" in spaced.stderr


async def test_a_room_reads_other_programs_deals_and_names_what_it_is_unsure_of(server, arrive):
    host = await arrive(server)
    await host.create_room()
    for write in (pysol, solvitaire, digits):
        await host.configure(deck=write(DECK))
        assert await dealt_to(host) == commitment_to(" ".join(DECK))
    unsure = {stock_first(DECK): "other_order", solver_picture(DECK): "solver_layout"}
    for text, code in (unsure | {"123456": "game_number"}).items():
        refusal = await refusal_of(host.configure(deck=text))
        assert (refusal.reason, refusal.causes) == ("bad_deck", [Cause(code)])


async def test_the_terminal_trims_a_seed_and_keeps_a_pasted_decks_lines(server, arrive):
    async def give(key, text):
        terminal.type("c")
        await terminal.see("Avbryt")
        terminal.type(key)
        await terminal.see("Valgfri tekst" if key == "2" else "52 kort")
        terminal.paste(text)
        await terminal.pilot.pause()
        terminal.type("\n")

    speak("nb")
    host = await arrive(server)
    await host.create_room()
    async with at_terminal(host, server) as terminal:
        await give("3", stock_first(DECK))
        await terminal.see("en annen rekkefølge")
        await give("2", "sunday \n")
        await host.wait_until(lambda: host.room.deal == "seed")
        assert await dealt_to(host) == commitment_to("sunday")
