"""A player's public page."""

from collections import Counter, defaultdict

from kabal_protocol.api.players import PlayerPage, RatingPoint, Rival
from kabal_protocol.reasons import Reason, Refused
from kabal_server.daily.attempts import streak_of
from kabal_server.leaderboards.boards import DIFFICULTIES, Board
from kabal_server.leaderboards.counting import SIDES
from kabal_server.nodes.services import Services
from kabal_server.players.names import labels_for
from kabal_server.players.players import Profile

_MOST_RATINGS = 300
_MOST_RIVALS = 50
_WINS = Board("wins")
_BEST_TIMES = [
    Board("fastest", difficulty=difficulty, undo=undo)
    for difficulty in DIFFICULTIES
    for undo in (True, False)
]


async def public_profile(node: Services, player: str) -> Profile:
    profile = await node.players.profile(player)
    if profile.banned:
        raise Refused(Reason.NO_SUCH_PLAYER)
    return profile


async def page_of(node: Services, profile: Profile, *, in_full: bool = False) -> PlayerPage:
    player, standings = profile.id, await node.ledger.standings()
    races, history, met = await node.store.call_each(
        [
            ("HGET", standings.keys.totals(player), "races"),
            ("LRANGE", standings.keys.ratings(player), 0 if in_full else -_MOST_RATINGS, -1),
            ("HGETALL", standings.keys.rivals(player)),
        ]
    )
    points = (map(int, point.split(b":")) for point in history)
    ratings = [RatingPoint(at=at, rating=rating) for at, rating in points]
    best_times = filter(None, await standings.runs(_BEST_TIMES, player))
    return PlayerPage(
        player=player,
        name=profile.name,
        bot=profile.bot,
        ranked_races=int(races or 0),
        wins=_WINS.value_of((await standings.scores(_WINS, [player])).get(player, 0)),
        rating=ratings[-1].rating if ratings else None,
        ratings=ratings,
        best_times=sorted(best_times, key=lambda run: run.time_ms or 0),
        streak=await streak_of(node, standings, player),
        rivals=await _rivals(node, met, None if in_full else _MOST_RIVALS),
        past=await standings.past_races(standings.keys.races(player), 0, player),
    )


async def _rivals(node: Services, met: dict[bytes, bytes], most: int | None) -> list[Rival]:
    scores = defaultdict[str, Counter[str]](Counter)
    for field, count in met.items():
        rival, side = field.decode().split(":")
        scores[rival][side] = int(count)
    rivals = sorted(scores, key=lambda rival: (-scores[rival].total(), rival))[:most]
    names = await node.players.names(rivals)
    return [
        Rival(player=id, name=names[id], label=label, **{side: scores[id][side] for side in SIDES})
        for id, label in zip(rivals, labels_for(names[id] for id in rivals), strict=True)
    ]
