"""Who counts, and for what, as the server tells it."""

from datetime import date

import pytest

from kabal_protocol.wire.shapes import Counting
from kabal_server.play.kinds import DailyTry, Friends, Ghost, Practice, Rival
from kabal_server.play.races.ranking import Entrant, counting_of
from tests.support.decks import OPEN_DECK

ADA, BO, BOT = Entrant("ada", "person"), Entrant("bo", "person"), Entrant("bot", "bot")
DAY = date(2026, 1, 1)


@pytest.mark.parametrize(
    ("kind", "racers", "counts_for", "left_out"),
    [
        (Friends(), [ADA, BO], "all", []),
        (Friends(), [ADA, BOT, BO], "all", ["bot"]),
        (Friends(), [ADA], "time", []),
        (Friends(), [ADA, BOT], "time", ["bot"]),
        (Friends(), [ADA, BO._replace(late=True)], "time", ["bo"]),
        (Friends(), [ADA._replace(too_fast=True), BO], "time", ["ada"]),
        (Friends(), [BOT], "none", []),
        (Friends(unranked="typed_seed"), [ADA, BO], "none", []),
        (DailyTry(day=DAY, is_first=True), [ADA], "daily", []),
        (DailyTry(day=DAY, is_first=True), [ADA._replace(too_fast=True)], "none", []),
        (DailyTry(day=DAY, is_first=False), [ADA], "none", []),
        (Practice(), [ADA], "none", []),
        (Ghost(), [ADA, Entrant("ghost:bo", "ghost")], "none", []),
        (Rival(against="bot"), [ADA, BOT], "none", []),
    ],
)
def test_what_a_race_counts_for_follows_from_who_counts(kind, racers, counts_for, left_out):
    assert counting_of(kind, racers) == Counting(counts_for=counts_for, left_out=left_out)


async def test_the_lobby_the_race_and_its_replay_each_say_what_counts(server, arrive):
    ada, bo, cy = [await arrive(server) for _ in range(3)]
    code = await ada.create_room(difficulty="any")
    await cy.join(code, watch=True)
    assert cy.room.next_counting == Counting(counts_for="time", left_out=[])
    await bo.join(code)
    assert bo.room.next_counting == Counting(counts_for="all", left_out=[])
    await ada.give_help(bo.id, hints=True)
    assert (ada.room.next_unranked, ada.room.next_counting.counts_for) == ("helped", "none")
    await ada.give_help(bo.id, hints=False)
    assert ada.room.next_unranked is None

    await ada.start()
    await cy.wait_until(lambda: cy.room.race)
    await cy.take_seat()
    counting = Counting(counts_for="all", left_out=[cy.id])
    assert cy.room.race.counting == counting
    for player in (ada, bo, cy):
        await player.wait_for_deal()
        await player.give_up()
    await ada.wait_for_results()
    assert (await ada.api.race(ada.race_id)).counting == counting

    await ada.configure(deck=OPEN_DECK)
    assert (ada.room.next_unranked, ada.room.race.counting) == ("pasted_deck", counting)
