"""Push for the asking device."""

import asyncio
import re

from kabal_protocol.api.push import PushState, PushSubscription
from kabal_server.news.push import crypto
from kabal_server.news.push.subscriptions import Subscription
from kabal_server.players.players import hash_of
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("GET", "/api/me/push")
async def state(call: Call) -> Reply:
    """Needs a token. Gives the `PushState`."""
    player, subscriptions = await call.player(), call.floors.news.subscriptions
    key = await asyncio.to_thread(crypto.public_key, await subscriptions.key())
    return PushState(on=hash_of(call.token) in await subscriptions.of(player.id), key=key)


@routes.add("POST", "/api/me/push")
async def subscribe(call: Call) -> Reply:
    """Needs a token. Takes a `PushSubscription`, one for each token, and gives `PushState`."""
    player, offered, news = await call.player(), await call.body(PushSubscription), call.floors.news
    await call.floors.quotas.subscriptions.spend(player.id)
    await news.subscriptions.check(offered)
    subscription = Subscription(
        browser=offered,
        language=call.language(offered.language),
        contact=re.sub("^http:", "https:", call.floors.settings.public_url or call.caller.origin),
    )
    await news.push_follower.begin(player.id, hash_of(call.token), subscription)
    return await state(call)


@routes.add("DELETE", "/api/me/push")
async def unsubscribe(call: Call) -> Reply:
    """Needs a token. Turns push off for this token, and gives `PushState`."""
    await call.floors.news.subscriptions.drop((await call.player()).id, hash_of(call.token))
    return await state(call)
