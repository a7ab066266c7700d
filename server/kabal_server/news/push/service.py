"""One try at posting to a push service. An endpoint is a secret, so no fault here quotes it."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Literal, NamedTuple

import aiohttp
from yarl import URL

ANSWER_SECONDS = 10.0
_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+/[!-~]*", re.ASCII)
_BROWSERS_OWN = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)


class Answer(NamedTuple):
    outcome: Literal["sent", "gone", "refused", "failed"]
    """Only `failed` is worth another try."""
    status: int | None = None
    wait_seconds: int = 0
    """What the service asked for."""


def allowed_url(endpoint: str, further_origins: Collection[str]) -> URL | None:
    """It comes from a player, who must not be able to aim the server at anything else."""
    with suppress(ValueError):
        if _ADDRESS.fullmatch(endpoint):
            url = URL(endpoint, encoded=True)
            origin = str(url.origin())
            if _BROWSERS_OWN.fullmatch(origin) or origin in further_origins:
                return url
    return None


async def post(url: URL, body: bytes, headers: dict[str, str]) -> Answer:
    timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=url.scheme == "https") as http,
            http.post(url, data=body, headers=headers, allow_redirects=False) as reply,
        ):
            status, wait = reply.status, reply.headers.get("Retry-After", "")
    except (aiohttp.ClientError, OSError, ValueError):
        return Answer("failed")
    if status in (408, 429) or status >= 500:
        return Answer("failed", status, int(wait) if re.fullmatch(r"[0-9]{1,9}", wait) else 0)
    if status in (404, 410):
        return Answer("gone", status)
    return Answer("sent" if 200 <= status < 300 else "refused", status)
