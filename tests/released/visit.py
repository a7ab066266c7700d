"""Everyone comes back to a recorded data set: they look around, and play their games on.

The recorder makes this visit to the release itself, and keeps what was seen. A later server must
show the same. `plan` holds the story's ids and secrets: see recording/story.py.
"""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from itertools import chain

from kabal_client import Refused, connect
from tests.released.webhook import ORIGIN
from tests.support.decks import OPEN_DECK
from tests.support.playing import play_all
from tests.support.servers import PATIENCE, eventually

AWAY_MS = 60_000
"""From the server's stop until the visit."""
SETTINGS = {"push_origins": ORIGIN}
"""What a host has to give again. All else lies with the data."""
_OF_THE_MOMENT = {"now", "last_visit", "in_room", "detail"}
"""Fields that tell of the visit, and not of the data."""


async def visit(server, plan, webhook):
    """All that was seen, by a name that says where."""
    async with AsyncExitStack() as exits:
        visitors = Visitors(server, plan, exits)
        await visitors.wait_until_counted(plan["uncounted"])
        await asyncio.to_thread(visitors.look_around)
        await visitors.hear_the_chat(webhook)
        await asyncio.to_thread(visitors.come_back)
        games = [visitors.play_on(name, game) for name, game in plan["games"].items()]
        await visitors.wait_until_counted(chain(*await asyncio.gather(*games)))
        await asyncio.to_thread(visitors.practise)
        await asyncio.to_thread(visitors.look_again)
        await visitors.hear_a_push(webhook)
    return dict(sorted(visitors.seen.items()))


