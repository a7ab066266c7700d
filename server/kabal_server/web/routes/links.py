"""What the page needs to make links that others can open, and their QR codes."""

import asyncio
import io
import time
from functools import lru_cache

import segno
from aiohttp import web

from kabal_protocol.api.basics import QrLink, QrPicture, ServerAddress
from kabal_protocol.typed import shared_link
from kabal_server.play.rooms.codes import read_code
from kabal_server.store import Locks
from kabal_server.web.calls import Call, Reply, Routes
from kabal_server.web.sockets.session import FEATURES

QR_MASK = 2
_REST_PER_SECOND_OF_WORK = 3
_making = Locks()

routes = Routes()


@routes.add("GET", "/api/address")
async def address_for_links(call: Call) -> Reply:
    """Gives the `ServerAddress`."""
    address = call.caller.links_start
    invite = await call.floors.admin.invitation.for_links()
    settings = call.floors.settings
    return ServerAddress(
        address=address,
        private=settings.private,
        invite=invite,
        temporary=settings.share,
        features=[*FEATURES],
    )


@routes.add("POST", "/api/qr")
async def qr_code(call: Call) -> Reply:
    """Takes a `QrLink`, and gives a `QrPicture`."""
    link = (await call.body(QrLink)).link
    # One holds the loop for milliseconds. Back to back, each step of a move would wait for one.
    async with _making.at("qr"):
        began = time.perf_counter()
        picture = _code_for(link).svg_data_uri(border=2, light="white", omitsize=True)
        await asyncio.sleep(_REST_PER_SECOND_OF_WORK * (time.perf_counter() - began))
    return QrPicture(picture=picture)


@routes.add("GET", "/r/{code}/qr.svg")
async def rooms_qr_code(call: Call) -> Reply:
    """Gives the room's link as a QR code."""
    link = f"{call.caller.links_start}/r/{read_code(call['code'])}"
    link = shared_link(link, await call.floors.admin.invitation.for_links())
    picture = io.BytesIO()
    _code_for(link).save(picture, kind="svg", border=2, light="white", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


@lru_cache(maxsize=256)
def _code_for(link: str) -> segno.QRCode:
    """Everyone in a room asks for the same one.

    Any mask can be read, and trying all eight would hold up players' moves five times as long.
    """
    return segno.make_qr(link, mask=QR_MASK)
