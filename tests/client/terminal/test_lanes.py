from kabal_client.terminal.race.lanes import draw_lanes, lanes_of
from kabal_protocol.wire.shapes import Standing


async def test_a_lane_is_longer_for_turned_cards_while_cards_up_keep_the_lead(server, start_race):
    turner, leader = await start_race(server)
    seats = [seat.player for seat in leader.room.race.seats]
    assert seats == [turner.id, leader.id]
    standings = {0: Standing(0, 0, 0, 60, 0, 0), 1: Standing(1, 13, 21, 20, 13, 900)}
    lanes = lanes_of(leader.room, leader.room.race, standings)
    assert [(lane.place, lane.seat.player) for lane in lanes] == [(1, leader.id), (None, turner.id)]

    bars = draw_lanes(lanes, leader.id, width=53, height=4).renderables[1::2]
    assert [bar.plain.count("━") for bar in bars] == [3, 40]
