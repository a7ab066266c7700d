"""Open Graph tags in the page's HTML, since an app that previews a link runs no script."""

import asyncio
from contextlib import suppress
from html import escape

from kabal_server.news.previews import Preview, plain_preview
from kabal_server.news.words import Words
from kabal_server.store import STORE_FAULTS
from kabal_server.web.calls import Call

_PATIENCE_SECONDS = 2  # Players get the same HTML, and a silent store must not keep it from them.


async def preview_tags(call: Call) -> str:
    say = Words(call.language())
    preview = await _preview(call, say)
    # There is no og:url, since an app may open that instead, without the invitation after the #.
    properties = {
        "og:type": "website",
        "og:site_name": "Kabal",
        "og:title": preview.title,
        "og:description": preview.line,
        "og:image": f"{call.caller.links_start}/preview.png",
        "og:image:width": "1200",
        "og:image:height": "630",
        "og:image:alt": say("picture"),
    }
    tags = (f'<meta property="{key}" content="{escape(text)}">' for key, text in properties.items())
    return "".join(tags) + '<meta name="twitter:card" content="summary_large_image">'


async def _preview(call: Call, say: Words) -> Preview:
    if not call.floors.settings.private and not call.floors.is_store_away:
        with suppress(TimeoutError, *STORE_FAULTS):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                path = call["path"]
                return await call.floors.news.previews.of(path, say, call.caller.address)
    return plain_preview(say)
