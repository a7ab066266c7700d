"""What is public stays public."""

from typing import get_type_hints

import kabal_client
import kabal_protocol
from kabal_client import Api, Player
from kabal_protocol.wire import events
from tests.client.closed_lists import models_in

ANSWERS = {events.Welcome, events.TvWelcome, events.Done, events.Refusal}
"""`Player.events` leaves these out."""


def public_members(owner):
    members = {name: getattr(owner, name) for name in dir(owner) if not name.startswith("_")}
    return {name: getattr(value, "fget", value) for name, value in members.items()}


def test_the_first_release_keeps_its_names():
    assert {"Api", "Player", "Refused", "connect", "open_api"} <= {*kabal_client.__all__}
    assert {"Card", "Game", "IllegalMove", "Move", "View", "deal", "parse_deck", "parse_moves"} <= {
        *kabal_protocol.__all__
    }


def test_the_sdk_exports_the_types_that_it_returns_and_no_others():
    calls = [*public_members(Api).values(), *public_members(Player).values()]
    returned = {model for call in calls for model in models_in(get_type_hints(call)["return"])}
    exported = {getattr(kabal_client, name) for name in kabal_client.__all__}
    others = {each.__name__ for each in exported - returned}
    assert returned - ANSWERS - exported == set()
    assert others == {
        *("Api", "Player", "connect", "open_api", "Cause", "Reason", "Refused"),
        *("Card", "Move", "Standing", "View"),
    }
