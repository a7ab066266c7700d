"""From the command line to the first screen. Whatever fails on the way does so in one line."""

import asyncio
import sys
import unicodedata
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from kabal_client import Player, Refused, connect, open_api
from kabal_client.servers import without_password
from kabal_client.terminal.app import Terminal
from kabal_client.terminal.links import Invitation, reaching
from kabal_client.terminal.look import look_of_terminal
from kabal_client.terminal.remembered import Known, known_players, remember
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.trouble import Trouble
from kabal_client.terminal.ways_back import old_token
from kabal_client.wording import t
from kabal_protocol.name_key import name_key
from kabal_protocol.reasons import Reason
from kabal_protocol.typed import trimmed

_PRIVATE = "private"
"""Stands for the private server's address, which is new each time."""


def check_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Trouble(t("terminal.no_terminal"))


def ask_name_once(given: str | None) -> str | None:
    """The name to play under, or None to be whoever played last."""
    if given is None and known_players():
        return None
    try:
        while given is None:
            given = input(t("room.name_question") + " ").strip() or None
        given.encode()
    except UnicodeError:
        raise Trouble(t("terminal.name_not_utf8")) from None
    # As a server keeps it, so that the same typing finds the same player again.
    return " ".join(unicodedata.normalize("NFC", trimmed(given) or given).split())


async def play(
    server: str,
    name: str | None,
    invitation: Invitation,
    *,
    is_private: bool,
    may_ask: bool = False,
) -> None:
    async with arrive(server, name, invitation, is_private=is_private, may_ask=may_ask) as player:
        terminal = Terminal(
            player,
            without_password(server),
            look_of_terminal(),
            is_private=is_private,
            challenge=invitation.challenge,
        )
        if failure := await terminal.run_async():
            raise failure
        if terminal.return_code:
            raise SystemExit(terminal.return_code)
        await _see_moves_stored(player)


@asynccontextmanager
async def arrive(
    server: str,
    name: str | None,
    invitation: Invitation,
    *,
    is_private: bool = False,
    may_ask: bool = False,
) -> AsyncIterator[Player]:
    """The player, in the room of the invitation or else in the one where they left off."""
    kept_as = _PRIVATE if is_private else without_password(server)
    if invitation.sign_in:
        async with reaching(server), open_api(server) as api:
            back = await api.redeem_link(invitation.sign_in)
        remember(Known(server=kept_as, name=back.name, token=back.token))
    known = known_players()
    here = [each for each in known if each.server == kept_as]
    if name is not None:
        alike = (each for each in here if name_key(each.name) == name_key(name))
        here = sorted(alike, key=lambda each: each.name != name)
    if name is None:
        name = (here or known)[0].name
    async with reaching(server), AsyncExitStack() as stack:
        # A token that the server does not know is kept: the address may have two data folders.
        for token in [*(each.token for each in here), None]:
            resume = not invitation.leads_to_a_room
            if token is None and may_ask:
                if here:
                    print(t("newcomer.signed_out"))
                token = await old_token(server, name, invitation.secret)
            try:
                player = await stack.enter_async_context(
                    connect(
                        server, name, token, invite=invitation.secret, resume=resume, patience=None
                    )
                )
                break
            except Refused as refusal:
                if token is None or refusal.reason != Reason.BAD_TOKEN:
                    raise
        remember(Known(server=kept_as, name=player.name, token=player.token))
        room = player.room
        if room and not is_shared(room) and (room.race is None or room.race.results):
            await player.leave()  # A finished game for one is nothing to come back to.
        await invitation.accept(player)
        yield player


async def _see_moves_stored(player: Player, seconds: float = 2) -> None:
    try:
        async with asyncio.timeout(seconds):
            await player.wait_until(lambda: not player.waiting)
    except TimeoutError:
        raise Trouble(t("terminal.moves_not_stored", count=player.waiting)) from None
