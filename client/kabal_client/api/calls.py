"""What every call shares: its address, its headers, and reading its reply."""

import json
from urllib.parse import quote

import aiohttp
from yarl import URL

from kabal_client.arguments import check_offered
from kabal_client.servers import PasswordRefused, asks_for_password, token_header, unreachable
from kabal_protocol.api.basics import ApiError, ServerAddress
from kabal_protocol.reasons import Refused
from kabal_protocol.wire.lenient import Model, read_leniently


class Calls:
    def __init__(
        self,
        http: aiohttp.ClientSession,
        server: str,
        token: str | None = None,
        *,
        invite: str | None = None,
    ) -> None:
        self._http = http
        self._server = URL(server)
        self._headers = token_header(http, token) if token else {}
        if invite:
            self._headers["Kabal-Invite"] = quote(invite)

    def _url(self, *path: object, **query: object) -> URL:
        # Escaped, so that no id can lead a call to another route.
        parts = "/".join(quote(str(part), safe="") for part in path)
        given = {name: str(value) for name, value in query.items() if value is not None}
        base = self._server.raw_path.rstrip("/")
        return self._server.with_path(f"{base}/api/{parts}", encoded=True).with_query(given)

    async def _check_offered(self, draw: object) -> None:
        if draw == 1:
            server = await self._call("GET", self._url("address"), ServerAddress)
            check_offered(draw, server.features)

    async def _call(self, method: str, url: URL, reply: type[Model], **body: object) -> Model:
        return _read(await self._fetch(method, url, body or None), reply, url)

    async def _fetch(self, method: str, url: URL, body: object = None) -> bytes:
        try:
            async with self._http.request(method, url, json=body, headers=self._headers) as answer:
                text = await answer.read()
        except (aiohttp.ClientError, TimeoutError) as fault:
            raise unreachable(url.origin(), fault) from None
        if answer.ok:
            return text
        if asks_for_password(answer.headers):
            raise PasswordRefused(self._server)
        error = _read(text, ApiError, url)
        raise Refused(error.reason, error.detail, error.causes)


def _read(text: bytes, model: type[Model], url: URL) -> Model:
    try:
        return read_leniently(model, json.loads(text))
    except ValueError:
        raise ConnectionError(f"{url.origin()} does not answer as Kabal does") from None
