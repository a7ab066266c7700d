"""What operators have done. It holds players' ids, never names, so a deletion reaches it."""

import logging

from kabal_protocol.api.operator import Action, Actions
from kabal_server.admin import keys
from kabal_server.players.players import Players
from kabal_server.store import Script, Store

log = logging.getLogger(__name__)

MOST_ACTIONS = 10_000

_ADD = Script(__file__, "add_action")


class ActionLog:
    def __init__(self, store: Store, players: Players) -> None:
        self._store = store
        self._players = players

    async def add(self, by: str, action: str, **about: str | list[str]) -> None:
        """`by` is a device's id, or empty in `kabal admin`. The page words `action` as `did_…`."""
        fields = {"at": self._store.now(), "by": by, "action": action, **about}
        entry = Action.model_validate(fields, extra="forbid")
        stored = entry.model_dump_json(exclude_defaults=True)
        await self._store.run(_ADD, [keys.ACTIONS], stored, MOST_ACTIONS)
        log.info("The operator acted", extra={"action": action, "by": by or "kabal admin"})

    async def latest(self, limit: int) -> Actions:
        total, stored = await self._store.call_each(
            [("ZCARD", keys.ACTIONS), ("ZREVRANGE", keys.ACTIONS, 0, limit - 1)]
        )
        entries = [*map(Action.model_validate_json, stored)]
        names = await self._players.names(id for entry in entries for id in entry.players)
        named = [
            entry.model_copy(update={"names": [names[id] for id in entry.players]})
            for entry in entries
        ]
        return Actions(total=total, actions=named)
