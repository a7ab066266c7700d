"""Ended races that are made up, for tests and benchmarks."""

import secrets
from datetime import timedelta

from kabal_protocol.places import Score, places_of
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import Friends
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.outcomes import Racer
from kabal_server.play.races.runs import Run

DEAL = Deal.of_seed("5ec2e7" * 5 + "00", "medium")


def seat(person, cards, seconds=60, *, moves=("d",), run=None, **fields):
    """A seat whose racer first had `cards` up after `seconds`."""
    return {
        "player": getattr(person, "id", person),
        "bot_name": None,
        "kind": "person",
        "late": False,
        "opens_ms": 0,
        "hints": False,
        "finish": "won" if cards == 52 else "gave_up",
        "cards": cards,
        "time_ms": round(seconds * 1000) if cards else None,
        "run": run or Run(list(moves), [1] * len(moves)),
    } | fields


def ended_race(*seats, started_at, kind=None, duration_ms=300_000, shortest_ms=15_000, **fields):
    """As settling leaves it. It is a ranked race among friends, unless `kind` says otherwise."""
    kind = kind or Friends()
    is_ranked = kind.unranked is None
    places = places_of([Score(one["cards"], one["time_ms"]) for one in seats])

    def racer(number, *, run, **seat):
        took_ms = min(duration_ms, seat["time_ms"]) if seat["finish"] == "won" else duration_ms
        return Racer(
            **{"unaided": is_ranked} | seat,
            seat=number,
            place=places[number],
            moves=len(run.moves),
            undos=run.moves.count("u"),
            restarts=run.moves.count("r"),
            too_fast=is_ranked and took_ms < shortest_ms,
        )

    usual = {
        "id": secrets.token_hex(8),
        "rules": Rules(),
        "deal": DEAL,
        "group": None,
        "match": None,
    }
    return ArchivedRace(
        **usual | fields,
        kind=kind,
        started_at=started_at,
        duration_ms=duration_ms,
        shortest_ms=shortest_ms,
        racers=tuple(racer(number, **one) for number, one in enumerate(seats)),
        runs=tuple(one["run"] for one in seats),
    )


async def busy_fortnight(site, people, rng, races=30):
    group = (await people[0].api.create_group("Family")).id
    for _ in range(races):
        racers = rng.sample(people, rng.randint(1, 4))
        await site.race(
            *(seat(one, rng.choice((0, 7, 52, 52)), rng.randint(10, 40)) for one in racers),
            started_at=site.node.store.now() - rng.choice((5, 600, 1500, 20_000)) * 60_000,
            rules=Rules(difficulty=rng.choice(("easy", "hard")), undo=rng.random() < 0.5),
            group=rng.choice((None, group)),
        )
    for days in range(3):
        for one in people:
            day = site.node.contests.daily.today() - timedelta(days)
            await site.attempt(seat(one, rng.choice((0, 9, 52))), day)
