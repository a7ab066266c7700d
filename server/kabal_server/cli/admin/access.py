"""The commands that let people in: the operator's devices, the invitation, and ways back."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kabal_server.cli.admin.running import BY, Commands, moment, player_line

if TYPE_CHECKING:
    from kabal_server.web.floors import Floors

commands = Commands()

PublicUrl = Annotated[
    str | None,
    typer.Option(help="What the link starts with.", show_default="as the server last started"),
]


@commands.add
async def operator(floors: "Floors", public_url: PublicUrl = None) -> list[str]:
    """Print a link that opens the operator's page, and makes that device the operator's."""
    link = await floors.admin.operators.make_link(BY, await floors.last_start.links_start())
    _show(link.url)
    _note(f"This opens the operator's page. It works once, for {link.minutes} minutes.")
    return [link.url]


@commands.add
async def devices(floors: "Floors") -> list[str]:
    """List the operator's devices."""
    known = await floors.admin.operators.devices()
    lines = [f"{one.id}  since {moment(one.since)}  {one.system}" for one in known.devices]
    return [*lines, f"Unused links: {known.unused_links}"]


@commands.add
async def revoke(
    floors: "Floors",
    device: Annotated[
        str | None, typer.Argument(help="Also shut out this device, by its id from `devices`.")
    ] = None,
) -> list[str]:
    """Revoke every unused link to the operator's page."""
    if device is None:
        await floors.admin.operators.revoke_links(BY)
    else:
        await floors.admin.operators.revoke_device(BY, device)
    return await devices(floors)


@commands.add
async def invite(
    floors: "Floors",
    replace: Annotated[
        bool, typer.Option("--replace", help="Make a new one first. Nobody is signed out.")
    ] = False,
    in_links: Annotated[
        bool | None,
        typer.Option("--in-links/--not-in-links", help="Whether players' links carry it."),
    ] = None,
    public_url: PublicUrl = None,
) -> list[str]:
    """Print the invitation to a private server, as a link."""
    if in_links is not None:
        await floors.admin.invitation.put_in_links(BY, allowed=in_links)
    if replace:
        await floors.admin.invitation.replace(BY)
    state = await floors.admin.invitation.state(await floors.last_start.links_start())
    _show(state.url)
    if not await floors.last_start.is_private():
        _note("This server is open to all. Start it with --private to ask for the invitation.")
    elif not state.in_links:
        _note("Links that players share do not carry it. --in-links lets them.")
    return [state.url]


def _show(link: str) -> None:
    from kabal_server.hosting.ways_in import print_qr
    from kabal_server.web.addresses import reach_of

    if reach_of(link) == "computer":
        _note("It opens on this computer only. For a phone, serve with --lan or --public-url.")
    elif sys.stdout.isatty():
        print_qr(link)


def _note(text: str) -> None:
    """Apart from the link, so that a script reads the link alone."""
    typer.echo(text, err=True)


Number = Annotated[str, typer.Argument(help="A request's number, which the asker sees too.")]


@commands.add
async def requests(floors: "Floors") -> list[str]:
    """List who has asked for a way back, each with the players who have that name."""
    waiting, lines = await floors.admin.way_back.waiting(), []
    for one in waiting.requests:
        lines.append(f"{one.number}  {moment(one.asked_at)}  {one.system:7}  {one.name}")
        lines += [f"      {player_line(player)}" for player in one.players]
    lines += [f"{one.number}  approved for {one.name}" for one in waiting.approved]
    return [*lines, f"Waiting: {waiting.total}"]


@commands.add
async def approve(
    floors: "Floors",
    number: Number,
    player: Annotated[
        str | None, typer.Argument(help="Their id.", show_default="the only one with that name")
    ] = None,
) -> list[str]:
    """Sign the device that asked in as a player. First check the number with that player."""
    return [player_line(await floors.admin.way_back.approve(BY, number, player))]


@commands.add
async def decline(floors: "Floors", number: Number) -> list[str]:
    """Say no to a request for a way back, or take back a yes, even after it has been used."""
    await floors.admin.way_back.decline(BY, number)
    return [f"Declined {number}."]
