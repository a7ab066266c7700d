"""Who is shown as away, when it was Redis that was away."""

from kabal_server.play.deals.deal import Deal
from kabal_server.play.rooms import racing
from kabal_server.play.rooms.presence import Presence
from kabal_server.play.rooms.room import Member, Room
from kabal_server.play.rooms.timers import mark_presence
from kabal_server.settings import Settings
from kabal_server.store.store import connected
from tests.support.servers import eventually


async def test_a_node_gives_the_others_time_to_renew_before_it_doubts_them(start_redis):
    elsewhere = Member(player="ada", name="Ada", socket="other:1")
    async with connected(start_redis().url, 16) as store:
        presence = Presence(store, Settings(lease_seconds=1))

        async def is_doubted():
            await presence.renew()
            return presence.is_connected("CODE", elsewhere) is False

        assert not await is_doubted()
        await eventually(is_doubted)


def test_a_racer_who_was_wrongly_away_at_the_start_gets_a_seat():
    members = {
        "ada": Member(player="ada", name="Ada", socket="one:1"),
        "bo": Member(player="bo", name="Bo", socket="other:1", away_since=0),
    }
    lineup = racing.Lineup(race="00", deal=Deal.of_seed("any"), countdown_ms=0)
    room = racing.start(Room(code="CODE", host="ada", members=members), lineup, now=1)
    room = mark_presence(room, lambda member: True, now=2)
    assert [(seat.player, seat.late) for seat in room.race.seats] == [("ada", False), ("bo", False)]
