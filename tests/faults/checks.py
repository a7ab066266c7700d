"""What must hold after any faults. Each check raises AssertionError with what it found."""

from collections import Counter

from kabal_protocol.api.races import EndedRace
from kabal_protocol.verify import verify_race
from kabal_protocol.wire.shapes import Result
from kabal_server.store.keys import META
from kabal_server.store.shards import Shards
from tests.faults.racers import RACES_A_MATCH
from tests.support.servers import eventually, wait_for


def check_race(node, race_id, told):
    ended = EndedRace.model_validate(node.json(f"/api/races/{race_id}"))
    verify_race(ended)
    kept = [Result(**dict(result)) for result in ended.results]
    records = {result.player: result.record for result in ended.results}
    for player, acknowledged in told.acknowledged.items():
        stored = records.get(player, [])
        assert stored == acknowledged, (
            f"race {race_id}: {len(acknowledged)} moves were acknowledged, {len(stored)} are kept"
            f"\n{acknowledged}\n{stored}"
        )
        assert told.results[player] == kept, f"race {race_id}: a player saw other results"
    return ended


def _points_from(races):
    earned = Counter()
    for race in races:
        places = {result.player: result.place or len(race.results) + 1 for result in race.results}
        for player, place in places.items():
            earned[player] += 1 + sum(other > place for other in places.values())
    return earned


async def check_points(room, races):
    """A race that settled twice would have given its points twice."""
    earned = _points_from(races)
    for player in room.players:
        shown = Counter({member.player: member.points for member in player.room.members})
        assert shown == earned, f"the room's table shows {shown}, and its races give {earned}"
    await eventually(
        lambda: not any(member.away for player in room.players for member in player.room.members),
        "everyone to be shown as here",
    )


async def check_matches(room, races):
    """Call once the outboxes are empty. A match that ended twice would be listed twice."""
    api, played = room.players[0].api, []
    for number, id in enumerate(room.matches):
        match = await api.match(id)
        own = races[number * RACES_A_MATCH :][:RACES_A_MATCH]
        assert match.ended and match.races == [race.id for race in own], f"{match} has other races"
        shown = Counter({line.player: line.plain_points for line in match.standings})
        # One with no card up may have sat the race out, and then has no point for racing.
        cardless = Counter(it.player for race in own for it in race.results if not it.cards)
        assert _points_from(own) - cardless <= shown <= _points_from(own), f"{match} has {shown}"
        played.insert(0, (id, {line.player: line.rank for line in match.standings}))
    for player in room.players:
        listed = [(past.id, past.own_rank) for past in (await api.player(player.id)).matches]
        own = [(id, ranks[player.id]) for id, ranks in played if player.id in ranks]
        assert listed == own[:20], f"{player.id}'s page lists {listed}, and they played {own}"


def check_challenges(nodes, group):
    """Each has closed by itself, at one moment, with a row for each player's first game."""
    for id, tries in group.tries.items():
        pages = [node.json(f"/api/challenges/{id}") for node in nodes]
        assert {(page["is_open"], page["closes_at"]) for page in pages} == {
            (True, pages[0]["closes_at"])
        }
        for page in pages:
            rows = sorted((row["player"], row["race"]) for row in page["standings"])
            assert rows == sorted(tries.items()), f"challenge {id} has {rows}, and not {tries}"


async def check_wins(api, races):
    """Call once the outboxes are empty. Returns the number of ranked wins."""
    assert {race.unranked for race in races} == {None}
    earned = Counter(
        result.player
        for race in races
        for result in race.results
        if result.place == 1 and len(race.results) > 1
    )
    shown = Counter()
    while entries := (await api.board("wins", offset=len(shown))).entries:
        shown.update({entry.player: entry.value for entry in entries})
    assert shown == earned, f"wins too many: {shown - earned}; too few: {earned - shown}"
    return earned.total()


def check_store(store, races, matches=()):
    with store.client() as client:

        def keys(kind):
            return [key.decode() for key in client.scan_iter(f"kabal:{{s*}}:{kind}", 1000)]

        wait_for(lambda: not keys("outbox"), "the outboxes to empty")
        # What a node leaves if it dies just after counting a race, which a kill seldom hits.
        shards = Shards(int(client.hget(META, "shards")))
        for id in (*(race.id for race in races), *matches):
            client.zadd(shards.outbox(shards.of_race(id)), {id: 0})
        wait_for(lambda: not keys("outbox"), "every race to be handed to the boards again")
        assert not keys("record:*"), "records have outlived their races"
        assert {key.rpartition(":")[2] for key in keys("race:*")} == {race.id for race in races}
        assert {key.rpartition(":")[2] for key in keys("match:*")} == set(matches)
