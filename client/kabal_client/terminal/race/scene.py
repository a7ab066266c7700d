"""What playing and watching share: the clock, the lanes and the host's last minute."""

from collections.abc import Sequence
from contextlib import suppress

from rich.console import Group
from rich.text import Text

from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import clock_time, in_a_row
from kabal_client.terminal.race.lanes import draw_lanes, lanes_of, with_earlier
from kabal_client.terminal.room.counting import ranking_in_words
from kabal_client.terminal.room.hosting import Hosting
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.room.scene import RoomScene
from kabal_client.terminal.widgets import Action, RichText
from kabal_client.wording import t, word_for
from kabal_protocol.api.challenges import Lane
from kabal_protocol.reasons import Refused
from kabal_protocol.wire.events import RaceState, SeatState

_MINUTE = 60_000


class RaceScene(RoomScene):
    _second = 0
    _earlier: Sequence[Lane] = ()
    _owns_group = False

    @property
    def race(self) -> RaceState:
        assert self.room.race
        return self.room.race

    @property
    def my_seat(self) -> SeatState | None:
        return next((seat for seat in self.race.seats if seat.player == self.player.id), None)

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        if self.race.challenge or self.race.day:
            self.run_worker(self._fetch_earlier())
        if self.room.group:
            self.run_worker(self._look_up_owner(self.room.group), group="owner")

    async def _fetch_earlier(self) -> None:
        with suppress(Refused, ConnectionError):
            self._earlier = await self.player.api.lanes(self.room.code)
        if self._earlier and not self.query("#lanes"):
            await self.query_one("#body").mount(self.lanes_widget())

    async def _look_up_owner(self, group: str) -> None:
        with suppress(Refused, ConnectionError):
            self._owns_group = (await self.player.api.group(group)).is_owner
            self.redraw()

    def heading(self) -> str:
        if not self.mode.is_against_the_clock:
            return ranking_in_words(self.race, self.player.id)
        code = printable(self.room.code) if is_shared(self.room) else ""
        kind = "rival" if self.race.rival else self.room.kind
        title = f"{word_for('room.kind_{}', kind)} {code}".strip()
        match = self.room.match
        if match and not match.ended:
            title = in_a_row(t("room.race_of", number=len(match.races) + 1, count=match.of), code)
        return in_a_row(title, ranking_in_words(self.race, self.player.id))

    def corner(self) -> Text:
        race, now = self.race, self.player.now()
        if race.ends_at - now <= _MINUTE and now >= race.starts_at:
            return Text(f"{clock_time(race.ends_at - now + 999)} {t('room.left')}", "alarm")
        clock = Text(clock_time(now - race.starts_at), "strong")
        if not self.mode.is_against_the_clock:
            return clock
        limit = t("room.of_limit", time=clock_time(race.ends_at - race.starts_at))
        return Text.assemble(clock, " ", (limit, "soft"))

    def lanes_widget(self) -> RichText:
        def draw() -> Group:
            race = with_earlier(self.race, self.player.standings, self._earlier, self.player.now())
            lanes = lanes_of(self.room, *race)
            return draw_lanes(lanes, self.player.id, *widget.size)

        widget = RichText(draw, id="lanes")
        return widget

    def host_actions(self) -> list[Action]:
        if self.mode.is_solo or not (self.is_host or self._owns_group):
            return []
        players = [Hosting(self.app, self.room).players()] if self.is_host else []
        if self.race.ends_at - self.player.now() <= _MINUTE:
            return players
        label = t("room.last_minute")
        note = t("table.last_minute_note")
        return [self.confirmed(Action("l", label, self.player.call_last_minute, note)), *players]

    def _tick(self) -> None:
        now = self.player.now()
        second = (now - self.race.starts_at) // 1000 + (now - self.race.ends_at) // 1000
        if second != self._second:
            self._second = second
            self.query("#top, #notice, #lanes").refresh()
