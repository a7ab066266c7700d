"""Groups' chats. These are the operator's routes, so access.py keeps everyone else out."""

from kabal_protocol.api.chats import ChatChange, ChatChoice
from kabal_protocol.api.operator import PlayerSearch
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("GET", "/api/operator/groups")
async def groups(call: Call) -> Reply:
    search = call.query(PlayerSearch)
    return await call.floors.admin.chats.listed(search.name, search.limit)


@routes.add("PUT", "/api/operator/groups/{id}/chat")
async def connect(call: Call) -> Reply:
    choice = await call.body(ChatChoice)
    return await call.floors.admin.chats.connect(call.operator.id, call["id"], choice)


@routes.add("PATCH", "/api/operator/groups/{id}/chat")
async def change(call: Call) -> Reply:
    language = (await call.body(ChatChange)).language
    return await call.floors.admin.chats.set_language(call.operator.id, call["id"], language)


@routes.add("DELETE", "/api/operator/groups/{id}/chat")
async def disconnect(call: Call) -> Reply:
    return await call.floors.admin.chats.disconnect(call.operator.id, call["id"])


@routes.add("POST", "/api/operator/groups/{id}/chat/test")
async def send_test(call: Call) -> Reply:
    return await call.floors.admin.chats.send_test(call.operator.id, call["id"])
