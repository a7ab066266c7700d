"""A scene inside a room."""

from kabal_client.terminal.dialogs import Menu
from kabal_client.terminal.scene import Scene
from kabal_client.terminal.widgets import Action
from kabal_client.wording import t
from kabal_protocol.modes import Mode, mode_of
from kabal_protocol.wire.events import RoomState


class RoomScene(Scene):
    def __init__(self, room: RoomState) -> None:
        super().__init__()
        self.room = room
        """As it last was while this scene applied, so that the scene can always be drawn."""

    @property
    def mode(self) -> Mode:
        return mode_of(self.room.kind)

    @property
    def is_host(self) -> bool:
        return self.room.host == self.player.id

    def follow(self, room: RoomState) -> None:
        """Called after everything that the server sends."""
        self.room = room
        self.redraw()

    def confirmed(self, action: Action) -> Action:
        """The same action, taken once its key or Enter follows. Its note says what it costs."""
        sure = action._replace(note="")
        return sure._replace(
            act=lambda: self.app.open(Menu(f"{action.label}?", [sure], action.note))
        )

    def ways_out(self) -> list[Action]:
        return [
            Action("x", t("room.leave"), self.player.leave),
            Action("q", t("terminal.quit"), self.app.exit),
        ]
