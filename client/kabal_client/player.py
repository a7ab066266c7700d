"""A connected player: what a program can do in Kabal."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import date
from typing import Any

from kabal_client.api import Api, invite_for
from kabal_client.arguments import Deck, check_offered, checked, deal_choice, id_in, known_rules
from kabal_client.room_mirror import RoomMirror
from kabal_client.servers import open_server
from kabal_protocol import Move, View
from kabal_protocol.moves import MOVE_NAMED
from kabal_protocol.notation import parse_move
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.rules import Draw
from kabal_protocol.typed import room_code, shared_link
from kabal_protocol.wire import requests
from kabal_protocol.wire.events import AnyEvent, Done, RaceState, RoomState, Welcome
from kabal_protocol.wire.shapes import (
    BotLevel,
    Difficulty,
    Emoji,
    Hint,
    NameLanguage,
    Reach,
    Result,
    Rules,
    Standing,
)


@asynccontextmanager
async def connect(
    url: str,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    *,
    invite: str | None = None,
    resume: bool = True,
    patience: float | None = 120,
) -> AsyncIterator["Player"]:
    """Connect as a new player with a `name`, or as a known one with a `token`.

    `url` is the server's address or any link to it, and may hold a proxy's password. A program
    should say `bot=True`, which labels it and keeps it off the leaderboards. A private server asks
    a new player for its `invite`, unless `url` has it after a `#`. With `resume`, a known player is
    put back in their last room, and takes the seat from any other device. A lost connection is
    mended for up to `patience` seconds (None for ever), after which calls raise ConnectionError.
    """
    async with open_server(url) as (http, server):
        mirror = RoomMirror(http, server, patience)
        running = asyncio.create_task(
            mirror.connection.run(name, token, bot, invite_for(url, invite))
        )
        try:
            await mirror.until(lambda: mirror.connection.is_up)
            assert mirror.connection.welcome
            welcome = mirror.connection.welcome
            player = Player(mirror, welcome, Api(http, server, welcome.token))
            if resume and welcome.room:
                with suppress(Refused):  # The room has expired, or does not want us.
                    await player.join(welcome.room)
            yield player
        finally:
            running.cancel()
            await asyncio.wait([running])


class Player:
    """Made by `connect`. Every call that the server turns down raises `Refused`."""

    def __init__(self, mirror: RoomMirror, welcome: Welcome, api: Api) -> None:
        self._mirror = mirror
        self.name = welcome.name
        """The player's name, as the server keeps it."""
        self.token = welcome.token
        """Connecting with it resumes the player and the seat. Keep it secret."""
        self.api = api
        """The HTTP API as this player."""
        self.race_id: str | None = None
        """The race that this player was dealt into."""
        self._configuring = asyncio.Lock()
        """All the rules are sent each time, so a change must build on the one before it."""
        self._has_results = False
        """Whether `race_id` is done with: its results were returned, or were there on joining."""
        self._spent: str | None = None
        """A race that `wait_for_deal` passes over once it has ended."""

    # What the player knows

    @property
    def id(self) -> str:
        """The player's id. It changes only if the operator merges this player into another."""
        return self._welcome.player

    @property
    def room(self) -> RoomState | None:
        """The latest `RoomState`, or None outside a room."""
        return self._mirror.room

    @property
    def link(self) -> str:
        """What friends open to join the room."""
        return shared_link(f"{self._welcome.address}/r/{self._room().code}", self._welcome.invite)

    @property
    def reach(self) -> Reach:
        """Who can open `link`: this `computer`, this `wifi` or `anyone`."""
        return self._welcome.reach

    @property
    def match_id(self) -> str | None:
        """The room's match, from its start until a race outside it starts. See `api.match`."""
        return self.room.match.id if self.room and self.room.match else None

    @property
    def standings(self) -> dict[int, Standing]:
        """Live progress by seat, each a `Standing` as in the `progress` message."""
        return self._mirror.standings

    @property
    def moves(self) -> list[Move]:
        """The acknowledged record."""
        return self._mirror.seat.moves if self._mirror.seat else []

    @property
    def waiting(self) -> int:
        """How many moves have been played and not yet acknowledged."""
        return self._mirror.seat.waiting if self._mirror.seat else 0

    @property
    def view(self) -> View | None:
        """The table with every move played so far, acknowledged or not. None before the deal."""
        return self._mirror.seat.view if self._mirror.seat else None

    @property
    def is_online(self) -> bool:
        """False while moves have to wait for the connection or for the server's store."""
        return self._mirror.connection.is_up and not self.is_server_away

    @property
    def is_server_away(self) -> bool:
        """True while it is known that moves wait for the server, and not for this connection."""
        return self._mirror.connection.is_server_away

    @property
    def is_link_slow(self) -> bool:
        """Whether a round trip takes 0.1 s or more. Waits for cards come off a result's time."""
        return self._mirror.is_link_slow

    @property
    def is_blocked(self) -> bool:
        """True while reconnecting fails because something, such as a proxy, declines websockets."""
        return self._mirror.connection.is_blocked

    def now(self) -> int:
        """The server's time in milliseconds, which `starts_at` and `ends_at` are in."""
        return self._mirror.connection.now()

    def legal_moves(self) -> list[Move]:
        """The draws and card moves that can be played now. It never lists `u` or `r`."""
        return self.view.legal_moves() if self.view else []

    def events(self) -> AsyncIterator[AnyEvent]:
        """The server's events from now on, except its answers to requests."""
        return self._mirror.listen()

    async def wait_until(self, holds: Callable[[], object]) -> None:
        """Wait for a condition on this player, which is tested after every change."""
        await self._mirror.until(holds)

    # Rooms

    async def create_room(
        self,
        seed: str | None = None,
        deck: Deck | None = None,
        time_limit: float = 600,
        *,
        difficulty: Difficulty = "easy",
        undo: bool = True,
        draw: Draw = 3,
    ) -> str:
        """Open a room as its host, and return its code. A seed or a deck is for its first race."""
        rules = {"time_limit": math.floor(time_limit), "difficulty": difficulty, "undo": undo}
        rules |= self._offered(draw)
        await self._enter(requests.CreateRoom, rules=rules, deal=deal_choice(seed, deck))
        return self._room().code

    async def join(self, code: str, *, watch: bool | None = None) -> None:
        """Join by code or link. Unless `watch` says, a newcomer races."""
        role = None if watch is None else "watcher" if watch else "racer"
        await self._enter(requests.Join, code=room_code(code), role=role)

    async def practise(
        self,
        seed: str | None = None,
        deck: Deck | None = None,
        *,
        difficulty: Difficulty = "easy",
        draw: Draw = 3,
    ) -> None:
        """Play alone and unranked, with hints. Returns with the cards dealt."""
        rules = requests.Practise().rules.model_dump() | {"difficulty": difficulty}
        rules |= self._offered(draw)
        await self._enter(requests.Practise, rules=rules, deal=deal_choice(seed, deck))
        await self.wait_for_deal()

    async def play_daily(self, day: date | str | None = None) -> None:
        """Start or resume today's attempt, or practise a past day. Returns with the cards dealt."""
        await self._enter(requests.PlayDaily, day=day and str(day))
        await self.wait_for_deal()

    async def play_challenge(self, challenge: str) -> None:
        """Start or resume your try, or practise after it. Returns with the cards dealt."""
        await self._enter(requests.PlayChallenge, challenge=id_in(challenge))
        await self.wait_for_deal()

    async def race_ghost(self, race: str, seat: int) -> None:
        """Race a recorded run, unranked. Returns with the cards dealt."""
        await self._enter(requests.RaceGhost, race=race, seat=seat)
        await self.wait_for_deal()

    async def race_rival(self, *, draw: Draw = 3) -> None:
        """Race a ghost near your pace, or else a bot at it. Returns with the cards dealt."""
        await self._enter(requests.RaceRival, **self._offered(draw))
        await self.wait_for_deal()

    async def leave(self) -> None:
        """Leave the room, giving up any unfinished race. The room keeps your points."""
        await self._ask(requests.Leave)
        self._mirror.leave(Refused(Reason.NOT_IN_ROOM))

    async def react(self, emoji: Emoji) -> None:
        """Send the room one of 👏 😮 😅 🔥 🐢 ❤️."""
        await self._ask(requests.React, emoji=emoji)

    # The host

    async def configure(
        self,
        seed: str | None = None,
        deck: Deck | None = None,
        *,
        repeat: bool = False,
        **rules: Any,
    ) -> None:
        """As the host, set the next deal, or its `time_limit`, `difficulty`, `undo` or `draw`."""
        deal = {"source": "repeat"} if repeat else deal_choice(seed, deck)
        # Only the changes: the rest may hold a newer server's values.
        self._offered(checked(Rules, known_rules(rules)).draw)
        async with self._configuring:
            await self._ask(
                requests.Configure,
                rules=self._room().rules.model_copy(update=rules),
                deal=deal if deal or not rules else None,
            )

    async def add_bot(self, level: BotLevel = "regular") -> None:
        """As the host, add a `beginner`, a `regular` or an `expert`."""
        await self._ask(requests.AddBot, level=level)

    async def give_help(self, player: str, *, hints: bool = False, head_start: int = 0) -> None:
        """As the host, give a player hints or seconds of head start. The race is unranked."""
        await self._ask(requests.GiveHelp, player=player, hints=hints, head_start=head_start)

    async def remove(self, player: str) -> None:
        """As the host, put a player out. Outside a party, a racer is muted until the race ends."""
        await self._ask(requests.Remove, player=player)

    async def readmit(self, player: str) -> None:
        """As the host, undo a removal."""
        await self._ask(requests.Readmit, player=player)

    async def hand_over(self, player: str) -> None:
        """As the host, make another player the host."""
        await self._ask(requests.HandOver, player=player)

    async def lock(self, locked: bool = True) -> None:
        """As the host, keep out or let in again those who have not been in the room."""
        await self._ask(requests.Lock, locked=locked)

    async def replace_name(self, player: str, language: NameLanguage | None = "en") -> None:
        """As the host, give a player a made-up name in this room, in `en` or `nb`. None undoes."""
        await self._ask(requests.ReplaceName, player=player, language=language)

    async def make_up_names(self, language: NameLanguage | None = "en") -> None:
        """As the host, do so for everyone, latecomers too. None gives them their own names back."""
        await self._ask(requests.MakeUpNames, language=language)

    async def start(self) -> None:
        """As the host, start a race or force a rematch."""
        race = self._room().race
        await self._ask(requests.Start, after=race and race.id)

    async def choose_match(
        self,
        races: int | None,
        handicaps: bool = False,
        *,
        teams: int | None = None,
        party: bool = False,
    ) -> None:
        """As the host, show the lobby what comes next: a match, or with None one race."""
        match = {"races": races, "handicaps": handicaps, "teams": teams, "party": party}
        await self._ask(requests.ChooseMatch, match=None if races is None else match)

    async def set_team(self, player: str, team: int) -> None:
        """As the host, move a racer to a team, counted from 1, of the chosen or running match."""
        await self._ask(requests.SetTeam, player=player, team=team)

    async def start_match(
        self,
        races: int = 3,
        handicaps: bool = False,
        *,
        teams: int | None = None,
        party: bool = False,
    ) -> None:
        """As the host, start a match of 1 to 20 races. Later races start as rematches do.

        It may have 2 to 4 `teams`. A `party` has short, unranked races of draw one, which follow
        each other by themselves.
        """
        race = self._room().race
        match = {"races": races, "handicaps": handicaps, "teams": teams, "party": party}
        await self._ask(requests.StartMatch, **match, after=race and race.id)

    async def end_match(self) -> None:
        """As the host, end the match as it stands. A running race goes on outside it."""
        if self.match_id is None:
            raise Refused(Reason.NO_SUCH_MATCH)
        await self._ask(requests.EndMatch, match=self.match_id)

    async def call_last_minute(self) -> None:
        """As the host, end the race within a minute."""
        await self._ask(requests.LastMinute, race=self._race().id)

    # Racing

    async def wait_for_deal(self) -> None:
        """Wait for cards. After results, that means the next race's.

        To join a race that is running, call `take_seat` first.
        """

        def is_dealt() -> bool:
            race = self._room().race
            if race is None or self.view is None:
                return False
            return race.results is None or race.id != self._spent

        await self.wait_until(is_dealt)
        if self._race().results is not None:
            # It ended while we were away. The next one, if it has begun, is the better answer.
            await self._ask(requests.Ping)
            await self.wait_until(is_dealt)
        self.race_id = self._spent = self._race().id
        self._has_results = False

    async def take_seat(self) -> None:
        """Join the running race, unranked."""
        await self._ask(requests.TakeSeat, race=self._race().id)

    async def play(self, move: str) -> None:
        """Play a move, `u` and `r` included, and return once the server has stored it."""
        await self.queue(move)

    def queue(self, move: str) -> asyncio.Future[None]:
        """Play a move without waiting. A refusal drops the moves behind it too.

        On a slow link, await only the moves that turn a card: no other wait is given back.
        """
        if failure := self._mirror.connection.failure:
            raise failure
        self._race()
        assert self._mirror.seat
        try:
            return self._mirror.seat.play(MOVE_NAMED.get(move) or parse_move(move))
        except ValueError as fault:
            raise Refused(Reason.UNREADABLE_MOVE, str(fault)) from None

    async def hint(self) -> Hint | None:
        """A move and the tip behind it, or None when no useful move is left."""
        return (await self._ask(requests.AskHint, race=self._race().id)).hint

    async def pause(self) -> None:
        """Stop the clock in practice, until `resume`, a move or a hint. It is kept for a week."""
        await self._ask(requests.Pause, race=self._race().id, at=self.now())

    async def resume(self) -> None:
        """End a pause."""
        await self._ask(requests.Resume, race=self._race().id)

    async def give_up(self) -> None:
        """End this game. The cards that are up still count."""
        await self._ask(requests.GiveUp, race=self._race().id)

    async def see_table(self, seat: int) -> View:
        """A rival's table, once we have finished an unranked race that is no party."""
        table = (await self._ask(requests.SeeTable, race=self._race().id, seat=seat)).table
        assert table
        return self._race().rules.view(table.cards, table.moves)

    async def wait_for_results(self) -> list[Result]:
        """Best first: of the race that we were dealt into, or else of the room's latest."""
        if self.race_id is None or self._has_results:
            await self.wait_until(lambda: self._room().race)
            self.race_id = self._race().id
        race_id = self.race_id

        def has_ended() -> bool:
            race = self._room().race
            return race is None or race.id != race_id or race.results is not None

        await self.wait_until(has_ended)
        self._has_results, self._spent = True, race_id
        race = self._room().race
        if race and race.id == race_id and race.results is not None:
            return list(race.results)
        return [*(await self.api.race(race_id)).results]  # The room has moved on already.

    async def rematch(self) -> None:
        """Vote for another race. It starts when all who are present have voted."""
        race = self._race()
        self._spent = race.id if race.results is not None else self._spent
        has_moved_on = race.results is None and self._has_results
        await self._ask(requests.Rematch, after=self.race_id if has_moved_on else race.id)

    async def withdraw_vote(self) -> None:
        """Take back a vote for a rematch."""
        await self._ask(requests.WithdrawVote)

    @property
    def _welcome(self) -> Welcome:
        """The latest: a server that has started again may have another address."""
        assert self._mirror.connection.welcome
        return self._mirror.connection.welcome

    def _offered(self, draw: Draw) -> dict[str, Any]:
        check_offered(draw, self._welcome.features)
        return {"draw": draw}

    def _room(self) -> RoomState:
        if self.room is None:
            raise self._mirror.outside
        return self.room

    def _race(self) -> RaceState:
        race = self._room().race
        if race is None:
            raise Refused(Reason.NO_RACE)
        return race

    async def _enter(self, kind: type[requests.Request], **fields: Any) -> None:
        await self._ask(kind, **fields)
        race = self._room().race
        self.race_id = race.id if race else None
        self._has_results = race is not None and race.results is not None

    async def _ask(self, kind: type[requests.Request], **fields: Any) -> Done:
        return await self._mirror.connection.ask(checked(kind, fields))
