"""The player's own race: the table, the rivals beside it, and a line of advice below."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from kabal_client.terminal.help import help_offer
from kabal_client.terminal.phrases import move_in_words
from kabal_client.terminal.race.scene import RaceScene
from kabal_client.terminal.sheet import Offer, key_bar
from kabal_client.terminal.table.piles import KEY_OF
from kabal_client.terminal.table.table import Table
from kabal_client.wording import t
from kabal_protocol.moves import MOVE_NAMED
from kabal_protocol.tips import is_stuck
from kabal_protocol.wire.events import RoomState


class Racing(RaceScene):
    # In a narrow window the cards need all the room.
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (78, "normal"), (130, "wide")]  # noqa: RUF012

    _tip = ""

    def body(self) -> ComposeResult:
        self._table = Table(self.player, self.terminal.look, self.say)
        yield self._table
        if len(self.race.seats) > 1 or self.room.kind == "race":
            yield self.lanes_sheet()

    def follow(self, room: RoomState) -> None:
        self._table.hand.carry_on()
        super().follow(room)

    def notice(self) -> Text:
        view, hint = self.player.view, self._table.hint
        if view is None:
            return self._countdown()
        if hint:
            return Text.assemble((f"{move_in_words(hint)}.", "strong"), " ", self._tip)
        if view.won:
            return Text(t("table.won"), "strong")
        if is_stuck(view):
            ways = [offer for offer in self.offers() if offer.key in ("z", "r", "g")]
            stuck = Text(t("room.stuck"), "alarm")
            return Text("\n").join([stuck, key_bar(ways, self.size.width)])
        return Text("" if view.record else t("terminal.how"), "soft")

    def offers(self) -> list[Offer]:
        hand, seat = self._table.hand, self.my_seat
        offers = [Offer("a", t("terminal.safe_up"), hand.send_safe_cards_up)]
        if self.race.rules.undo:
            offers.append(Offer("z", t("room.undo"), hand.undo))
        if seat and seat.hints:
            offers.append(Offer("h", t("room.hint"), self._ask_for_hint))
        cost = "terminal.give_up_note" if self.room.kind == "practice" else "room.give_up_note"
        return [
            *offers,
            self.confirmed(Offer("r", t("room.restart"), self._restart, t("rules.restart"))),
            self.confirmed(Offer("g", t("room.give_up"), self._give_up, t(cost))),
            help_offer(self),
            self.confirmed(Offer("q", t("terminal.quit"), self.app.exit, t("terminal.quit_note"))),
        ]

    def body_offers(self) -> list[Offer]:
        hand = self._table.hand
        return [
            *(Offer(key, "", partial(hand.choose, place)) for place, key in KEY_OF.items()),
            Offer("f", "", hand.send_up),
            Offer("escape", "", hand.put_back),
            # Where the bar does not offer these, they say why.
            Offer("z", "", hand.undo),
            Offer("h", t("room.hint"), self._ask_for_hint),
            *self.host_offers(),
        ]

    def _countdown(self) -> Text:
        seat, now = self.my_seat, self.player.now()
        opens_at = seat.opens_at if seat else self.race.starts_at
        seconds = max(1, (opens_at - now + 999) // 1000)
        is_held_back = self.race.starts_at <= now < opens_at
        words = t("room.others_head_start" if is_held_back else "room.get_ready")
        return Text.assemble((f"{words}  {seconds}", "strong"), "\n", (t("terminal.how"), "soft"))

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
            self._tip = t(f"tips.{hint.tip}")
        self.say("" if hint else t("room.stuck"))

    async def _give_up(self) -> None:
        # Moves that are still on their way count towards the place.
        await self._see_moves_stored()
        await self.player.give_up()

    async def _see_moves_stored(self) -> None:
        await self.player.wait_until(lambda: not self.player.waiting)

    def _moves_made(self) -> int:
        return len(self._table.view.record)
