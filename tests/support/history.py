"""A store with some history, and for any route a request that makes it work."""

import itertools
import re
import secrets
from datetime import timedelta
from pathlib import Path

from pydantic import TypeAdapter

import kabal_client
from hatch_build import build_page
from kabal_server.contests import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.archived import pack_race
from kabal_server.play.races.runs import Run
from kabal_server.web.app import ROUTES
from tests.support.decks import OPEN_DECK
from tests.support.races import DEAL, ended_race, seat

HOUR_MS = 3_600_000
_RUN = Run(["d"] * 150, list(range(600, 90_001, 600)))
_LAST_ACTS = {"DELETE /api/me", "POST /api/groups/{id}/leave"}
"""Left to other members, since the owner would lose the rest."""


class History:
    """A group's owner, who is also the operator, and all that they can name."""

    @classmethod
    async def made(cls, floors, owner, *, members, races, group=None):
        """`owner` is an SDK player on a running node, and `floors` share its store."""
        self, api, store = cls(), owner.api, floors.store
        self._count, self._now = itertools.count(), store.now()
        self._today = today = floors.contests.daily.today()
        await floors.store.call(
            "SET", keys.of_day(today, "deal"), TypeAdapter(Deal).dump_json(DEAL), "NX"
        )
        group = group or (await api.create_group("Club")).id
        others = [await floors.players.create(f"Member {n}", bot=False) for n in range(members)]
        self._members = [player.id for player, _ in others]
        for member in self._members:
            await floors.groups.membership.join(group, member)
        season = await api.start_season(group, "Season", today, today + timedelta(30))
        for hours in (1, 2, 3):
            planned = await api.schedule_match(group, self._now + hours * HOUR_MS, weekly=True)

        self._races, rivals = [], itertools.cycle(self._members)
        for _ in range(races):
            seats = enumerate([owner.id, *itertools.islice(rivals, 3)])
            race = ended_race(
                *(seat(player, 52, 90 + n, run=_RUN) for n, player in seats),
                started_at=self._now,
                group=group,
            )
            await store.call("SET", store.shards.race(race.id), pack_race(race))
            await floors.play.outbox.deliver(race)
            self._races.append(race.id)
        code = await owner.create_room(deck=OPEN_DECK)
        await owner.add_bot("beginner")
        await owner.start_match(races=1)

        link = await floors.admin.operators.make_link("", "")
        _, cookie = await floors.admin.operators.redeem(link.url.partition("#")[2], "")
        self._headers = {
            "Authorization": f"Bearer {owner.token}",
            "Cookie": f"kabal_{store.installation}_operator={cookie}",
        }
        self._spare = itertools.cycle(token for _, token in others[members // 2 :])
        calendar = (await api.calendar_address(group)).rpartition("/")[2].removesuffix(".ics")
        self.ids = {"groups": group, "seasons": season.id, "schedule": planned.id}
        self.ids |= {"rooms": code, "r": code, "": f"r/{code}", "matches": owner.match_id}
        self.ids |= {"daily": today, "calendars": calendar, "players": owner.id}
        self.ids["challenges"] = (await api.create_challenge(group, difficulty="any")).id
        build_page()
        assets = (Path(kabal_client.__file__).parent / "page/assets").glob("*.js")
        self.ids["assets"] = max(assets, key=lambda file: file.stat().st_size).name
        return self

    def request_to(self, method, pattern):
        """The arguments for aiohttp's `request`. They differ from call to call where they can."""
        n = next(self._count)
        ids = self.ids | {"races": self._races[n % len(self._races)]}
        ids |= {"leaderboards": ("wins", "fastest", "rating")[n % 3]}
        ids |= {"members": self._members[0]}
        if pattern.startswith("/api/operator"):
            ids["players"] = self._members[1]
        path = re.sub(r"(\w*)/\{\w+\}", lambda at: f"{at[1]}/{ids.get(at[1], 0)}", pattern)
        headers = self._headers
        if f"{method} {pattern}" in _LAST_ACTS:
            headers = {"Authorization": f"Bearer {next(self._spare)}"}
        query = {"limit": 500} if path.startswith("/api/leaderboards") else {}
        body = None if method == "GET" else self._body_for(pattern.rpartition("/")[2], n)
        return {"method": method, "url": path, "params": query, "json": body, "headers": headers}

    def _body_for(self, last_part, n):
        days = {"first_day": str(self._today), "last_day": str(self._today + timedelta(n % 300))}
        start = {"starts_at": self._now + (4 + n % 1000) * HOUR_MS}
        secret = {"secret": secrets.token_hex(16)}
        return {
            "qr": {"link": secrets.token_hex(150)},
            "challenges": {"rules": {"difficulty": "any"}},
            "seasons": {"name": f"Season {n}", **days},
            "schedule": start,
            "{scheduled}": start,
            "rival": {"offer_runs": n % 2 == 0},
            "invitation": {"in_links": n % 2 == 0},
            "merge": {"player": self._members[2]},
            "owner": {"player": self.ids["players"]},
            **dict.fromkeys(("link", "answer", "devices"), secret),
        }.get(last_part, {"name": f"Name {n}"})


def every_route():
    """As methods and patterns: those that only read first, and those that delete last."""
    patterns = (re.sub(r"\{(\w+):(?:[^{}]|\{.*?\})*\}", r"{\1}", route.path) for route in ROUTES)
    routes = zip((route.method for route in ROUTES), patterns, strict=True)
    return sorted(routes, key=lambda it: (it[0] != "GET", it[0] == "DELETE"))
