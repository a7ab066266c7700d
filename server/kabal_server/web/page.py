"""The built web page, which routes by itself."""

import gzip
import mimetypes
from functools import lru_cache
from pathlib import Path

from aiohttp import web

import kabal_client

_PAGE = Path(kabal_client.__file__).parent / "page"
_FOR_GOOD = "public, max-age=31536000, immutable"  # An asset's name holds its content's hash.
_TYPES = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}

routes = web.RouteTableDef()


def build_id() -> str | None:
    """Lets an open page find out that the server has a newer one."""
    try:
        return (_PAGE / ".built-from").read_text()[:16]
    except FileNotFoundError:
        return None


@routes.get("/{path:(?!api/).*}")
async def page(request: web.Request) -> web.Response:
    path = request.match_info["path"]
    files = {file.relative_to(_PAGE).as_posix(): file for file in _PAGE.rglob("*.*")}
    if path.startswith("assets/") and path not in files:
        raise web.HTTPNotFound
    file = files.get(path) or files.get("index.html")
    if file is None:
        return web.Response(status=503, text="The page is not built: run python3 run\n")

    plain, compressed = _contents(file, file.stat().st_mtime_ns)
    headers = {
        "Cache-Control": _FOR_GOOD if path.startswith("assets/") else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
    return web.Response(
        body=compressed if "Content-Encoding" in headers else plain,
        content_type=kind,
        charset="utf-8" if kind.startswith("text/") else None,
        headers=headers,
    )


@lru_cache(maxsize=128)
def _contents(file: Path, changed_at: int) -> tuple[bytes, bytes]:
    plain = file.read_bytes()
    return plain, gzip.compress(plain)
