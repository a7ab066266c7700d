"""Every real route and message is tried by someone who may not use it."""

import json
import re
from contextlib import suppress
from copy import copy
from typing import get_args

from kabal_protocol.wire.requests import AnyMessage
from kabal_server.web.app import ROUTES
from tests.server.web.access import covered
from tests.server.web.access.conftest import NAMES

EVERY_LINE = covered.FOR_STRANGERS | covered.FOR_THE_INVITED | covered.FOR_THE_OPERATOR


def real_routes():
    patterns = (re.sub(r"\{(\w+):(?:[^{}]|\{.*?\})*\}", r"{\1}", route.path) for route in ROUTES)
    real = {f"{route.method} {path}" for route, path in zip(ROUTES, patterns, strict=True)}
    assert_covered(real, EVERY_LINE, "FOR_THE_INVITED, FOR_THE_OPERATOR or FOR_STRANGERS")
    return sorted(real)


def assert_covered(real, listed, where):
    new, gone = sorted(real - listed), sorted(listed - real)
    assert not new, f"In tests/server/web/access/covered.py, add {new} to {where}"
    assert not gone, f"In tests/server/web/access/covered.py, remove {gone}"


def ask(club, route, method=None, **options):
    """The route with the ids of real things in it, and a body that most routes would take."""
    real = {"players": club.player, "members": club.player, "groups": club.group}
    real |= {"races": club.race, "matches": club.match, "rooms": club.code, "r": club.code}
    real |= {"leaderboards": "wins", "daily": club.today, "": f"r/{club.code}"}
    real |= {"challenges": club.challenge}
    usual, pattern = route.split()
    path = re.sub(r"(\w*)/\{\w+\}", lambda at: f"{at[1]}/{real.get(at[1], '0')}", pattern)
    body = {"name": "Intruder", "secret": club.code, "link": "x", "in_links": False}
    body = None if usual == "GET" else body
    status, headers, text = club.server.fetch(path, method=method or usual, body=body, **options)
    return status, headers, text.decode(errors="replace")


def secrets_in(club, text):
    secrets = (*NAMES, club.player, club.group, club.race, club.match, club.invite, "token")
    return [secret for secret in secrets if secret in text]


def stored(club):
    with club.server.redis() as store:
        kinds = ("player:*", "{operator}*", "invitation", "{groups}*", "actions", "*:struck")
        return {key: store.dump(key) for kind in kinds for key in store.keys(f"kabal:{kind}")}


def test_a_stranger_finds_no_name_result_or_way_in_on_any_route(club):
    before = stored(club)
    strangers = (
        {},
        {"token": f"{club.player}.{'x' * 32}"},
        {"headers": {"Kabal-Invite": club.code, "X-Forwarded-For": "127.0.0.1"}},
    )
    for route in real_routes():
        for stranger in strangers:
            status, headers, text = ask(club, route, **stranger)
            assert not secrets_in(club, f"{headers}{text}"), route
            assert "Set-Cookie" not in headers, route
            if route not in covered.FOR_STRANGERS:
                reason = "not_operator" if route in covered.FOR_THE_OPERATOR else "not_invited"
                assert (status, json.loads(text)["reason"]) == (403, reason), route
        if route.startswith("GET") and route not in covered.FOR_STRANGERS:
            assert ask(club, route, "HEAD")[0] == 403, route
    assert stored(club) == before


def test_the_same_routes_do_show_a_player_all_those_things(club):
    routes = [route for route in covered.FOR_THE_INVITED if route.startswith("GET")]
    replies = {route: ask(club, route, token=club.token) for route in routes}
    assert [route for route, (status, _, _) in replies.items() if status == 403] == []
    seen = secrets_in(club, "".join(text for _, _, text in replies.values()))
    assert seen == [*NAMES, club.player, club.group, club.race, club.match, club.invite, "token"]


async def test_a_stranger_is_shut_out_whatever_message_they_send(club, dial):
    types = {model.model_fields["type"].default for model in get_args(AnyMessage)}
    assert_covered(types, covered.MESSAGES, "MESSAGES")
    fields = {"version": 1, "tab": "t", "name": "Intruder", "code": club.code, "race": club.race}
    fields |= {"seat": 0, "number": 1, "move": "d", "player": club.player, "emoji": "👏"}
    fields |= {"challenge": club.challenge}
    before = stored(club)
    for type in sorted(types):
        for is_after_hello in (False, True):
            wire = await dial(club.server)
            if is_after_hello:
                await wire.send("hello", **fields)
            with suppress(ConnectionError):
                await wire.send(type, **fields)
            assert await wire.close_code() is not None
            (frame,) = [frame for frame in wire.frames if frame["type"] != "clock"]
            greets = is_after_hello or type in ("hello", "tv_hello")
            assert frame["reason"] in (
                ["not_invited"] if greets else ["hello_first", "bad_message"]
            )
            assert not secrets_in(club, str(frame)), type
    assert stored(club) == before


def test_an_ordinary_player_can_use_none_of_the_operators_routes(club, server):
    cookie = club.server.fetch("/api/me", token=club.token)[1]["Set-Cookie"].partition("=")[0]
    headers = {"Cookie": f"{cookie}_operator={club.token}", "Kabal-Invite": club.invite}
    open_club = copy(club)
    open_club.server = server
    open_club.token = server.json("/api/players", method="POST", body={"name": "Ada"})["token"]
    routes = [route for route in real_routes() if "/api/operator" in route]
    assert {*routes} - covered.FOR_STRANGERS == covered.FOR_THE_OPERATOR
    before = stored(club)
    for where in (club, open_club):
        for route in routes:
            _, replied, text = ask(where, route, token=where.token, headers=headers)
            reason = "bad_link" if route in covered.FOR_STRANGERS else "not_operator"
            assert json.loads(text)["reason"] == reason, route
            assert "Set-Cookie" not in replied, route
    assert stored(club) == before
