"""A post, and the body that each service takes for it.

A post is plain text throughout, and each body keeps all of it as text. So nothing here has to know
which part of a line a player wrote.
"""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from kabal_protocol.api.chats import ChatService

Body = dict[str, Any]

_SLACK_SECTION = 3000
_DISCORD_MESSAGE = 2000
_DISCORD_NO_EMBEDS = 1 << 2
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>@#\[\]:/-]|(?<=\d)\.")


class Topic(NamedTuple):
    """What a post is about. Only this is stored, and the words are chosen when it is sent."""

    kind: str
    subject: str
    """A day, or the id of a match, a challenge or a season."""

    def __str__(self) -> str:
        return f"{self.kind}:{self.subject}"

    @classmethod
    def read(cls, stored: bytes) -> Self:
        return cls(*stored.decode().split(":", 1))


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    group: str
    topic: Topic
    title: str
    lines: list[str]
    link: str
    link_text: str

    @property
    def id(self) -> str:
        """The same on every try, from every node."""
        return hashlib.sha256(f"{self.group}:{self.topic}".encode()).hexdigest()[:32]

    def body_for(self, service: ChatService) -> Body:
        return _BODIES[service](self)


def _slack(post: Post) -> Body:
    def escaped(text: str) -> str:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def plain(lines: Iterable[str]) -> Body:
        text = _within(_SLACK_SECTION, map(escaped, lines))
        return {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}

    link = {"type": "mrkdwn", "text": f"<{escaped(post.link)}|{post.link_text}>", "verbatim": True}
    return {
        "text": escaped(post.title),  # For notifications.
        "mrkdwn": False,
        "unfurl_links": False,
        "blocks": [plain([post.title]), plain(post.lines), {"type": "section", "text": link}],
    }


def _teams(post: Post) -> Body:
    def plain(text: str, **look: str) -> Body:
        # A TextBlock reads Markdown. A TextRun reads only {{DATE()}} and {{TIME()}}.
        run = {"type": "TextRun", "text": text.replace("{{", "{\N{WORD JOINER}{"), **look}
        return {"type": "RichTextBlock", "inlines": [run]}

    # <at> mentions someone only in a card that also lists them under `msteams`.
    card = {
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [plain(post.title, weight="bolder"), *map(plain, filter(None, post.lines))],
        "actions": [{"type": "Action.OpenUrl", "title": post.link_text, "url": post.link}],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _discord(post: Post) -> Body:
    title, *lines = (_DISCORD_MARKUP.sub(r"\\\g<0>", line) for line in (post.title, *post.lines))
    link = f"\n[{post.link_text}](<{post.link}>)"
    return {
        "content": _within(_DISCORD_MESSAGE - len(link), [f"**{title}**", *lines]) + link,
        "allowed_mentions": {"parse": []},
        "flags": _DISCORD_NO_EMBEDS,
    }


def _json(post: Post) -> Body:
    # No field is called `text` or `content`: a chat that got this by mistake would read its markup.
    return {
        "id": post.id,
        "kind": post.topic.kind,
        "title": post.title,
        "lines": post.lines,
        "link": post.link,
    }


def _within(most: int, lines: Iterable[str]) -> str:
    """As many whole lines as fit, since half a line could end in half an escape."""
    kept = list(lines)
    while len(text := "\n".join(kept)) > most:
        kept.pop()
    return text


_BODIES: dict[ChatService, Callable[[Post], Body]] = {
    "slack": _slack,
    "teams": _teams,
    "discord": _discord,
    "json": _json,
}
