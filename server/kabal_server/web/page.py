"""The built web page, which routes by itself."""

import re
from pathlib import Path

from aiohttp import web

import kabal_client
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import node_of

_PAGE = Path(kabal_client.__file__).parent / "page"
_FOR_GOOD = "public, max-age=31536000, immutable"  # An asset's name holds its content's hash.
_NAME = re.compile(r"[\w-][\w.-]{0,99}", re.ASCII)  # No folder, and no hidden file.
_WITH_PATHS = {"index.html": "text/html", "manifest.webmanifest": "application/manifest+json"}
"""The files whose paths get the base path. Scripts and styles use relative ones."""
_PATH_START = re.compile(r'(=|: )"/')

routes = web.RouteTableDef()


def build_id() -> str | None:
    """Lets an open page find out that the server has a newer one."""
    try:
        return (_PAGE / ".built-from").read_text()[:16]
    except FileNotFoundError:
        return None


@routes.get("/assets/{name:.*}")
@open_to_strangers
async def asset(request: web.Request) -> web.FileResponse:
    if file := _find(_PAGE / "assets", request.match_info["name"]):
        return _serve(file, _FOR_GOOD)
    raise web.HTTPNotFound


@routes.get("/{path:(?!api/).*}")
@open_to_strangers
async def page(request: web.Request) -> web.StreamResponse:
    file = _find(_PAGE, request.match_info["path"]) or _find(_PAGE, "index.html")
    if not file:
        return web.Response(status=503, text="The page is not built: run python3 run\n")
    base = node_of(request).settings.base_path
    if not base or file.name not in _WITH_PATHS:
        return _serve(file, "no-cache")
    return web.Response(
        text=_PATH_START.sub(rf"\g<0>{base[1:]}/", file.read_text("utf-8")),
        content_type=_WITH_PATHS[file.name],
        # The header tells a program that is given a link where its server starts.
        headers={"Cache-Control": "no-cache", "Kabal-Path": base},
    )


def _find(folder: Path, name: str) -> Path | None:
    return folder / name if _NAME.fullmatch(name) and (folder / name).is_file() else None


def _serve(file: Path, caching: str) -> web.FileResponse:
    """aiohttp picks the compressed copy that the build has put beside the file."""
    return web.FileResponse(file, headers={"Cache-Control": caching, "Vary": "Accept-Encoding"})
