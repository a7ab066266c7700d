"""One try at posting to a webhook. Its address is a secret, so no fault from here quotes it.

This is aiohttp and not a library of notifiers: the outbox must know which status came, how long
the service asks it to wait, and that nothing was tried twice behind its back.
"""

import json
import math
import re
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

import aiohttp
from yarl import URL

from kabal_protocol.api.chats import ChatService
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.typed import trimmed
from kabal_protocol.wire.shapes import Millis
from kabal_server.news.chat.posts import Post

ANSWER_SECONDS = 10.0
LONGEST_ADDRESS = 2000
_MOST_BYTES_READ = 4096
_ADDRESS = re.compile(r"https?://[!-~]+", re.I | re.ASCII)
# Teams' older connectors answer 200, and name the real status in the text.
_TEAMS_FAULT = re.compile(rb"Microsoft Teams endpoint returned HTTP error (\d{3})")

Outcome = Literal[
    "sent", "busy", "failed", "refused", "wrong_address", "not_allowed", "unreachable", "no_answer"
]


class Answer(NamedTuple):
    outcome: Outcome
    status: int | None = None
    wait_seconds: float = 0
    """What the service asked for."""

    @property
    def is_final(self) -> bool:
        """Whether another try at the same post is pointless."""
        return self.outcome in ("sent", "refused")


def check_address(typed: str) -> str:
    address = trimmed(typed).strip("<>\"'").partition("#")[0]
    if len(address) > LONGEST_ADDRESS:
        raise Refused(Reason.BAD_WEBHOOK, f"at most {LONGEST_ADDRESS} characters")
    with suppress(ValueError):
        if _ADDRESS.fullmatch(address) and address.count("://") == 1 and URL(address).host:
            return address
    raise Refused(Reason.BAD_WEBHOOK, "give one whole address, from https:// on, with no spaces")


async def send(post: Post, service: ChatService, address: str, now: Millis) -> Answer:
    url = URL(address, encoded=True)  # As it was given, since its query may be signed.
    if service == "discord":
        url = url.update_query(wait="true")  # Without it, Discord reports no post that it loses.
    timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
    body, headers = post.body_for(service), {"Idempotency-Key": post.id, "User-Agent": "Kabal"}
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=url.scheme == "https") as http,
            http.post(url, json=body, headers=headers, allow_redirects=False) as reply,
        ):
            status, text = reply.status, await _start_of(reply)
    except (aiohttp.ClientConnectorError, ValueError):
        return Answer("unreachable")
    except (aiohttp.ClientError, OSError):
        return Answer("no_answer")
    if service == "teams" and (fault := _TEAMS_FAULT.search(text)):
        status = int(fault[1])
    return Answer(
        _outcome_of(status, service), status, _wait(reply.headers.get("Retry-After"), text, now)
    )


async def _start_of(reply: aiohttp.ClientResponse) -> bytes:
    """The status has come, and stands even if the rest is lost."""
    with suppress(aiohttp.ClientError, OSError):
        return await reply.content.read(_MOST_BYTES_READ)
    return b""


def _outcome_of(status: int, service: ChatService) -> Outcome:
    if 200 <= status < 300:
        return "sent"
    if status == 429:
        return "busy"
    if status >= 500 or status == 408:
        return "failed"
    if service == "teams" and status in (401, 403):
        return "not_allowed"
    return "refused" if status in (400, 413, 422) else "wrong_address"


def _wait(header: str | None, text: bytes, now: Millis) -> float:
    """`Retry-After` holds seconds or a date. Discord also gives `retry_after` in the body."""
    asked = [0.0]
    with suppress(ValueError):
        asked.append(float(header or ""))
    with suppress(ValueError, OverflowError):
        asked.append(parsedate_to_datetime(header or "").timestamp() - now / 1000)
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        asked.append(float(json.loads(text)["retry_after"]))
    return max(filter(math.isfinite, asked))
