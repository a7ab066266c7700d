"""The commands that only look."""

from typing import TYPE_CHECKING, Annotated

import typer

from kabal_protocol.reasons import Reason, Refused
from kabal_server.cli.admin.running import Commands, moment, player_line

if TYPE_CHECKING:
    from kabal_server.web.floors import Floors

commands = Commands()

Limit = Annotated[int, typer.Option(min=1, max=1_000_000, help="The most lines to print.")]


@commands.add
async def status(floors: "Floors") -> list[str]:
    """Show the version and the store's health."""
    found = await floors.admin.overview.status()
    store = found.store
    return [
        f"Version: {found.version}",
        f"Nodes serving: {found.nodes}",
        f"Store: {'embedded' if store.embedded else floors.store.name},"
        f" answers in {store.answers_in_ms} ms, holds {store.bytes_used / 1e6:.1f} MB",
        f"Time zone: {found.timezone}",
        *(problem.text for problem in store.problems),
    ]


@commands.add
async def rooms(floors: "Floors") -> list[str]:
    """List the rooms that someone is in, the fullest first."""
    live = await floors.admin.overview.rooms()
    lines = [
        f"{room.code}  {room.kind:8}  {'racing' if room.racing else 'waiting':7}  "
        + ", ".join(room.names)
        for room in live.rooms
    ]
    return [*lines, f"Live rooms: {live.total}"]


@commands.add
async def players(floors: "Floors", limit: Limit = 100) -> list[str]:
    """List the players, the latest visitor first."""
    found = await floors.admin.overview.players(limit=limit)
    return [*map(player_line, found.players), f"Players: {found.total}"]


@commands.add
async def find(
    floors: "Floors", name: Annotated[str, typer.Argument(help="Any part of a name, in any case.")]
) -> list[str]:
    """List the players with a name, and their ids."""
    found = (await floors.admin.overview.players(name)).players
    if not found:
        raise Refused(Reason.NO_SUCH_PLAYER, "no name holds that text")
    return [*map(player_line, sorted(found, key=lambda one: one.created_at))]


@commands.add
async def log(floors: "Floors", limit: Limit = 100) -> list[str]:
    """List what operators have done, the latest last."""
    lines = []
    for one in reversed((await floors.admin.actions.latest(limit)).actions):
        what = (one.action, one.device, one.race, one.group, *one.players, ", ".join(one.names))
        lines.append(f"{moment(one.at)}  {one.by or 'admin':6}  {'  '.join(filter(None, what))}")
    return lines or ["Nothing has been done yet."]
