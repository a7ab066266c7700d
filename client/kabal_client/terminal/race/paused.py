"""A game whose clock stands still, and which so shows no cards."""

from rich.text import Text
from textual.app import ComposeResult

from kabal_client.terminal.help import help_action
from kabal_client.terminal.phrases import clock_time
from kabal_client.terminal.room.scene import RoomScene
from kabal_client.terminal.widgets import Action, RichText
from kabal_client.wording import t


class Paused(RoomScene):
    def heading(self) -> str:
        return t("room.kind_practice")

    def body(self) -> ComposeResult:
        yield RichText(self._words, id="paused")

    def actions(self) -> list[Action]:
        leave, quit = self.ways_out()
        return [
            Action("b", t("room.play_on"), self.player.resume),
            self.confirmed(leave._replace(note=t("table.ends_game"))),
            help_action(self),
            quit,
        ]

    def body_actions(self) -> list[Action]:
        return [Action(key, t("room.play_on"), self.player.resume) for key in ("enter", "space")]

    def _words(self) -> Text:
        race = self.room.race
        assert race and race.paused_at
        title = f"{t('table.paused')}  {clock_time(race.paused_at - race.starts_at)}"
        note = t("table.paused_note")
        return Text.assemble((title, "strong"), "\n\n", (note, "soft"), justify="center")


class Waiting(RoomScene):
    """For the server, as the heading says."""

    def body(self) -> ComposeResult:
        yield RichText(lambda: Text(t("table.waiting_note"), justify="center"), id="paused")

    def actions(self) -> list[Action]:
        _, quit = self.ways_out()
        return [help_action(self), quit]
