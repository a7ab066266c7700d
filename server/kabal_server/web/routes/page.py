"""The built web page, which routes by itself."""

import hashlib
import re
from pathlib import Path

from aiohttp import web

import kabal_client
from kabal_server.web.access import open_to_strangers
from kabal_server.web.calls import Call, Reply, Routes
from kabal_server.web.routes.previews import preview_tags

_PAGE = Path(kabal_client.__file__).parent / "page"
_FOR_GOOD = "public, max-age=31536000, immutable"  # An asset's name holds its content's hash.
_NAME = re.compile(r"[\w-][\w.-]{0,99}", re.ASCII)  # No folder, and no hidden file.
_WITH_PATHS = {"index.html": "text/html", "manifest.webmanifest": "application/manifest+json"}
"""The files whose paths get the base path. Scripts and styles use relative ones."""
_PATH_START = re.compile(r'(=|: )"/')
_MANIFEST = re.compile(r'<link rel="manifest"[^>]*>')
_WORDS = re.compile(r'<link rel="modulepreload" hreflang="(\w+)"[^>]*>')

routes = Routes()


def build_id() -> str | None:
    """Lets an open page find out that the server has a newer one."""
    try:
        return (_PAGE / ".built-from").read_text()[:16]
    except FileNotFoundError:
        return None


@routes.add("GET", "/assets/{name:.*}")
@open_to_strangers
async def asset(call: Call) -> web.FileResponse:
    """Gives one of the page's files."""
    if file := _find(_PAGE / "assets", call["name"]):
        return _serve(file, _FOR_GOOD)
    raise web.HTTPNotFound


@routes.add("GET", "/{path:(?!api/).*}")
@open_to_strangers
async def page(call: Call) -> Reply:
    """Gives the page, for any other path outside `/api/`."""
    file = _find(_PAGE, call["path"]) or _find(_PAGE, "index.html")
    if not file:
        return web.Response(status=503, text="The page is not built: run python3 run\n")
    base = call.floors.settings.base_path
    is_html = file.name == "index.html"
    if not is_html and not (base and file.name in _WITH_PATHS):
        return _serve(file, "no-cache")
    text = file.read_text("utf-8")
    if base:
        text = _PATH_START.sub(rf"\g<0>{base[1:]}/", text)
    if is_html:
        text = _WORDS.sub(lambda link: link[0] if link[1] == call.language() else "", text)
        text = text.replace("</head>", f"{await preview_tags(call)}</head>", 1)
    if call.floors.settings.share:  # A kept or installed page would outlast its address.
        text = _MANIFEST.sub("", text)
    response = _serve_text(call, text, _WITH_PATHS[file.name])
    # A page that was opened from the browser's cache asks for this, to learn whether it is old.
    response.headers["Kabal-Page"] = build_id() or ""
    if base:
        # It tells a program that is given a link where its server starts.
        response.headers["Kabal-Path"] = base
    return response


def _find(folder: Path, name: str) -> Path | None:
    return folder / name if _NAME.fullmatch(name) and (folder / name).is_file() else None


def _serve(file: Path, caching: str) -> web.FileResponse:
    """aiohttp picks the compressed copy that the build has put beside the file."""
    return web.FileResponse(file, headers={"Cache-Control": caching, "Vary": "Accept-Encoding"})


def _serve_text(call: Call, text: str, content_type: str) -> web.Response:
    """As `_serve`, for a file that was changed for this request."""
    body = text.encode(errors="replace")
    tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding", "ETag": tag}
    if call.request.headers.get("If-None-Match") == tag:
        return web.Response(status=304, headers=headers)
    response = web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)
    if "gzip" in call.request.headers.get("Accept-Encoding", ""):
        response.enable_compression(web.ContentCoding.gzip)
    return response
