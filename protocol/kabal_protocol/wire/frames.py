"""Messages to and from binary msgpack frames."""

from typing import Any, get_args

import msgpack
from pydantic import BaseModel, TypeAdapter, ValidationError

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import AnyEvent
from kabal_protocol.wire.lenient import read_leniently
from kabal_protocol.wire.requests import AnyMessage, ClientMessage
from kabal_protocol.wire.shapes import VERSION

_from_client = TypeAdapter[AnyMessage](ClientMessage).validator.validate_python
_EVENTS: dict[object, type[AnyEvent]] = {
    event.model_fields["type"].default: event for event in get_args(AnyEvent)
}


class BadMessage(Refused):
    """A frame that could not be read, with the request's id if it had one."""

    def __init__(self, reason: Reason, detail: str, request: object = None) -> None:
        super().__init__(reason, detail)
        self.request = request if type(request) is int else None


def encode(message: BaseModel) -> bytes:
    frame: bytes = msgpack.packb(message.model_dump())
    return frame


def read_request(fields: dict[str, Any], *, deepest: int = 4) -> AnyMessage:
    """Read a client's unpacked frame, or raise BadMessage."""
    _check_envelope(fields, deepest)
    try:
        message: AnyMessage = _from_client(fields)
    except ValidationError as error:
        if _is_of_unknown_type(error):
            raise BadMessage(Reason.UNKNOWN_TYPE, "no such type", fields.get("id")) from None
        raise BadMessage(Reason.BAD_MESSAGE, first_fault(error), fields.get("id")) from None
    return message


def read_event(frame: bytes) -> AnyEvent | None:
    """Read a server's frame. A type that only a newer server knows gives None."""
    return event_of(unpack(frame))


def event_of(fields: dict[str, Any]) -> AnyEvent | None:
    model = _EVENTS.get(str(fields.get("type")))
    try:
        return read_leniently(model, fields) if model else None
    except ValidationError as error:
        raise BadMessage(Reason.BAD_MESSAGE, first_fault(error)) from None


def first_fault(error: ValidationError) -> str:
    """Name the field and the cause, but not the value, which could be a token."""
    fault = error.errors(include_input=False)[0]
    place = ".".join(map(str, fault["loc"]))
    return f"{place}: {fault['msg']}" if place else fault["msg"]


def unpack(frame: bytes) -> dict[str, Any]:
    try:
        fields = msgpack.unpackb(frame)
    except (ValueError, TypeError, OverflowError):
        raise BadMessage(Reason.BAD_FRAME, "the frame is not msgpack") from None
    if type(fields) is not dict:
        raise BadMessage(Reason.BAD_FRAME, "the frame is not a msgpack map")
    return fields


def _check_envelope(fields: dict[str, Any], deepest: int) -> None:
    if _nests_deeper(fields, deepest):
        raise BadMessage(Reason.BAD_FRAME, f"the frame nests deeper than {deepest} levels")
    # Before the other fields are judged, since another version may have other fields.
    if fields.get("type") in ("hello", "tv_hello") and fields.get("version") != VERSION:
        raise BadMessage(Reason.UNKNOWN_VERSION, f"this server speaks version {VERSION}")


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(item, levels - 1) for item in inner)


def _is_of_unknown_type(error: ValidationError) -> bool:
    return error.errors()[0]["type"] in ("union_tag_invalid", "union_tag_not_found")
