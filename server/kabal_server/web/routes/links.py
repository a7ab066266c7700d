"""What the page needs to make links that others can open, and their QR codes."""

import asyncio
import io
from functools import lru_cache

import segno
from aiohttp import web

from kabal_protocol.api.basics import QrLink, QrPicture, ServerAddress
from kabal_protocol.typed import shared_link
from kabal_server.play.rooms.codes import read_code
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("GET", "/api/address")
async def address_for_links(call: Call) -> Reply:
    """Gives the `ServerAddress`."""
    address = call.caller.links_start
    invite = await call.floors.admin.invitation.for_links()
    settings = call.floors.settings
    return ServerAddress(
        address=address, private=settings.private, invite=invite, temporary=settings.share
    )


@routes.add("POST", "/api/qr")
async def qr_code(call: Call) -> Reply:
    """Takes a `QrLink`, and gives a `QrPicture`."""
    link = (await call.body(QrLink)).link
    return QrPicture(picture=await asyncio.to_thread(_picture_of, link))


@routes.add("GET", "/r/{code}/qr.svg")
async def rooms_qr_code(call: Call) -> Reply:
    """Gives the room's link as a QR code."""
    link = f"{call.caller.links_start}/r/{read_code(call['code'])}"
    link = shared_link(link, await call.floors.admin.invitation.for_links())
    code = await asyncio.to_thread(segno.make_qr, link)
    picture = io.BytesIO()
    code.save(picture, kind="svg", border=2, light="white", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


@lru_cache(maxsize=256)
def _picture_of(link: str) -> str:
    """Slow enough to hold up moves, and everyone in a room asks for the same one."""
    return segno.make_qr(link).svg_data_uri(border=2, light="white", omitsize=True)
