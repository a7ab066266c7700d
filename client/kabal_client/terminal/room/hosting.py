"""What a host may change between races."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar, get_args

from kabal_client.terminal.dialogs import Ask, Menu
from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import draw_in_words, name_of, span, team_name
from kabal_client.terminal.remembered import other_draw
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.session import Session
from kabal_client.terminal.widgets import Action
from kabal_client.wording import spoken, t, word_for
from kabal_protocol.reasons import Refused
from kabal_protocol.wire.events import MemberState, RoomState
from kabal_protocol.wire.matches import MOST_TEAMS
from kabal_protocol.wire.shapes import BotLevel, Difficulty, NameLanguage

Value = TypeVar("Value")

_MATCH_LENGTHS = (3, 5, 10, 20)
_TIME_LIMITS = (180, 300, 600, 1200, 1800)
_HEAD_STARTS = (0, 15, 30, 60, 120, 300)


def menu_of(
    question: str, labels: Mapping[Value, str], use: Callable[[Value], Awaitable[object] | None]
) -> Menu:
    return Menu(question, _numbered(labels, use))


def _numbered(
    labels: Mapping[Value, str], use: Callable[[Value], Awaitable[object] | None]
) -> list[Action]:
    return [
        Action(str(number) if number < 10 else "", label, partial(use, value))
        for number, (value, label) in enumerate(labels.items(), start=1)
    ]


def _yes_or_no(is_on: bool) -> str:
    return t("terminal.yes" if is_on else "terminal.no")


def _language() -> NameLanguage:
    return "nb" if spoken() == "nb" else "en"


def bot_menu(add: Callable[[BotLevel], Awaitable[None]]) -> Menu:
    levels = {level: t(f"room.level_{level}") for level in get_args(BotLevel)}
    return menu_of(t("room.add_bot"), levels, add)


def difficulty_menu(use: Callable[[Difficulty], Awaitable[None]]) -> Menu:
    difficulties = {each: t(f"room.difficulty_{each}") for each in get_args(Difficulty)}
    return menu_of(t("room.difficulty"), difficulties, use)


class Hosting:
    def __init__(self, session: Session, room: RoomState) -> None:
        self._session = session
        self._open = session.open
        self._player = session.player
        self._room = room

    def settings(self) -> list[Action]:
        """The next race's rules, each with its value as the note."""
        rules, undo = self._room.rules, self._room.rules.undo
        difficulty = word_for("room.difficulty_{}", rules.difficulty)
        settings = [
            Action("o", t("room.rules"), self._switch_draw, draw_in_words(rules.draw)),
            Action("d", t("room.difficulty"), self._ask_for_difficulty, difficulty),
            Action("t", t("room.time_limit"), self._ask_for_time_limit, span(rules.time_limit)),
            Action(
                "n",
                t("room.allow_undo"),
                partial(self._player.configure, undo=not undo),
                _yes_or_no(undo),
            ),
            Action(
                "c", t("room.deal"), self._ask_for_deal, word_for("room.deal_{}", self._room.deal)
            ),
        ]
        if is_shared(self._room):
            return [*self._match_settings(), *settings]
        return [each for each in settings if each.key != "t"]

    def _match_settings(self) -> list[Action]:
        choice, match = self._room.next_match, self._room.match
        if match and not match.ended:
            return []
        length = str(choice.races) if choice else t("room.one_race")
        settings = [Action("s", t("matches.length"), self._ask_for_match_length, length)]
        if choice and choice.party:
            teams = Action("e", t("tv.teams"), self._ask_for_teams, str(choice.teams or ""))
            return [settings[0]._replace(note=t("terminal.party")), teams]
        if choice:
            switch = partial(
                self._player.choose_match, choice.races, not choice.handicaps, teams=choice.teams
            )
            is_on = _yes_or_no(choice.handicaps)
            settings.append(Action("e", t("room.even_out"), switch, is_on))
        return settings

    def _ask_for_match_length(self) -> None:
        lengths: dict[int | None, str] = {None: t("room.one_race")}
        lengths |= {races: t("room.match_of", count=races) for races in _MATCH_LENGTHS}
        handicaps = bool(self._room.next_match and self._room.next_match.handicaps)
        choose = partial(self._player.choose_match, handicaps=handicaps)
        party = Action("f", t("terminal.party"), partial(self._choose_party, 2))
        self._open(Menu(t("room.match_length"), [*_numbered(lengths, choose), party]))

    def _ask_for_teams(self) -> None:
        counts = [str(count) for count in range(2, MOST_TEAMS + 1)]
        actions = [
            Action(it, t("terminal.teams", count=it), partial(self._choose_party, int(it)))
            for it in counts
        ]
        self._open(Menu(t("tv.teams"), actions))

    def _choose_party(self, teams: int) -> Awaitable[None]:
        choice = self._room.next_match
        races = choice.races if choice and choice.party else 3
        return self._player.choose_match(races, teams=teams, party=True)

    def players(self) -> Action:
        return Action("m", t("room.players"), self._ask_for_member)

    def member_actions(self) -> list[Action]:
        return [
            Action("b", t("room.add_bot"), lambda: self._open(bot_menu(self._player.add_bot))),
            self.players(),
        ]

    async def _switch_draw(self) -> None:
        draw = other_draw(self._room.rules.draw)
        await self._player.configure(draw=draw)
        self._session.choose_draw(draw)

    def _ask_for_difficulty(self) -> None:
        self._open(difficulty_menu(lambda each: self._player.configure(difficulty=each)))

    def _ask_for_time_limit(self) -> None:
        limits = {limit: span(limit) for limit in _TIME_LIMITS}
        configure = self._player.configure
        self._open(menu_of(t("room.time_limit"), limits, lambda each: configure(time_limit=each)))

    def _ask_for_deal(self) -> None:
        sources = ["fresh", "seed", "deck", *(["repeat"] if self._room.race else [])]
        labels = {source: t(f"room.deal_{source}") for source in sources}
        self._open(menu_of(t("room.deal"), labels, self._choose_deal))

    def _choose_deal(self, source: str) -> Awaitable[None] | None:
        configure = self._player.configure
        if source in ("fresh", "repeat"):
            return configure(repeat=source == "repeat")
        use = configure if source == "seed" else lambda deck: configure(deck=deck)
        self._open(Ask(t(f"room.deal_{source}"), use, t(f"room.own_{source}")))
        return None

    def _ask_for_member(self) -> None:
        room = self._room
        newest_first = sorted(room.members, key=lambda member: -member.newness)
        actions = _numbered({it: name_of(it) for it in newest_first}, self._show_options)
        is_on = room.made_up_names is not None
        make_up = partial(self._player.make_up_names, None if is_on else _language())
        actions.append(Action("n", t("matches.make_up_names"), make_up, _yes_or_no(is_on)))
        lock = partial(self._player.lock, not room.locked)
        actions.append(Action("l", t("room.lock"), lock, _yes_or_no(room.locked)))
        if room.removed:
            actions.append(Action("u", t("room.removed_players"), self._ask_for_removed))
        self._open(Menu(t("room.players"), actions))

    async def _ask_for_removed(self) -> None:
        labels = {}
        for player in self._room.removed:
            with suppress(Refused):  # They have deleted their data since.
                labels[player] = printable((await self._player.api.player(player)).label)
        if labels:
            self._open(menu_of(t("room.let_back_in"), labels, self._player.readmit))

    def _show_options(self, member: MemberState) -> None:
        def give(hints: bool, head_start: int) -> Awaitable[None]:
            return self._player.give_help(member.player, hints=hints, head_start=head_start)

        spans = {each: span(each) if each else t("room.none") for each in _HEAD_STARTS}
        head_starts = menu_of(t("room.head_start"), spans, partial(give, member.hints))
        hints = _yes_or_no(member.hints)
        name = name_of(member)
        actions = [
            Action(
                "h", t("room.has_hints"), lambda: give(not member.hints, member.head_start), hints
            ),
            Action("s", t("room.head_start"), lambda: self._open(head_starts)),
        ]
        is_racing = self._room.race is not None and self._room.race.results is None
        if is_racing:
            actions = []
        actions += self._name_and_team(member)
        if member.player != self._player.id:
            actions += self._actions_on(member, is_racing)
        note = "" if is_racing else t("room.help_note")
        self._open(Menu(t("room.options_for", name=name), actions, note))

    def _name_and_team(self, member: MemberState) -> list[Action]:
        is_on, match = member.name_replaced, self._room.match
        switch = partial(self._player.replace_name, member.player, None if is_on else _language())
        actions = [Action("n", t("terminal.replace_name"), switch, _yes_or_no(is_on))]
        teamed = match if match and not match.ended else self._room.next_match
        if member.team and teamed and teamed.teams:
            team = member.team % teamed.teams + 1
            move = partial(self._player.set_team, member.player, team)
            actions.append(Action("t", t("terminal.move_to", team=team_name(team)), move))
        return actions

    def _actions_on(self, member: MemberState, is_racing: bool) -> list[Action]:
        name, player = name_of(member), member.player
        if member.muted:
            return [
                Action("u", t("room.readmit", name=name), partial(self._player.readmit, player))
            ]
        remove = Action("r", t("room.remove", name=name), partial(self._player.remove, player))
        if member.level:
            return [remove]
        is_party = bool(self._room.match and self._room.match.party)
        note = t("room.remove_note_racing" if is_racing and not is_party else "room.remove_note")
        question = Menu(t("room.remove_question", name=name), [remove], note)
        actions = [remove._replace(act=lambda: self._open(question))]
        if member.role == "racer" and not member.away:
            hand_over = partial(self._player.hand_over, player)
            actions.append(Action("o", t("room.hand_over", name=name), hand_over))
        return actions
