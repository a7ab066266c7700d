"""A copy of all that is stored about one player, made a part at a time since it has no limit."""

from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from pydantic import BaseModel
from pydantic_core import to_json

from kabal_protocol.api.players import MyData
from kabal_protocol.api.races import EndedRace
from kabal_server.contests.challenges.stored import StoredChallenges
from kabal_server.groups.groups import Groups
from kabal_server.play.practice.games import PracticeGames
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Profile
from kabal_server.profiles.page import PlayerPages
from kabal_server.results.ledger import Ledger
from kabal_server.results.replays.replays import Replays

_AT_A_TIME = 100

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class OwnData:
    pages: PlayerPages
    replays: Replays
    credentials: Credentials
    groups: Groups
    challenges: StoredChallenges
    practice: PracticeGames
    ledger: Ledger

    async def copy_for(self, profile: Profile) -> AsyncGenerator[bytes]:
        """`MyData` as JSON. The lists are read first, since a rebuild may take their keys away."""
        player, boards = profile.id, await self.ledger.reader()
        ratings = to_json(await boards.ratings(player, None))
        rivals, matches = await boards.head_to_head(player), await boards.match_ids(player)
        races = await boards.race_ids(player)
        data = MyData(
            created_at=profile.created_at,
            last_visit=profile.last_visit,
            page=await self.pages.page(profile),
            devices=await self.credentials.devices(player),
            offer_runs=profile.offers_runs,
            groups=[group.summary(player) for group in await self.groups.of(player)],
            challenges=await self.challenges.of_player(player),
            practice=await self.practice.unfinished(player),
            races=[],
        )
        page = _object(
            data.page,
            ratings=ratings,
            rivals=_list(rivals, self.pages.rivals),
            matches=_list(matches, partial(boards.past_matches, player=player)),
        )
        return _object(data, page=page, races=_list(races, partial(self._own_parts, player=player)))

    async def _own_parts(self, races: Sequence[str], player: str) -> list[EndedRace]:
        return [await self._own_part(race, player) for race in races]

    async def _own_part(self, race: str, player: str) -> EndedRace:
        replay = await self.replays.of(race, player)
        own = [result for result in replay.results if result.player == player]
        return replay.model_copy(update={"results": own})


async def _object(
    model: BaseModel, **instead: bytes | AsyncIterable[bytes]
) -> AsyncGenerator[bytes]:
    """The model as JSON, with other JSON for some of its fields."""
    for n, field in enumerate(type(model).model_fields):
        yield b'%b"%b":' % (b"," if n else b"{", field.encode())
        value = instead.get(field) or to_json(getattr(model, field))
        if isinstance(value, bytes):
            yield value
        else:
            async for part in value:
                yield part
    yield b"}"


async def _list(
    items: Sequence[T], shown: Callable[[Sequence[T]], Awaitable[Sequence[BaseModel]]]
) -> AsyncGenerator[bytes]:
    comma = b""
    yield b"["
    for start in range(0, len(items), _AT_A_TIME):
        if models := await shown(items[start : start + _AT_A_TIME]):
            yield comma + to_json(models)[1:-1]
            comma = b","
    yield b"]"
