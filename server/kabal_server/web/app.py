"""Every route of a node."""

from aiohttp import web

from kabal_server.web.access import admit
from kabal_server.web.calls import FLOORS
from kabal_server.web.floors import Floors
from kabal_server.web.middleware import add_headers, guard
from kabal_server.web.routes import (
    challenges,
    chats,
    checkup,
    contests,
    groups,
    health,
    links,
    me,
    operator,
    page,
    practice,
    push,
    results,
    rooms,
    schedule,
    seasons,
    ways_back,
    websocket,
)
from kabal_server.web.shares import SHARES, Shares, take_turns
from kabal_server.web.sockets.connections import Connections

_PARTS = (
    *(health, checkup, websocket, rooms, practice, links, results, contests, challenges),
    *(groups, seasons, schedule, me, push, ways_back, operator, chats),
    page,  # Last, since it takes every path that is left.
)
ROUTES = [route for part in _PARTS for route in part.routes]


def app_for(floors: Floors, connections: Connections) -> web.Application:
    settings = floors.settings
    limits = [take_turns] if settings.rate_limits else []
    app = web.Application(
        middlewares=[*limits, guard, admit], client_max_size=settings.max_frame_bytes
    )
    app[SHARES] = Shares(settings.request_wait_seconds)
    app[FLOORS] = floors
    app[websocket.CONNECTIONS] = connections
    app.on_response_prepare.append(add_headers)
    app.add_routes(ROUTES)
    return app
