"""Serving under the path of `--public-url`, whether or not the proxy cuts it off."""

from aiohttp import web
from yarl import URL


def serve_under(base: str, server: web.Server) -> None:
    """Cut `base` off before routing, so that no route or access rule has to know of it."""
    route = server.request_handler

    async def handle(request: web.BaseRequest) -> web.StreamResponse:
        url = request.rel_url
        if f"{url.raw_path}/".startswith(f"{base}/"):
            path = "/" + url.raw_path.removeprefix(base).lstrip("/")
            cut = URL.build(path=path, query_string=url.raw_query_string, encoded=True)
            request = request.clone(rel_url=cut)
        return await route(request)

    if base:
        server.request_handler = handle
