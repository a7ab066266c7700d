"""The one thing that a challenge has to tell a player."""

from collections.abc import Set
from functools import partial

from kabal_protocol.api.news import NewsItem
from kabal_server.contests.challenges.challenge import HOUR_MS, State
from kabal_server.results.tries import ranked


def news_of(state: State, barred: Set[str], player: str) -> NewsItem | None:
    """`barred` holds the races that count for nothing. `who` is left as a player's id."""
    challenge = state.challenge
    id, is_maker = challenge.id, player == challenge.maker
    item = partial(NewsItem, link=f"/c/{id}", topic=f"challenge:{id}", is_yours=is_maker)
    tries = [one for one in state.tries if one.race not in barred]
    ranks = ranked(tries)
    own = next((one for one in tries if one.player == player), None)
    rank = ranks[own] if own else None

    if player in state.running:
        return None
    if state.lets_try(player) and not (is_maker and tries):
        opened_at = state.closes_at - challenge.hours * HOUR_MS
        who = None if is_maker else challenge.maker
        return item(kind="challenge_waits", at=opened_at, key="waits", who=who)
    if state.lets_try(player):  # Its maker, whose turn it now is.
        return item(kind="challenge_waits", at=tries[0].ended_at, key="turn", who=tries[0].player)

    # Whoever plays after a better try sees it in the standings at once.
    later = [one for one in tries[tries.index(own) :] if one.player != player] if own else []
    better = [one for one in later if (place := ranks[one]) and place < (rank or place + 1)]
    if own and better:
        last = better[-1]
        by_cards = last.cards - own.cards
        return item(
            kind="beaten",
            at=last.ended_at,
            key=f"beaten:{last.race}",
            who=last.player,
            by_cards=by_cards or None,
            by_ms=None if by_cards else (own.time_ms or 0) - (last.time_ms or 0),
            rank=rank,
        )
    if state.ended_at and any(one is not own for one in tries):
        winner = next((one.player for one in tries if ranks[one] == 1 and rank != 1), None)
        return item(
            kind="challenge_closed", at=state.decided_at, key="closed", who=winner, rank=rank
        )
    if is_maker and later:
        last = later[-1]
        key = f"played:{last.race}"
        return item(kind="challenge_played", at=last.ended_at, key=key, who=last.player, rank=rank)
    return None
