"""The way back for a player with no other device and no link: they ask, and the operator approves.

A request holds only what the asker typed. Nothing is looked up for them, so it tells a stranger
nothing, and it gives nothing until it is approved.
"""

import re
import secrets
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from kabal_protocol.api.basics import SignedIn
from kabal_protocol.api.operator import ListedPlayer
from kabal_protocol.api.ways_back import (
    Answer,
    ApprovedRequest,
    Asked,
    WaitingRequest,
    WaitingRequests,
)
from kabal_protocol.reasons import Reason, Refused
from kabal_server.admin import keys
from kabal_server.admin.action_log import ActionLog
from kabal_server.admin.operators import system_in
from kabal_server.admin.overview import Overview
from kabal_server.players.credentials import Credentials
from kabal_server.players.names import check_name
from kabal_server.players.players import Players, hash_of
from kabal_server.profiles.changes import PlayerChanges
from kabal_server.settings import DAY
from kabal_server.store import Script, Store

MOST_LISTED = 100

_ASK = Script(__file__, "ask_way_back")
_DECIDE = Script(__file__, "decide_way_back")
_SECONDS = 3 * DAY
_NUMBER = re.compile(r"[0-9]{4}")
_TRIES_FOR_A_NUMBER = 20
_DECLINED = "-"


@dataclass(frozen=True, slots=True)
class WayBack:
    store: Store
    players: Players
    credentials: Credentials
    changes: PlayerChanges
    overview: Overview
    actions: ActionLog

    async def ask(self, typed: str, user_agent: str) -> Asked:
        name, system = check_name(typed), system_in(user_agent)
        for _ in range(_TRIES_FOR_A_NUMBER):
            number = str(1000 + secrets.randbelow(9000))
            secret = f"{number}.{secrets.token_urlsafe(24)}"
            key = keys.way_back(number)
            if await self.store.run(_ASK, [key], hash_of(secret), name, system, _SECONDS):
                return Asked(number=number, secret=secret)
        raise Refused(Reason.BUSY, "too many are waiting for the operator")

    async def answer(self, secret: str) -> Answer:
        """A secret that was never good has `expired` too."""
        number = secret.partition(".")[0]
        if not _NUMBER.fullmatch(number):
            return Answer(state="expired")
        hash, player = await self._read(number, "secret", "player")
        if not secrets.compare_digest(hash, hash_of(secret)):
            return Answer(state="expired")
        if player in ("", _DECLINED):
            return Answer(state="declined" if player else "waiting")
        # It follows from the secret, so that a lost reply can be fetched again and adds no device.
        token = f"{player}.{hash_of(f'token for {secret}')[:32]}"
        await self.credentials.claim_device(token, hash)
        try:
            back = await self.players.sign_in(token)
        except Refused:  # Signed out, banned or deleted since.
            return Answer(state="expired")
        return Answer(
            state="approved", player=SignedIn(player=back.id, name=back.name, token=token)
        )

    async def waiting(self) -> WaitingRequests:
        rows: set[tuple[str, ...]] = set()  # A scan may find a key twice.
        async for found in self.store.scan(keys.way_back("*")):
            numbers = [key.rpartition(":")[2] for key in found]
            read = await self.store.for_each(
                "HMGET", found, "at", "name", "system", "player", "had"
            )
            rows |= {(number, *_texts(row)) for number, row in zip(numbers, read, strict=True)}
        newest = sorted(rows, key=lambda row: -int(row[1] or 0))
        waiting = [(number, at, name, system) for number, at, name, system, *_ in newest if name]
        requests = [
            WaitingRequest(
                number=number,
                name=name,
                system=system,
                asked_at=int(at),
                players=[
                    await self.overview.listed(it) for it in await self.players.with_name(name)
                ],
            )
            for number, at, name, system in waiting[:MOST_LISTED]
        ]
        given = {number: player for number, *_, player, had in newest if had}
        names = await self.players.names(given.values())
        approved = [ApprovedRequest(number=number, name=names[id]) for number, id in given.items()]
        return WaitingRequests(total=len(waiting), requests=requests, approved=approved)

    async def approve(self, by: str, number: str, player: str | None) -> ListedPlayer:
        """With no player given, the only one who has the name that was typed."""
        profile = await self.players.profile(player or await self._only_namesake(number))
        if profile.banned:
            raise Refused(Reason.BANNED, "lift the ban first")
        proof, answer = await self._read(number, "secret", "player")
        if not proof or answer not in ("", profile.id):
            raise Refused(Reason.NO_SUCH_REQUEST)
        if not answer:
            had = to_json([*await self.credentials.ways_in(profile.id)])
            await self.credentials.expect_device(profile.id, proof)
            await self._decide(number, "", profile.id, had)
            await self.players.keep([profile.id])
            await self.actions.add(by, "approve", players=[profile.id])
        return await self.overview.listed(profile)

    async def decline(self, by: str, number: str) -> None:
        """After a yes, also shut out the asker and any device or link that they may have added."""
        answer, had = await self._read(number, "player", "had")
        if not had:
            await self._decide(number, "", _DECLINED)
            await self.actions.add(by, "decline")
            return
        player = await self.players.merges.present_id(answer)
        await self.credentials.keep_only(player, {*from_json(had)})
        await self.changes.check_sockets(player)
        await self._decide(number, answer, _DECLINED)
        await self.actions.add(by, "take_back", players=[player])

    async def _read(self, number: str, *fields: str) -> list[str]:
        return _texts(await self.store.call("HMGET", _key_of(number), *fields))

    async def _decide(self, number: str, was: str, answer: str, had: bytes = b"") -> None:
        if not await self.store.run(_DECIDE, [_key_of(number)], was, answer, had, _SECONDS):
            raise Refused(Reason.NO_SUCH_REQUEST)

    async def _only_namesake(self, number: str) -> str:
        (name,) = await self._read(number, "name")
        if not name:
            raise Refused(Reason.NO_SUCH_REQUEST)
        found = await self.players.with_name(name)
        if len(found) != 1:
            raise Refused(Reason.NO_SUCH_PLAYER, f"{len(found)} have that name: give a player's id")
        return found[0].id


def _texts(fields: list[bytes | None]) -> list[str]:
    return [(field or b"").decode() for field in fields]


def _key_of(number: str) -> str:
    if not _NUMBER.fullmatch(number):
        raise Refused(Reason.NO_SUCH_REQUEST, "a request's number has four digits")
    return keys.way_back(number)
