"""What a starting server tells its host about the operator's page, the invitation and a move."""

import shlex
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import segno

from kabal_server.players.players import has_players
from kabal_server.settings import Settings
from kabal_server.web.floors import Floors


@dataclass(frozen=True, slots=True)
class WaysIn:
    invitation: str | None
    """As a link, on a private server."""
    advice: list[str]


async def note_start(floors: Floors, address: str) -> WaysIn:
    store, settings, invitation, advice = floors.store, floors.settings, None, []
    if store.was_private and not settings.private:
        advice.append("It is now open to all.")
    is_known = await has_players(store)
    if former := await floors.last_start.note(address, has_players=is_known):
        advice += [
            f"The address has changed from {former} to {address}."
            " There, browsers will not know their players.",
            'Tell players to tap "I have played here before" when asked for a name.'
            " They can paste their personal link, use a code, or ask you.",
            f"To see who has asked, run {_admin('requests', settings)}",
        ]
    if settings.share and is_known:
        advice.append('Friends from an earlier link tap "I have played here before".')
    if settings.private:
        invitation = (await floors.admin.invitation.state(address)).url
        way_in = f"For the invitation, run {_admin('invite', settings)}"
        advice += [
            f"It is private. {'The link holds the invitation.' if settings.share else way_in}",
            "It stays so until you start it with --no-private.",
        ]
    if not (await floors.admin.operators.devices()).devices:
        advice.append(f"To look after it from a phone, run {_admin('operator', settings)}")
    return WaysIn(invitation, advice)


def print_qr(link: str) -> None:
    with suppress(UnicodeEncodeError):  # The terminal has no block characters.
        segno.make_qr(link).terminal(compact=True, border=2)


def _admin(command: str, settings: Settings) -> str:
    line = f"{_program()} admin {command}"
    if settings.redis_url:  # It may hold a password.
        return f"{line} with the same --redis-url"
    if "data_dir" in settings.model_fields_set:
        return f"{line} --data-dir {shlex.quote(str(settings.data_dir.expanduser().absolute()))}"
    return line


def _program() -> str:
    """As it can be pasted: `python3 run` and the service's recipe put no `kabal` on the PATH."""
    started, on_path = Path(sys.argv[0]), shutil.which("kabal")
    if started.name != "kabal" or (on_path and Path(on_path).resolve() == started.resolve()):
        return "kabal"
    return shlex.quote(str(started.absolute()))
