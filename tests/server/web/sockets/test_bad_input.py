"""Bad input gets a coded error or close, and disturbs nobody else."""

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_protocol.wire.frames import BadMessage, encode, read_event, read_request, unpack
from kabal_protocol.wire.requests import AnyRequest
from tests.support.decks import OPEN_DECK
from tests.support.playing import reason_for

REFUSED, TOO_BIG = 4400, 1009


@pytest.fixture
async def dial(dial, server, start_race):
    """Whatever a test sends, a race in another room goes on."""
    (bystander,) = await start_race(server, 1, deck=OPEN_DECK)
    yield dial
    await bystander.play("d")


@pytest.mark.parametrize(
    "frame",
    [
        b"",
        b"\xc1",
        b"GET / HTTP/1.1",
        msgpack.packb([1, 2]),
        msgpack.packb({1: 2}),
        b"\x81\xa4type\xa2\xff\xfe",
        b"\x91" * 5000,
        b"\xdd\xff\xff\xff\xff",
        msgpack.packb({"type": "ping", "extra": [[[[[1]]]]]}),
        "text",
    ],
    ids=range(10),
)
async def test_a_frame_that_is_no_msgpack_map_closes_the_socket(server, dial, frame):
    wire = await dial(server, name="Ada")
    await (wire.socket.send_str if isinstance(frame, str) else wire.socket.send_bytes)(frame)
    assert await wire.close_code() == REFUSED
    assert wire.last("refused")["reason"] == "bad_frame"


async def test_a_frame_that_is_too_big_closes_the_socket(server, dial):
    wire = await dial(server, name="Ada")
    padding = 8192 - len(msgpack.packb({"type": "ping", "id": 1, "pad": "x" * 300})) + 300
    assert (await wire.ask("ping", pad="x" * padding))["type"] == "done"
    await wire.send("ping", id=1, pad="x" * (padding + 1))
    assert await wire.close_code() == TOO_BIG


async def test_the_sdk_is_told_of_a_request_that_is_too_big_and_carries_on(server, arrive):
    player = await arrive(server)
    assert await reason_for(player.create_room(deck="# " + "x" * 9000)) == "bad_frame"
    await player.create_room()


@pytest.mark.parametrize(
    ("hello", "reason"),
    [
        ({"version": 2, "name": "Ada", "tab": None}, "unknown_version"),
        ({"version": True, "name": "Ada"}, "bad_message"),
        ({"token": "0123456789abcdef." + "x" * 32}, "bad_token"),
        ({"token": "{weird}"}, "bad_token"),
        ({"name": 7}, "bad_message"),
        ({}, "name_empty"),
    ],
)
async def test_a_bad_greeting_is_refused_by_name(server, dial, hello, reason):
    wire = await dial(server)
    assert (await wire.hello(**hello))["reason"] == reason
    assert await wire.close_code() == REFUSED


async def test_nothing_comes_before_the_greeting(server, dial):
    wire = await dial(server)
    await wire.send("create_room", id=1)
    assert await wire.close_code() == REFUSED
    assert wire.last("refused")["reason"] == "hello_first"


async def test_a_bad_request_is_refused_and_the_socket_stays_open(server, dial):
    wire = await dial(server, name="Ada")
    assert (await wire.ask("teleport"))["reason"] == "unknown_type"
    refusal = await wire.ask("create_room", rules={"time_limit": 0})
    assert (refusal["reason"], "time_limit" in refusal["detail"]) == ("bad_message", True)
    assert (await wire.ask("create_room", rules={"undo": 1}))["reason"] == "bad_message"
    assert (await wire.ask("start"))["reason"] == "not_in_room"
    assert (await wire.hello(name="Again"))["reason"] == "out_of_turn"
    assert (await wire.ask("ping"))["type"] == "done"


async def test_a_move_out_of_turn_is_refused_with_a_snapshot(server, dial):
    wire = await dial(server, name="Ada")
    await wire.ask("practise", deal={"source": "seed", "text": "turns"})
    assert (await wire.move(3, "d"))["reason"] == "out_of_turn"
    assert (await wire.next("table"))["moves"] == []
    assert (await wire.move(1, "sideways"))["reason"] == "unreadable_move"
    assert (await wire.move(1, "D"))["type"] == "ack"


REQUESTS = AnyRequest.__args__
FIELDS = sorted(
    {name for request in REQUESTS for name in request.model_fields} | {"move", "number"}
)
TYPES = [request.model_fields["type"].default for request in REQUESTS] + ["move", "hello"]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=70)
    | st.binary(max_size=4)
    | st.just(msgpack.ExtType(1, b"x")),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=6,
)
messages = st.builds(
    lambda type, fields: msgpack.packb({"type": type} | fields),
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=4),
)


@given(st.binary() | messages, st.integers(0, 60), st.binary(max_size=2))
@settings(max_examples=800)
@pytest.mark.slow
def test_any_frame_is_read_or_refused_with_a_code(frame, place, damage):
    for sent in (frame, frame[:place] + damage + frame[place + 1 :]):
        try:
            request = read_request(unpack(sent))
        except BadMessage as refusal:
            assert refusal.reason in ("bad_frame", "bad_message", "unknown_type", "unknown_version")
        else:
            assert read_request(unpack(encode(request))) == request


def test_a_client_passes_over_what_a_newer_server_adds():
    assert read_event(msgpack.packb({"type": "fireworks"})) is None
    assert read_event(msgpack.packb({"type": "clock", "now": 5, "moon": "full"})).now == 5
