"""The HTTP API, typed."""

from typing import TypeVar

import aiohttp
from pydantic import BaseModel, ValidationError
from yarl import URL

from kabal_protocol.api.basics import ApiError
from kabal_protocol.api.races import EndedRace
from kabal_protocol.api.review import Review
from kabal_protocol.reasons import Refused

Model = TypeVar("Model", bound=BaseModel)


class Api:
    def __init__(self, http: aiohttp.ClientSession, server: str, token: str | None = None) -> None:
        self._http = http
        self._root = URL(server) / "api"
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    async def race(self, race: str) -> EndedRace:
        return await self._call("GET", self._root / "races" / race, EndedRace)

    async def review(self, race: str, seat: int) -> Review:
        return await self._call("GET", self._root / "races" / race / "review" / str(seat), Review)

    async def _call(
        self, method: str, url: URL, reply: type[Model], body: dict[str, object] | None = None
    ) -> Model:
        try:
            async with self._http.request(method, url, json=body, headers=self._headers) as answer:
                text = await answer.read()
            if answer.ok:
                return reply.model_validate_json(text)
            error = ApiError.model_validate_json(text)
        except aiohttp.ClientError as fault:
            raise ConnectionError(f"cannot reach Kabal at {url.origin()}: {fault}") from None
        except ValidationError:
            raise ConnectionError(f"{url.origin()} does not answer as Kabal does") from None
        raise Refused(error.reason, error.detail)
