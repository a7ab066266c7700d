"""A deal that is handed out comes back signed, so the server need not remember it."""

import hmac
import secrets
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import LONGEST_TIME_LIMIT, Grade, Rules
from kabal_server.play import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.store import Store


@dataclass(frozen=True, slots=True)
class Ticket:
    race: str
    """Drawn when it is handed out, so that its game is counted once, whoever hands it in."""
    grade: Grade
    draw: Draw
    line: str = field(repr=False)

    @property
    def rules(self) -> Rules:
        return Rules(difficulty=self.grade, draw=self.draw, time_limit=LONGEST_TIME_LIMIT)

    @property
    def deal(self) -> Deal:
        return Deal(seed=None, line=self.line, difficulty=self.grade)


_TICKET = TypeAdapter(Ticket)


def new_ticket(grade: Grade, draw: Draw, line: str) -> Ticket:
    return Ticket(secrets.token_hex(8), grade, draw, line)


class Signer:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def sign(self, ticket: Ticket) -> str:
        text = f"{ticket.race}.{ticket.grade}.{ticket.draw}.{ticket.line}"
        return f"{text}.{await self._signature(text)}"

    async def read(self, signed: str) -> Ticket:
        text, _, signature = signed.rpartition(".")
        if not (signed.isascii() and hmac.compare_digest(signature, await self._signature(text))):
            raise Refused(Reason.BAD_TICKET, "this server did not hand out that deal")
        race, grade, draw, line = text.split(".")
        fields = {"race": race, "grade": grade, "draw": int(draw), "line": line}
        return _TICKET.validate_python(fields)

    async def _signature(self, text: str) -> str:
        # Read each time, since a restore brings the key of its own tickets.
        while not (key := await self._store.call("GET", keys.TICKET_KEY)):
            await self._store.call("SET", keys.TICKET_KEY, secrets.token_hex(32), "NX")
        return hmac.new(key, text.encode(), "sha256").hexdigest()[:32]
