"""Rooms of SDK players who race again and again, and note down what they are told."""

import asyncio
import random
from dataclasses import dataclass, field
from functools import cache, partial

from kabal_client import Refused
from kabal_protocol import deal
from kabal_protocol.deals import commitment_to
from kabal_server.play.deals.solver import solve
from tests.support.servers import eventually

RACES_A_MATCH = 2


@cache
def solved_seeds(count):
    """Seeds that look ranked, each with its winning line."""
    chance, lines = random.Random(0), {}
    while len(lines) < count:
        seed = chance.randbytes(16).hex()
        if line := solve(deal(seed), seconds=30, positions=2000).line:
            lines[seed] = [str(move) for move in line]
    return lines


@dataclass
class Told:
    """What one race's players were told, by player id, kept apart from the SDK's own state."""

    acknowledged: dict = field(default_factory=dict)
    results: dict = field(default_factory=dict)


class Room:
    def __init__(self, players, lines, seed):
        self.players = players
        self.races = {}
        self._lines = {commitment_to(seed): line for seed, line in lines.items()}
        self._chance = random.Random(seed)
        self._ends_by_deadline = self._chance.random() < 0.2
        self.matches = []
        """The ids of those that the host started. Half of the rooms play matches."""
        self._plays_matches = self._chance.random() < 0.5

    async def open(self):
        host, *guests = self.players
        code = await host.create_room(time_limit=3 if self._ends_by_deadline else 3600)
        for guest in guests:
            await guest.join(code)

    async def race_until(self, over):
        host = self.players[0]
        await (self._start_match() if self._plays_matches else host.start())
        while True:
            chances = [random.Random(self._chance.random()) for _ in self.players]
            burst = self._chance.choice((10, 60, 200))
            await asyncio.gather(*map(self._race, self.players, chances, [burst] * len(chances)))
            if over.is_set():
                break
            if self._plays_matches and host.room.match.ended:
                await self._start_match()
            else:
                await asyncio.gather(*(player.rematch() for player in self.players))
        if self._plays_matches:
            await host.end_match()

    async def _start_match(self):
        host = self.players[0]
        await host.start_match(RACES_A_MATCH, handicaps=self._chance.random() < 0.5)
        self.matches.append(host.match_id)

    async def _race(self, player, chance, burst):
        def has_begun():
            race = player.room.race
            is_new = race and player.id not in self.races.get(race.id, Told()).results
            # Whoever was away for a whole race has no seat in it.
            return is_new and (player.view or race.results is not None)

        await player.wait_until(has_begun)
        race = player.room.race
        told = self.races.setdefault(race.id, Told())
        acknowledged = told.acknowledged[player.id] = []
        if player.view:
            await player.wait_for_deal()
            line = self._lines[race.commitment]
            try:
                await self._play(player, line, acknowledged, chance, burst)
            except Refused as refusal:
                if not (self._ends_by_deadline and refusal.reason == "race_over"):
                    raise
        told.results[player.id] = await player.wait_for_results()

    async def _play(self, player, line, acknowledged, chance, burst):
        wins = chance.random() < 0.2
        moves = _with_undos(line if wins else line[: chance.randrange(40)], chance)
        while moves:
            size = chance.randint(1, burst)
            sent, moves = moves[:size], moves[size:]
            outcomes = await asyncio.gather(*map(player.queue, sent), return_exceptions=True)
            acknowledged += [move for move, fault in zip(sent, outcomes, strict=True) if not fault]
            for fault in filter(None, outcomes):
                raise fault
            await asyncio.sleep(chance.uniform(0, 0.4))
        if not wins and not self._ends_by_deadline:
            await player.give_up()


class Challengers(Room):
    """A group that takes one challenge after another. Each player then asks for a second try."""

    def __init__(self, players, lines, seed):
        super().__init__(players, lines, seed)
        self._ends_by_deadline = False
        self.tries = {}
        """By challenge, each player's first game on it."""

    async def open(self):
        self._group = (await self.players[0].api.create_group("Challengers")).id
        for member in self.players[1:]:
            await member.api.join_group(self._group)

    async def race_until(self, over):
        while not over.is_set():
            id = (await eventually(self._make, "a new challenge")).id
            self.tries[id] = {}
            chances = [random.Random(self._chance.random()) for _ in self.players]
            await asyncio.gather(*map(partial(self._take, id), self.players, chances))

    async def _make(self):
        """Unlike a request on the socket, this is not sent again by the SDK."""
        try:
            return await self.players[0].api.create_challenge(self._group)
        except ConnectionError:
            return None
        except Refused as refusal:
            if refusal.reason not in ("store_away", "busy"):
                raise

    async def _take(self, id, player, chance):
        for unranked in (None, "practice"):
            await player.play_challenge(id)
            assert player.room.race.unranked == unranked
            self.tries[id].setdefault(player.id, player.race_id)
            await self._race(player, chance, 60)


def _with_undos(line, chance):
    """A doubled draw or undo is legal, so only the record can show it."""
    moves = []
    for move in line[:-1]:
        moves += [move, "u", move] if chance.random() < 0.05 else [move]
    return moves + line[-1:]
