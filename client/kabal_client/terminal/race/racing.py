"""The player's own race: the table, the rivals beside it, and a line of advice below."""

import asyncio
from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult

from kabal_client.terminal.help import help_action
from kabal_client.terminal.race.hint_words import hint_in_words
from kabal_client.terminal.race.scene import RaceScene
from kabal_client.terminal.room.counting import counts_for, rival_in_words
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.table.table import Table
from kabal_client.terminal.widgets import Action, key_bar
from kabal_client.wording import t
from kabal_protocol.moves import MOVE_NAMED
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.tips import is_stuck
from kabal_protocol.wire.events import RoomState

_QUIT_SECONDS = 1


class Racing(RaceScene):
    # In a narrow window the cards need all the room.
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (78, "normal"), (130, "wide")]  # noqa: RUF012

    _advice = Text()

    def body(self) -> ComposeResult:
        self._table = Table(self.player, self.app.look, self.say)
        yield self._table
        if len(self.race.seats) > 1 or is_shared(self.room):
            yield self.lanes_widget()

    def follow(self, room: RoomState) -> None:
        if self.is_mounted:  # It is never mounted if the player quits as the race starts.
            self._table.hand.advance()
        super().follow(room)

    def notice(self) -> Text:
        view, hint = self.player.view, self._table.hint
        if view is None:
            return self._countdown()
        if hint:
            return self._advice
        if view.won:
            return Text(t("table.won"), "strong")
        if is_stuck(view):
            ways = [action for action in self.actions() if action.key in ("z", "r", "g")]
            stuck = Text(t("room.stuck"), "alarm")
            return Text("\n").join([stuck, key_bar(ways, self.size.width)])
        slow = t("room.slow_link") if self.player.is_link_slow else ""
        return Text(slow if view.record else t("terminal.how"), "soft")

    def actions(self) -> list[Action]:
        hand, seat = self._table.hand, self.my_seat
        actions = [Action("a", t("terminal.safe_up"), hand.send_safe_cards_up)]
        if self.race.rules.undo:
            actions.append(Action("z", t("room.undo"), hand.undo))
        if seat and seat.hints:
            actions.append(Action("h", t("room.hint"), self._ask_for_hint))
        if self.race.can_pause:
            actions.append(Action("b", t("table.pause"), self._pause))
        cost = "room.give_up_note" if self.mode.is_against_the_clock else "terminal.give_up_note"
        kept = "terminal.quit_pauses" if self.race.can_pause else "terminal.quit_note"
        return [
            *actions,
            self.confirmed(Action("r", t("room.restart"), self._restart, t("rules.restart"))),
            self.confirmed(Action("g", t("room.give_up"), self._give_up, t(cost))),
            help_action(self),
            self.confirmed(Action("q", t("terminal.quit"), self._quit, t(kept))),
        ]

    def body_actions(self) -> list[Action]:
        hand = self._table.hand
        return [
            *self._table.pile_keys(),
            # Where the bar does not offer these, they say why.
            Action("z", "", hand.undo),
            Action("h", t("room.hint"), self._ask_for_hint),
            Action("b", t("table.pause"), self._pause),
            *self.host_actions(),
        ]

    def _countdown(self) -> Text:
        seat, now = self.my_seat, self.player.now()
        opens_at = seat.opens_at if seat else self.race.starts_at
        seconds = max(1, (opens_at - now + 999) // 1000)
        is_held_back = self.race.starts_at <= now < opens_at
        words = t("room.others_head_start" if is_held_back else "room.get_ready")
        me = self.player.id
        counts = rival_in_words(self.race, me) or counts_for(self.race.counting, me)
        return Text.assemble((f"{words}  {seconds}", "strong"), "\n", (counts, "soft"))

    def _restart(self) -> None:
        self._table.hand.restart()
        self.redraw()

    async def _ask_for_hint(self) -> None:
        asked_at = self._moves_made()
        await self._see_moves_stored()
        hint = await self.player.hint()
        if asked_at != self._moves_made():
            return
        if hint:
            self._table.point_at(MOVE_NAMED[hint.move])
            self._advice = hint_in_words(hint, self._table.view)
        self.say("" if hint else t("room.stuck"))

    async def _pause(self) -> None:
        if not self.race.can_pause:
            raise Refused(Reason.CANNOT_PAUSE)
        self._table.hand.clear()
        # The answer may be long in coming, and the cards go at once.
        self._table.visible = False
        try:
            await self.player.pause()
        finally:
            self._table.visible = True

    async def _quit(self) -> None:
        if self.race.can_pause:
            # If the server is not told, it pauses the game when it finds the player gone.
            with suppress(Refused, ConnectionError, TimeoutError):
                await asyncio.wait_for(self.player.pause(), _QUIT_SECONDS)
        self.app.exit()

    async def _give_up(self) -> None:
        # Moves that are still on their way count towards the place.
        await self._see_moves_stored()
        # Nobody can give up in the countdown, which is short enough to wait for.
        if (early_ms := self.race.starts_at - self.player.now()) > 0:
            await asyncio.sleep(early_ms / 1000 + 0.2)
        await self.player.give_up()

    async def _see_moves_stored(self) -> None:
        await self.player.wait_until(lambda: not self.player.waiting)

    def _moves_made(self) -> int:
        return len(self._table.view.record)
