"""Stand-ins for the chat services, which answer and read markup as each one's docs say."""

import asyncio
import re
from dataclasses import dataclass, field

from aiohttp import web

SECRET = "s3cr3tOfTheWebh00k"
_SIGNED_QUERY = "sp=%2Ftriggers%2Fmanual%2Frun"


@dataclass
class Message:
    """What the people in the chat get."""

    id: str
    body: dict
    lines: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    obeyed: list[str] = field(default_factory=list)
    """Mentions and markup."""

    @property
    def text(self):
        return "\n".join(self.lines)


class StandIn:
    def __init__(self, service):
        self.service = service
        self.messages = []
        self.requests = 0
        self.next = []
        """What to do with the coming requests: a status, a `web.Response`, or `hang`."""
        self.hung_up = asyncio.Event()
        self.app = web.Application()
        self.app.router.add_route("*", "/{path:.*}", self._take)

    def serve_at(self, server):
        query = f"?{_SIGNED_QUERY}" if self.service == "teams" else ""
        self.address = f"http://127.0.0.1:{server.port}/hook/{SECRET}{query}"

    async def _take(self, request):
        self.requests += 1
        is_signed = self.service != "teams" or request.raw_path.endswith(_SIGNED_QUERY)
        if (request.method, request.path, is_signed) != ("POST", f"/hook/{SECRET}", True):
            return web.Response(status=404)
        assert request.content_type == "application/json"
        step = self.next.pop(0) if self.next else None
        if isinstance(step, int):
            return web.Response(status=step, text=f"No luck at {self.address}")
        if isinstance(step, web.Response):
            return step
        message = Message(request.headers["Idempotency-Key"], await request.json())
        try:
            answer = _READERS[self.service](message, request)
        except (AssertionError, KeyError):
            return web.Response(status=400, text="invalid_payload")
        self.messages.append(message)
        if step == "hang":  # The post is in the chat, and its answer never comes.
            await self.hung_up.wait()
        return answer


def _slack(message, request):
    def shown(text, is_markup):
        for target in re.findall(r"<([^|>]*).*?>", text):
            (message.links if target.startswith("http") else message.obeyed).append(target)
        if is_markup:
            message.obeyed += re.findall(r"\*.+?\*|_.+?_|~.+?~|`.+?`", re.sub("<.*?>", "", text))
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")

    shown(message.body["text"], message.body.get("mrkdwn", True))
    for block in message.body["blocks"]:
        text = block["text"]
        assert block["type"] == "section" and 0 < len(text["text"]) <= 3000
        message.lines += shown(text["text"], text["type"] == "mrkdwn").split("\n")
    return web.Response(text="ok")


def _teams(message, request):
    (attachment,) = message.body["attachments"]
    card = attachment["content"]
    assert (message.body["type"], card["type"]) == ("message", "AdaptiveCard")
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    for block in card["body"]:
        text = "".join(run["text"] for run in block.get("inlines", [block]))
        if block["type"] == "TextBlock":
            message.obeyed += re.findall(r"\*.+?\*|_.+?_|\[.+?\]\(.+?\)", text)
        message.obeyed += re.findall(r"\{\{(?:DATE|TIME)", text)
        message.lines.append(text.replace("\N{WORD JOINER}", ""))
    message.obeyed += card.get("msteams", {}).get("entities", [])
    message.links += [action["url"] for action in card["actions"]]
    return web.Response(status=202)


def _discord(message, request):
    content = message.body["content"]
    assert 0 < len(content) <= 2000
    if message.body.get("allowed_mentions") != {"parse": []}:
        message.obeyed += re.findall(r"@everyone|@here|<@.+?>", content)
    live = re.sub(r"\\[^\w\s]|\\_", "x", content)
    message.links += re.findall(r"https?://[^\s>)]+", live)
    # The title's bold and the last line's link are Kabal's own.
    live = re.sub(r"\A\*\*(.*)\*\*|\n\[.*\]\(<.*>\)\Z", r"\1", live)
    message.obeyed += re.findall(r"(?m)[*_~`|<\[]|^[#>-]|^\d+\.|:\w+:", live)
    message.lines += re.sub(r"\\([^\w\s]|_)", r"\1", content).split("\n")
    assert request.query["wait"] == "true"
    return web.json_response({"id": "1"})


def _json(message, request):
    message.lines += [message.body["title"], *message.body["lines"]]
    message.links.append(message.body["link"])
    return web.Response(status=204)


_READERS = {"slack": _slack, "teams": _teams, "discord": _discord, "json": _json}
