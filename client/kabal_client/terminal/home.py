"""The first screen, with the ways into a game."""

from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from kabal_client.servers import without_password
from kabal_client.terminal.boards import Boards
from kabal_client.terminal.challenge import Challenge
from kabal_client.terminal.dialogs import Ask, Choices, Menu, Notice
from kabal_client.terminal.help import help_action
from kabal_client.terminal.links import not_a_link, read_invitation
from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import draw_in_words, span
from kabal_client.terminal.remembered import other_draw
from kabal_client.terminal.room.counting import statistics_in_words
from kabal_client.terminal.room.hosting import bot_menu, difficulty_menu
from kabal_client.terminal.scene import Scene
from kabal_client.terminal.table.picture import fan
from kabal_client.terminal.trouble import Trouble
from kabal_client.terminal.widgets import Action, RichText
from kabal_client.wording import t
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import BotLevel, Difficulty

_NOT_HERE = Reason.NO_SUCH_ROOM, Reason.NO_SUCH_RACE, Reason.NO_SUCH_CHALLENGE


class Home(Scene):
    _unfinished: str | None = None

    def on_mount(self) -> None:
        self.run_worker(self._find_unfinished_game())

    def heading(self) -> str:
        return t("terminal.private") if self.app.is_private else self.app.server

    def corner(self) -> Text:
        return Text(printable(self.player.name))

    def body(self) -> ComposeResult:
        slogan = f"{t('room.slogan_deal')} {t('room.slogan_race')}"
        yield RichText(lambda: fan(self.app.look), id="fan")
        yield RichText(lambda: Text(slogan, "strong", justify="center"), id="slogan")
        yield Choices(self._ways(), self.app.take)

    def actions(self) -> list[Action]:
        code = self._unfinished
        back = [Action("g", t("home.back_to_game"), lambda: self.player.join(code))] if code else []
        mine = Action("s", t("terminal.my_page"), self._show_statistics)
        draw = Action("o", draw_in_words(self.app.draw), self._switch_draw)
        return [
            *back,
            draw,
            mine,
            help_action(self),
            Action("q", t("terminal.quit"), self.app.exit),
        ]

    def on_paste(self, event: events.Paste) -> None:
        self.app.take(Action("", t("room.join"), partial(self._join, event.text)))

    async def _find_unfinished_game(self) -> None:
        with suppress(Refused, ConnectionError):  # The server is away, or too old to say.
            self._unfinished = await self.player.api.unfinished_game()
            self.redraw()

    def _ways(self) -> list[Action]:
        show = self.app.open
        return [
            Action("f", t("room.race_friends"), self.app.create_room, t("terminal.friends_note")),
            Action("j", t("room.join"), self._ask_for_code, t("terminal.join_note")),
            Action("r", t("terminal.rival"), self._race_rival, t("terminal.rival_note")),
            Action(
                "b",
                t("terminal.way_bots"),
                lambda: show(bot_menu(self._race_bot)),
                t("terminal.way_bots_note"),
            ),
            Action(
                "p",
                t("terminal.way_practise"),
                lambda: show(difficulty_menu(self._practise)),
                t("terminal.way_practise_note"),
            ),
            Action("d", t("terminal.way_daily"), self._explain_daily, t("terminal.way_daily_note")),
            Action(
                "l", t("terminal.way_boards"), lambda: show(Boards()), t("terminal.way_boards_note")
            ),
        ]

    async def _show_statistics(self) -> None:
        stats = await self.player.api.player_stats(self.player.id)
        self.app.open(Notice(t("terminal.my_page"), statistics_in_words(stats)))

    def _ask_for_code(self) -> None:
        self.app.open(Ask(t("terminal.code_or_link"), self._join))

    async def _join(self, pasted: str) -> None:
        invitation = read_invitation(pasted)
        # One server may go by several addresses, so a link is tried here whatever it says.
        server = without_password(invitation.server or self.app.server)
        if server.startswith(f"{self.app.server}/") and not invitation.leads_to_a_room:
            raise not_a_link(pasted.strip())
        is_foreign = server != self.app.server
        try:
            await invitation.accept(self.player)
        except Refused as refusal:
            if not is_foreign or refusal.reason not in _NOT_HERE:
                raise
        else:
            if invitation.challenge and not self.player.room:
                self.app.open(Challenge(invitation.challenge))
                return
        if is_foreign and not self.player.room:
            raise Trouble(t("terminal.other_server", link=without_password(pasted.strip())))

    def _switch_draw(self) -> None:
        self.app.choose_draw(other_draw(self.app.draw))
        self.redraw()

    def _race_rival(self) -> Awaitable[None]:
        return self.player.race_rival(draw=self.app.draw)

    async def _race_bot(self, level: BotLevel) -> None:
        await self.app.create_room()
        await self.player.add_bot(level)

    def _practise(self, difficulty: Difficulty) -> Awaitable[None]:
        # A new server may need a few seconds to prove a deal winnable.
        self.say(t("terminal.dealing"))
        return self.player.practise(difficulty=difficulty, draw=self.app.draw)

    async def _explain_daily(self) -> None:
        day = await self.player.api.daily()
        once = t("daily.rule_once", time=span(day.rules.time_limit if day.rules else 0))
        label, notes = {
            "none": ("daily.play", [t("daily.rule_same"), once, t("daily.rule_places")]),
            "running": ("home.back_to_game", [t("daily.running")]),
            "ended": ("daily.practise_again", [once]),
        }.get(day.attempt.state, ("daily.play", []))
        if day.picture:
            notes = [printable(day.picture), *notes]
        actions = [
            Action("p", t(label), self._play_daily),
            Action("l", t("daily.board_today"), lambda: self.app.open(Boards("daily"))),
        ]
        self.app.open(Menu(t("terminal.way_daily"), actions, "\n\n".join(notes)))

    def _play_daily(self) -> Awaitable[None]:
        self.say(t("terminal.dealing"))
        return self.player.play_daily()
