"""A room's changes, for a client that names `room_changes` in its greeting.

They are worked out from two `room` messages, so they can hold nothing that those do not.
docs/protocol.md has the format, and client/web/src/wire/roomChanges.ts is the page's port.
"""

from typing import Any, Literal

from kabal_protocol.wire.shapes import Shape

Fields = dict[str, Any]
"""A message, or a map in one, as msgpack gives it."""


class RoomChanges(Shape):
    """In place of a `room`. Each whole `room` then has a `revision` too."""

    type: Literal["room_changes"] = "room_changes"
    base: int
    """The revision that the changes apply to."""
    revision: int
    changes: Fields


class Gap(ValueError):
    """The changes are not to the room that this socket has. Joining again gives the whole."""


class RoomAssembler:
    """Turns one socket's `room_changes` back into whole `room` messages."""

    def __init__(self) -> None:
        self._room: Fields = {}

    def take(self, message: Fields) -> Fields:
        if message.get("type") == "room_changes":
            if "revision" not in self._room or message["base"] != self._room["revision"]:
                raise Gap
            message = changed(self._room, message["changes"]) | {"revision": message["revision"]}
        if message.get("type") == "room":
            self._room = message
        return message


def changes_between(old: Any, new: Any) -> Any:
    """What `changed` needs to make `new` of `old`. A map never loses a key, being a model's."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {
            key: changes_between(old.get(key), value)
            for key, value in new.items()
            if key not in old or old[key] != value
        }
    if isinstance(old, list) and isinstance(new, list):
        return _steps_between(old, new)
    return new


def changed(old: Any, changes: Any) -> Any:
    """`old` is left as it is."""
    if isinstance(old, dict) and isinstance(changes, dict):
        return old | {key: changed(old.get(key), change) for key, change in changes.items()}
    if isinstance(old, list) and isinstance(changes, list):
        return _after_steps(old, changes)
    return changes


def _after_steps(old: list[Any], steps: list[Any]) -> list[Any]:
    new, at = [], 0
    for step in steps:
        if isinstance(step, list):
            new += step
        elif isinstance(step, dict):
            new.append(changed(old[at], step))
            at += 1
        else:
            new += old[at : at + max(step, 0)]
            at += abs(step)
    return new + old[at:]


def _steps_between(old: list[Any], new: list[Any]) -> list[Any]:
    """Items are matched by player, so that one who leaves does not change all who came later."""
    places = {_identity(item): place for place, item in enumerate(old)}
    steps: list[Any] = []
    at = kept = 0

    def add(step: Any) -> None:
        nonlocal kept
        steps.extend([kept, step] if kept else [step])
        kept = 0

    for item in new:
        place = places.get(_identity(item), -1)
        if place < at:
            if kept or not (steps and isinstance(steps[-1], list)):
                add([])
            steps[-1].append(item)
            continue
        if place > at:
            add(at - place)
        if old[place] == item:
            kept += 1
        else:
            add(changes_between(old[place], item))
        at = place + 1
    if at < len(old):
        add(at - len(old))
    return steps


def _identity(item: Any) -> object:
    return item.get("player") if isinstance(item, dict) else item
