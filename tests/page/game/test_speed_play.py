"""Whole games at a speed player's pace, in which no input may be lost."""

import math
import time
from itertools import pairwise

from kabal_protocol import deal
from tests.support.browser.seat import MOUSE, MOVING
from tests.support.browser.table_hands import SECONDS_A_CLICK, Hands
from tests.support.browser.visitors import button
from tests.support.decks import OPEN_DECK, OPEN_LINE, winning_line

SECONDS_A_STEP = 0.016


class PacedHands(Hands):
    """Stamps each input with its time, so that the page meets the same pace on any machine."""

    @classmethod
    async def at(cls, seat, *, touch):
        hands = cls(seat.page)
        hands.browser = await seat.page.context.new_cdp_session(seat.page)
        await hands.browser.send("Animation.setPlaybackRate", {"playbackRate": 10})
        hands.touch, hands.presses, hands.pace = touch, [], SECONDS_A_CLICK
        hands.pressed_at = hands.now = time.time()
        return hands

    async def keep_pace(self, point):
        pass

    async def point(self, action, point=None):
        self.now += SECONDS_A_STEP
        if action == "down":
            self.now = self.pressed_at = self.pressed_at + self.pace
            self.presses.append(point)
        self.spot = point or self.spot
        spot = {"x": self.spot[0], "y": self.spot[1]}
        if self.touch:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[action]
            name, details = "Touch", {"touchPoints": [spot] if point else []}
        else:
            kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[action]
            name, details = "Mouse", spot | {"button": "left", "clickCount": 1}
        event = details | {"type": kind, "timestamp": self.now}
        await self.browser.send(f"Input.dispatch{name}Event", event)


async def test_a_whole_game_at_three_clicks_a_second_on_the_cards_middles_loses_no_click(sit):
    seat = await sit([str(card) for card in deal("t19")], **MOUSE, **MOVING)
    hands = await PacedHands.at(seat, touch=False)
    stock = await hands.middle("stock")
    await hands.play_line(winning_line("t19"))
    await seat.has_won_by(winning_line("t19"))
    repeats = [one for one, other in pairwise(hands.presses) if math.dist(one, other) < 6]
    assert len([spot for spot in repeats if spot != stock]) >= 3


async def test_a_second_click_is_a_move_after_330_ms_and_half_a_double_click_after_190(sit):
    seat = await sit([str(card) for card in deal("t36")], "JH>6 d d", **MOUSE)
    hands = await PacedHands.at(seat, touch=False)
    spot = await hands.grip("AC")
    hands.pace = 0.19
    for _ in range(2):
        await hands.tap_at(spot)
    await seat.press("z")
    await seat.has_played("AC>F u")

    hands.pace = 0.33
    for _ in range(2):
        await hands.tap_at(spot)
    await seat.has_played("AC>F u AC>F 9S>1")


async def test_a_whole_game_of_flicks_with_undo_tapped_in_between_loses_nothing(sit):
    seat = await sit(OPEN_DECK, " ".join(["d"] * 9), **MOVING)
    hands = await PacedHands.at(seat, touch=True)
    hands.pace = 0.2
    box = await button(seat.page, "Undo").bounding_box()
    played = []
    for number, move in enumerate(OPEN_LINE[:27]):
        await hands.drag(move)
        played.append(move)
        if number % 4 == 0:
            await hands.tap_at((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
            await hands.wait_for_moves(9 + len(played) + 1)
            await hands.drag(move)
            played += ["u", move]
    await seat.has_won_by(played)
