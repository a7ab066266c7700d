"""Rooms as values, for tests of the pure transitions."""

import pytest
from hypothesis import strategies as st

from kabal_protocol.reasons import Refused
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import lobby, racing
from kabal_server.play.rooms.room import Member, Plan, Room
from kabal_server.play.rooms.settling import judge, score_runs, settle
from kabal_server.play.rooms.timers import advance, mark_presence
from tests.support.decks import OPEN_DECK, OPEN_LINE

STAND_IN = 15_000


DEAL = Deal(seed=None, line=" ".join(OPEN_DECK))


def join(room, player, now=0, role=None, tab="tab", reconnect=False):
    arrival = Member(player=player, name=player, tab=tab, socket=f"node:{player}{tab}")
    return lobby.join(room, arrival, role, reconnect, 2, now)


def room_of(*players):
    room = Room(code="CODE", host=players[0], members={})
    for now, player in enumerate(players):
        room = join(room, player, now)
    return room


def start(room, now=0, race="r1", **plans):
    return racing.start(room, racing.Lineup(race=race, deal=DEAL, countdown_ms=0, plans=plans), now)


def away(room, player, now):
    return mark_presence(room, lambda member: False if member.player == player else None, now)


def end(room, *runs):
    room = advance(room, STAND_IN, room.race.ends_at)
    race = room.race
    return settle(room, race, judge(room, race, [*score_runs(race, runs)], 0))


def up(count, time_ms):
    return Run(OPEN_LINE[:count], [time_ms] * count)


def reason(transition, *arguments, **options):
    with pytest.raises(Refused) as refused:
        transition(*arguments, **options)
    return refused.value.reason


def _start_if_allowed(room, player, other, now):
    room.check_host(player)
    if not racing.may_start(room, room.race and room.race.id):
        return room
    plans = {m.player: Plan(finish="won", last_ms=70_000) for m in room.members.values() if m.level}
    return start(room, now, f"r{now}", **plans)


def _race(room):
    return room.race.id if room.race else ""


STEPS = [
    lambda room, player, other, now: join(room, player, now),
    lambda room, player, other, now: join(room, player, now, role="watcher", tab=other),
    lambda room, player, other, now: join(room, player, now, role="racer", reconnect=True),
    lambda room, player, other, now: away(room, player, now),
    lambda room, player, other, now: lobby.leave(room, player, now),
    lambda room, player, other, now: lobby.remove(room, player, other, now),
    lambda room, player, other, now: lobby.add_bot(room, player, f"bot:{other}", "regular"),
    lambda room, player, other, now: lobby.give_help(room, player, other, True, 20),
    lambda room, player, other, now: lobby.jump_in(room, player, _race(room)),
    lambda room, player, other, now: lobby.readmit(room, player, other),
    lambda room, player, other, now: lobby.hand_over(room, player, other),
    lambda room, player, other, now: lobby.lock(room, player, other < "c"),
    lambda room, player, other, now: racing.withdraw_vote(room, player),
    lambda room, player, other, now: racing.give_up(room, player, _race(room), now),
    lambda room, player, other, now: racing.call_last_minute(room, player, _race(room), now),
    lambda room, player, other, now: racing.ask_rematch(room, player, _race(room)),
    _start_if_allowed,
    _start_if_allowed,
]


players = st.sampled_from("abcd")
