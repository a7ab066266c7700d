"""A race as it looks to a watcher, a late arrival, or a racer who is done."""

from rich.text import Text
from textual.app import ComposeResult

from kabal_client.terminal.help import help_action
from kabal_client.terminal.phrases import race_time
from kabal_client.terminal.race.meanwhile import Meanwhile
from kabal_client.terminal.race.scene import RaceScene
from kabal_client.terminal.widgets import Action, RichText
from kabal_client.wording import t
from kabal_protocol.wire.shapes import Rules


class Watching(RaceScene):
    def body(self) -> ComposeResult:
        yield RichText(lambda: Text(self._verdict(), "strong", justify="center"), id="verdict")
        yield self.lanes_widget()

    def actions(self) -> list[Action]:
        seat = [] if self.my_seat else [Action("j", t("room.take_seat"), self.player.take_seat)]
        # Not a key of the table, which a racer may still be typing on.
        practise = Action("n", t("terminal.way_practise"), self._practise)
        return [*seat, practise, *self.host_actions(), help_action(self), *self.ways_out()]

    async def _practise(self) -> None:
        rules = Rules(draw=self.race.rules.draw)
        deck = await self.player.api.practice_deck(draw=rules.draw)
        if self.is_active:
            self.app.open(Meanwhile(rules.game(deck)))

    def _verdict(self) -> str:
        seat = self.my_seat
        if seat is None:
            return t("room.race_is_on")
        if seat.finish == "won":
            feat = t("room.all_up_in", time=race_time(seat.finish_ms or 0))
            return f"{feat}. {t('room.provisional')}" if seat.provisional else feat
        return t("room.you_gave_up" if seat.finish == "gave_up" else "room.race_is_on")
