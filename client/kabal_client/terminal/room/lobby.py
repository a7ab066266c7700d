"""A room before its first race, and after each one.

No key of the table does anything here, so a racer who is still typing when
the race ends starts nothing by accident.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from kabal_client.terminal.boards import Boards
from kabal_client.terminal.challenge import Challenge
from kabal_client.terminal.help import help_action
from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import in_a_row, name_of, span, team_name
from kabal_client.terminal.room.counting import counts_for
from kabal_client.terminal.room.hosting import Hosting
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.room.match import match_of, placed
from kabal_client.terminal.room.results import results_of
from kabal_client.terminal.room.scene import RoomScene
from kabal_client.terminal.widgets import Action, RichText, action_text, players_grid
from kabal_client.wording import t, t_or, word_for
from kabal_protocol.api.matches import MatchPage
from kabal_protocol.api.statistics import Stats
from kabal_protocol.reasons import Refused
from kabal_protocol.wire.events import MemberState, RoomState
from kabal_protocol.wire.matches import MatchState
from kabal_protocol.wire.shapes import Result

_RETRY_SECONDS = 2
# A game is counted a moment after its results, and practice that was left unfinished never is.
_WAITS_FOR_STATS = (0, 0.2, 0.5, 1.5, 4, 10)


class Lobby(RoomScene):
    _match: MatchPage | None = None
    _asked_for: tuple[MatchState, list[str]] | None = None
    _stats: Stats | None = None
    _stats_after: str | None = None
    _picture: str | None = None

    def on_mount(self) -> None:
        self.follow(self.room)
        self.call_after_refresh(self._show_challenge)

    def _show_challenge(self) -> None:
        if self.is_active and self.room.race and self.room.race.challenge:
            self.app.open(Challenge(self.room.race.challenge))

    def follow(self, room: RoomState) -> None:
        super().follow(room)
        if room.match and (room.match, room.removed) != self._asked_for and self.is_attached:
            self._asked_for = room.match, room.removed
            self.run_worker(self._fetch_match(room.match.id), exclusive=True)
        race = room.race
        has_played = race and any(result.player == self.player.id for result in race.results or ())
        if race and has_played and race.id != self._stats_after and self.is_attached:
            self._stats_after = race.id
            self.run_worker(self._fetch_stats(race.id), group="stats", exclusive=True)
            if race.day:
                self.run_worker(self._fetch_picture(race.id, race.day), group="picture")

    async def _fetch_picture(self, race: str, day: str) -> None:
        with suppress(Refused, ConnectionError):
            daily = await self.player.api.daily(day)
            if daily.attempt.result and daily.attempt.result.race == race:
                self._picture = daily.picture
                self.redraw()

    async def _fetch_stats(self, race: str) -> None:
        for seconds in _WAITS_FOR_STATS:
            await asyncio.sleep(seconds)
            with suppress(Refused, ConnectionError):
                stats = await self.player.api.player_stats(self.player.id)
                if stats.latest and stats.latest.race == race:
                    self._stats = stats
                    self.redraw()
                    return

    async def _fetch_match(self, id: str) -> None:
        while True:
            try:
                self._match = await self.player.api.match(id)
            except (Refused, ConnectionError):
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self.redraw()
                return

    def heading(self) -> str:
        if not is_shared(self.room):
            return t(f"room.kind_{'rival' if self._was_rival else self.room.kind}")
        host = self._member(self.room.host)
        return t("room.lobby_title", host=name_of(host)) if host else ""

    def corner(self) -> Text:
        if not is_shared(self.room):
            return Text()
        return Text.assemble(t("room.code"), " ", (printable(self.room.code), "strong"))

    def body(self) -> ComposeResult:
        self._link = printable(self.player.link) if self.player.room else ""
        yield VerticalScroll(RichText(self._page))

    def notice(self) -> Text:
        if not is_shared(self.room):
            return Text()
        if until := self._waits_until:
            return Text(t("terminal.waiting", time=f"{_local(until):%H:%M}"))
        if self.room.match and self.room.match.next_race_at:
            return Text(t("terminal.goes_on"))
        racers = [member for member in self.room.members if member.role == "racer"]
        voters = [
            racer for racer in racers if (racer.awaited or not racer.away) and not racer.level
        ]
        if ready := sum(voter.wants_rematch for voter in voters):
            return Text(t("room.votes", ready=ready, count=len(voters)))
        planned = self.room.upcoming
        lines = [
            planned and t("home.next_match", when=f"{_local(planned.starts_at):%Y-%m-%d %H:%M}"),
            self.room.next_unranked and t("room.next_unranked"),
            self.is_host and t("room.racers", count=len(racers)),
            not self._next_actions() and t("room.waiting_for_host"),
        ]
        return Text("\n".join(line for line in lines if line))

    def actions(self) -> list[Action]:
        actions = self._next_actions()
        if is_shared(self.room):
            if self.is_host:
                actions += self._hosting.member_actions()
                if self._is_in_match and self.room.match and self.room.match.can_end:
                    end = Action(
                        "e", t("matches.end"), self.player.end_match, t("matches.end_question")
                    )
                    actions.append(self.confirmed(end))
            watch = self._am_racer
            label = t("room.watch" if watch else "room.race_instead")
            actions += [
                Action("v", label, partial(self.player.join, self.room.code, watch=watch)),
                Action("k", t("room.copy_link"), self._copy_link),
            ]
        return [*actions, help_action(self), *self.ways_out()]

    def body_actions(self) -> list[Action]:
        return self._hosting.settings() if self.is_host and self.mode.is_configurable else []

    @property
    def _hosting(self) -> Hosting:
        return Hosting(self.app, self.room)

    @property
    def _is_in_match(self) -> bool:
        return self.room.match is not None and not self.room.match.ended

    @property
    def _waits_until(self) -> int | None:
        return self.room.match.waits_until if self.room.match else None

    @property
    def _was_rival(self) -> bool:
        return self.room.race is not None and self.room.race.rival

    @property
    def _am_racer(self) -> bool:
        me = self._member(self.player.id)
        return me is not None and me.role == "racer"

    def _copy_link(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.say(t("terminal.copied"))

    def _member(self, player: str) -> MemberState | None:
        return next((member for member in self.room.members if member.player == player), None)

    def _next_actions(self) -> list[Action]:
        player, me = self.player, self._member(self.player.id)
        if self.mode.is_daily:
            return [Action("enter", t("room.to_daily"), lambda: self.app.open(Boards("daily")))]
        if self.room.race and self.room.race.challenge:
            return [Action("enter", t("room.to_daily"), self._show_challenge)]
        if self._was_rival:
            again = partial(player.race_rival, draw=self.room.rules.draw)
            return [Action("enter", t("room.next_rival"), again)]
        if not self.mode.is_configurable:
            return [Action("enter", t("room.race_friends"), self.app.create_room)]
        if self.mode.is_solo:
            return [Action("enter", t("room.new_deal"), player.start)]
        if self.is_host and (choice := self.room.next_match) and not self._is_in_match:
            label = t("room.another_match" if self.room.match else "room.start_match")
            return [Action("enter", label, partial(player.start_match, **dict(choice)))]
        has_voted = me is not None and me.wants_rematch
        if self.room.race and self._am_racer and not has_voted:
            label = t("room.next_race" if self._is_in_match else "room.rematch")
            return [Action("enter", label, player.rematch)]
        label = t("room.start_now" if has_voted else "room.start")
        start = (
            [Action("enter", label, player.start)] if self.is_host and not self._waits_until else []
        )
        return (
            [*start, Action("u", t("room.withdraw_vote"), player.withdraw_vote)]
            if has_voted
            else start
        )

    def _page(self) -> Group:
        race, is_for_many = self.room.race, is_shared(self.room)
        parts: list[RenderableType] = []
        if self._match and self.room.match:
            parts += [match_of(self._match, self.player.id), ""]
        if race and race.results:
            is_party = race.unranked == "party" and self.room.match
            if not is_party and (results := self._placed(race.id, race.results)):
                parts += [results_of(race, results, self.player.id, self._stats), ""]
            parts += [Text(printable(self._picture))] if self._picture else []
        elif is_for_many:
            parts += [self._invitation(), ""]
        if is_for_many:
            columns = Table.grid(expand=True, padding=(0, 2, 0, 0))
            columns.add_column(ratio=3)
            columns.add_column(ratio=2)
            columns.add_row(self._members(), self._setup())
            parts += [columns, "", self._invitation()] if race else [columns]
        elif self.mode.is_configurable:
            parts.append(self._setup())
        return Group(*parts)

    def _placed(self, race: str, results: list[Result]) -> list[Result]:
        """Empty while a bonus may still change the places."""
        if self._match and race in self._match.races:
            return placed(results, self._match, race)
        match = self.room.match
        return [] if match and match.handicaps and race in match.races else results

    def _invitation(self) -> Group:
        is_private = self.app.is_private
        reach = t_or(
            "terminal.reach_private" if is_private else f"room.reach_{self.player.reach}", ""
        )
        if self.room.locked:
            reach = t("room.is_locked")
        link = Text.assemble((t("room.invite"), "strong"), "  ", self._link, overflow="fold")
        return Group(link, Text(reach, "soft"))

    def _members(self) -> Group:
        members, has_raced = self.room.members, bool(self.room.race and not self.room.match)
        table = players_grid(has_places=False)
        for member in sorted(members, key=lambda it: (it.team or 0, -it.points * has_raced)):
            table.add_row(
                Text(name_of(member), "strong" if member.player == self.player.id else ""),
                t("room.points", count=member.points) if has_raced else "",
                in_a_row(
                    team_name(member.team),
                    member.player == self.player.id and t("room.you"),
                    member.player == self.room.host and t("room.host"),
                    member.level and word_for("room.level_{}", member.level),
                    member.role == "watcher" and t("room.watching"),
                    member.away and t("room.away"),
                    member.wants_rematch and t("room.ready"),
                    member.hints and t("room.has_hints"),
                    member.head_start and t("room.has_head_start", time=span(member.head_start)),
                ),
            )
        title = t("room.running_table" if has_raced else "room.who_is_here")
        return Group(Text(title, "strong"), table)

    def _setup(self) -> Group:
        table = Table.grid(padding=(0, 2, 0, 0))
        for key, label, _, value in self._hosting.settings():
            table.add_row(action_text(key, label) if self.is_host else label, Text(value, "soft"))
        title = t("room.setup" if is_shared(self.room) else "room.next_deal")
        is_unchecked = self.room.deal == "fresh" and self.room.rules.difficulty == "any"
        notes = [t("room.unchecked")] if is_unchecked else []
        if is_shared(self.room):
            notes.append(counts_for(self.room.next_counting, self.player.id))
        return Group(Text(title, "strong"), table, *(Text(note, "soft") for note in notes))


def _local(moment: int) -> datetime:
    return datetime.fromtimestamp(moment / 1000).astimezone()