class Visitors:
    def __init__(self, server, plan, exits):
        self._server, self._plan, self._exits = server, plan, exits
        self.seen = {}

    def get(self, path, who=None, **request):
        """A reply as JSON or text, for a player, the operator or a stranger who is invited."""
        plan = self._plan
        if who == "operator":
            request["headers"] = {"Cookie": plan["operator"]}
        elif who:
            request["token"] = plan["tokens"][who]
        elif not path.startswith("/api/calendars/"):
            request["headers"] = {"Kabal-Invite": plan["invitation"]}
        _, headers, body = self._server.fetch(path, **request)
        if headers.get_content_type() == "application/json":
            return self._lasting(body.decode())
        return re.sub(r"DTSTAMP:\w+", "DTSTAMP:", self._at_no_address(body.decode()))

    async def wait_until_counted(self, games):
        """Each is a player's id, and a race or a match that their page must come to list."""
        for player, id in games:
            page = f"/api/players/{player}"
            await eventually(lambda page=page, id=id: id in str(self.get(page)), f"{id} on {page}")

    def look_around(self):
        self.seen["uninvited"] = self._server.json("/api/leaderboards/wins")["reason"]
        pages = self._plan["pages"]
        with ThreadPoolExecutor(8) as threads:
            replies = threads.map(lambda page: self.get(*page), pages)
        for (path, who), reply in zip(pages, replies, strict=True):
            self.seen[f"{path} as {who}" if who else path] = reply

    async def hear_the_chat(self, webhook):
        """The reminder is the last of the posts that wait."""
        await eventually(lambda: webhook.posts and webhook.posts[-1]["kind"] == "reminder")
        self.seen["chat"] = self._lasting(json.dumps(webhook.posts))

    async def hear_a_push(self, webhook):
        if self._plan.get("is_pushed_to"):
            self.seen["push"] = (await eventually(lambda: webhook.pushes, "a push"))[0]

    def practise(self):
        for name, (who, path, body) in self._plan.get("practice", {}).items():
            self.seen[f"practice: {name}"] = self.get(path, who, method="POST", body=body)
            stats = self.get(f"/api/players/{self._plan['ids'][who]}/stats")
            self.seen[f"practice: after {name}"] = [stats[it] for it in ("played", "best_ms")]

    def come_back(self):
        for name, (path, secret) in self._plan["secrets"].items():
            reply = self.get(path, method="POST", body={"secret": secret})
            self.seen[f"redeeming {name}"] = _without(reply, {"token", "id", "since"})

    async def play_on(self, name, game):
        """Returns what should then be counted."""
        try:
            return await asyncio.wait_for(self._play_on(name, game), PATIENCE)
        except Exception as fault:
            fault.add_note(f"in the game {name!r}")
            raise

    async def _play_on(self, name, game):
        players = [await self._enter(who, game["room"]) for who in game["moves_left"]]
        host, moves_left = players[0], game["moves_left"].values()
        racers = {p: left for p, left in zip(players, moves_left, strict=True) if left is not None}
        if game["begins"] != "by itself":
            self.seen[f"{name}: room"] = self._lasting(players[-1].room.model_dump_json())
        for who in game["shut_out"]:
            try:
                await self._enter(who, game["room"])
            except Refused as refusal:
                self.seen[f"{name}: {who} is refused"] = refusal.reason

        if not racers:
            return []

        if game["begins"] == "with start":
            await host.start()
        elif game["begins"] == "with a rematch":
            await host.configure(deck=OPEN_DECK)
            for player in racers:
                await player.rematch()
        elif game["begins"] == "by itself":
            await host.wait_until(lambda: host.room.match.scheduled)
        for player in racers:
            await player.wait_for_deal()
            if game["begins"] != "by itself":
                faces = " ".join(face or "?" for face in player.view.faces)
                self.seen[f"{name}: table of {player.name}"] = [" ".join(player.moves), faces]
        for player, moves in racers.items():
            await play_all(player, moves)
            if not player.view.won:
                await player.give_up()

        first = next(iter(racers))
        results = await first.wait_for_results()
        timed = {"time_ms", "credit_ms", "first_by_credit"}
        self.seen[f"{name}: results"] = [result.model_dump(exclude=timed) for result in results]
        self.seen[f"{name}: points"] = {m.player: m.points for m in first.room.members}
        race = await first.api.race(first.race_id)
        self.seen[f"{name}: race"] = race.model_dump(include={"kind", "rules", "unranked", "day"})
        if not first.match_id:
            return [(first.id, race.id)]
        match = await first.api.match(first.match_id)
        self.seen[f"{name}: match"] = [
            [row.player, row.rank, row.points] for row in match.standings
        ]
        self.seen[f"{name}: teams"] = [team.model_dump() for team in match.teams]
        return [(first.id, race.id), (first.id, first.match_id)]

    def look_again(self):
        """Only at figures that do not depend on how fast the visitors played."""
        for board in ("wins", "rating", "daily"):
            entries = self.get(f"/api/leaderboards/{board}")["entries"]
            self.seen[f"afterwards: {board}"] = sorted([e["player"], e["value"]] for e in entries)
        for who in sorted(
            {who for game in self._plan["games"].values() for who in game["moves_left"]}
        ):
            stats = self.get(f"/api/players/{self._plan['ids'][who]}/stats")
            kinds = {kind: [n["played"], n["won"]] for kind, n in stats["kinds"].items()}
            self.seen[f"afterwards: games of {who}"] = kinds
        season = self.get(self._plan["running_season"])["standings"]
        self.seen["afterwards: season"] = sorted([row["player"], row["points"]] for row in season)

    async def _enter(self, who, room):
        entering = connect(self._server.url, token=self._plan["tokens"][who], resume=False)
        player = await self._exits.enter_async_context(entering)
        await player.join(room)
        return player

    def _at_no_address(self, text):
        return text.replace("\r\n ", "").replace(self._server.url, "SERVER")

    def _lasting(self, text):
        return _without(json.loads(self._at_no_address(text)), _OF_THE_MOMENT)


def _without(value, fields):
    if isinstance(value, dict):
        return {name: _without(part, fields) for name, part in value.items() if name not in fields}
    return [_without(part, fields) for part in value] if isinstance(value, list) else value
