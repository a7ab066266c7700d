"""A challenge's table, with the way to one's try or to the next challenge."""

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import in_a_row, label_of, name_of, ordinal, race_time
from kabal_client.terminal.scene import FetchedScene
from kabal_client.terminal.widgets import Action, RichText, players_grid
from kabal_client.wording import t
from kabal_protocol.api.challenges import ChallengePage


class Challenge(FetchedScene):
    _page: ChallengePage | None = None

    def __init__(self, id: str) -> None:
        super().__init__()
        self._challenge = id

    def heading(self) -> str:
        if self._page is None:
            return ""
        maker = self._page.maker
        is_own = maker.player == self.player.id
        title = t("challenges.yours") if is_own else t("challenges.from", name=label_of(maker))
        return in_a_row(title, self._page.closed and t("challenges.closed"))

    def body(self) -> ComposeResult:
        yield VerticalScroll(RichText(lambda: self._table(self._page) if self._page else ""))

    def notice(self) -> Text:
        page = self._page
        if page is None or (page.closed and page.own == "ended"):
            return Text()
        if page.may_try or page.own == "ended":
            return Text.assemble((t("room.invite"), "strong"), "  ", printable(page.link))
        why = "too_late" if page.closed else "full"
        is_outsider = page.group_name and not page.group
        return Text(t(f"challenges.{'members_only' if is_outsider else why}"))

    def actions(self) -> list[Action]:
        actions = [Action("escape", t("room.close"), self.close)]
        if self._page and self._page.may_try:
            return [Action("enter", t("challenges.play"), self._play), *actions]
        if self._page and self._page.own == "ended":
            return [Action("enter", t("challenges.back"), self._send_back), *actions]
        return actions

    def _table(self, page: ChallengePage) -> Group:
        table, scores = players_grid(figures=2), {it.player: it for it in page.scores}
        for row in page.standings:
            score = scores.get(row.player)
            table.add_row(
                ordinal(row.rank) if row.rank else "-",
                Text(name_of(row), "strong" if row.player == self.player.id else ""),
                t("room.cards", count=row.cards),
                "" if row.time_ms is None else race_time(row.time_ms),
                t("challenges.score", name=label_of(row), **score.model_dump()) if score else "",
            )
        for person in page.running:
            table.add_row("", label_of(person), t("challenges.playing"))
        awaited = ", ".join(map(label_of, page.awaited))
        return Group(
            table
            if table.row_count
            else t("challenges.nobody_played" if page.closed else "challenges.pitch"),
            "",
            Text(awaited and t("challenges.awaited", names=awaited), "soft"),
        )

    async def _play(self) -> None:
        await self.player.play_challenge(self._challenge)

    async def _send_back(self) -> None:
        """Its link is shown first, to be sent before playing."""
        self._challenge = (await self.player.api.challenge_back(self._challenge)).id
        self._page = None
        self.fetch()

    async def read(self) -> None:
        self._page = await self.player.api.challenge(self._challenge)
