"""Recording a wire conversation, and holding a later server to it."""

from tests.support.wire import Wire

IDS = {"player", "host", "code", "race", "after", "token", "id", "match", "challenge"}
"""Fields whose text a server makes up. A replay learns what each has become."""
FREE = {
    *("now", "starts_at", "ends_at", "opens_at", "finish_ms", "time_ms", "credit_ms", "paused_at"),
    *("address", "detail", "hint", "colour", "base", "revision"),
}
"""Fields that must keep their type, but not their value."""


class Sockets:
    def __init__(self, http, url):
        self._http, self._url, self._wires = http, url, {}

    async def wire(self, who):
        if who not in self._wires:
            self._wires[who] = Wire(await self._http.ws_connect(f"{self._url}/ws"))
        return self._wires[who]

    async def make(self, path, token):
        """The id of something that only the HTTP API makes."""
        signed_in = {"Authorization": f"Bearer {token}"}
        async with self._http.post(self._url + path, json={}, headers=signed_in) as reply:
            return (await reply.json())["id"]

    async def next(self, who, type, id=None, until=None):
        def is_awaited(frame):
            has_come = until is None or (frame["race"] or {}).get(until)
            return has_come and (id is None or frame["id"] == id)

        types = ("done", "refused") if id else (type,)
        return await (await self.wire(who)).next(*types, where=is_awaited)


class Recorder(Sockets):
    def __init__(self, http, url):
        super().__init__(http, url)
        self.steps, self.players, self.tokens = [], {}, {}

    async def greet(self, who, name, **more):
        await self.send(who, "welcome", type="hello", version=1, tab=who, name=name, **more)

    async def post(self, who, path):
        id = await self.make(path, self.tokens[who])
        self.steps.append({"posts": path, "token": self.tokens[who], "id": id})
        return id

    async def ask(self, who, **message):
        id = len(self.steps)
        await self._send(who, message | {"id": id})
        # The room that a start has caused is the only place where a race's id is first told.
        if message["type"] in ("start", "start_match") and "after" in message:
            self.room = await self.hear(who, "room", until="id")
            self.race = self.room["race"]["id"]
            await self.hear(who, "table")
        self.code = (await self.hear(who, "done", id=id)).get("code") or self.code

    async def send(self, who, answer, until=None, **message):
        await self._send(who, message)
        frame = await self.hear(who, answer, until=until)
        if answer == "welcome":
            self.players[who], self.tokens[who] = frame["player"], frame["token"]

    async def hear(self, who, type, id=None, until=None):
        frame = await self.next(who, type, id, until)
        frame.pop("page", None)  # It names a build of the page, and a server may have none.
        self.steps.append({"who": who, "receives": frame, "id": id, "until": until})
        return frame

    async def _send(self, who, message):
        self.steps.append({"who": who, "sends": message})
        await (await self.wire(who)).send(**message)


async def replay(http, url, steps):
    sockets, ids = Sockets(http, url), {}
    for step in steps:
        if path := step.get("posts"):
            ids[step["id"]] = await sockets.make(path, ids[step["token"]])
        elif message := step.get("sends"):
            translated = {k: ids.get(str(v), v) if k in IDS else v for k, v in message.items()}
            await (await sockets.wire(step["who"])).send(**translated)
        else:
            recorded = step["receives"]
            frame = await sockets.next(step["who"], recorded["type"], step["id"], step["until"])
            assert_holds(frame, recorded, ids)


def assert_holds(new, old, ids=None, name=""):
    """`new` says all that `old` did, and may say more. With `ids`, those and times may differ."""
    if ids is not None and name in FREE:
        assert type(new) is type(old), name
    elif name == "features":
        assert set(old) <= set(new)
    elif isinstance(old, dict):
        for field, value in old.items():
            assert_holds(new[field], value, ids, field)
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_holds(new_item, old_item, ids, name)
    elif ids is not None and name in IDS and isinstance(old, str):
        assert ids.setdefault(old, new) == new, name
    else:
        assert new == old, name
