"""What players do with their own data: change the name, take a copy, or delete it all."""

from kabal_protocol.api.players import MyData
from kabal_protocol.api.races import EndedRace
from kabal_protocol.wire.shapes import Millis
from kabal_server.nodes.services import Services
from kabal_server.players.in_rooms import change_if_open, renamed, shut_out
from kabal_server.players.pages import page_of
from kabal_server.players.players import Player
from kabal_server.races.replays import replay_of
from kabal_server.rooms.room import Room


async def rename(node: Services, player: Player, typed: str) -> str:
    name = await node.players.rename(player.id, typed)
    for code in await _rooms_of(node, player):
        await change_if_open(node.rooms, code, lambda room, now: renamed(room, player.id, name))
    return name


async def copy_of(node: Services, player: Player) -> MyData:
    profile = await node.players.profile(player.id)
    standings = await node.ledger.standings()
    races = await node.store.call("LRANGE", standings.keys.races(player.id), 0, -1)
    return MyData(
        created_at=profile.created_at,
        page=await page_of(node, profile, in_full=True),
        devices=await node.keyring.devices(player.id),
        groups=[group.summary(player.id) for group in await node.groups.of(player.id)],
        races=[await _own_part(node, race.decode(), player.id) for race in races],
    )


async def delete(node: Services, player: Player) -> None:
    """The token goes last, so that a deletion which fails half way can be asked for again."""

    def without_trace(room: Room, now: Millis) -> Room:
        return shut_out(renamed(room, player.id, ""), player.id, now)

    for code in await _rooms_of(node, player):
        await change_if_open(node.rooms, code, without_trace)
    for group in await node.groups.of(player.id):
        await node.groups.leave(group.id, player.id)
    await node.ledger.take_off(player.id)
    await node.players.erase(player.id)


async def _rooms_of(node: Services, player: Player) -> set[str | None]:
    return {player.room, *(group.room for group in await node.groups.of(player.id))}


async def _own_part(node: Services, race: str, player: str) -> EndedRace:
    replay = await replay_of(await node.archive.race(race), node.players, node.daily)
    own = [result for result in replay.results if result.player == player]
    return replay.model_copy(update={"results": own})
