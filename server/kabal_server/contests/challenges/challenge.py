"""A challenge as it is stored, which only a merge changes, and as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from kabal_protocol.wire.shapes import Millis, Rules
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import ChallengeTry
from kabal_server.results.tries import EndedTry

MOST_TRIES = 200
HOUR_MS = 3_600_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    id: str
    """Also the key to it: whoever has this may look, and play unless it is a group's."""
    maker: str
    group: str | None
    sent_to: tuple[str, ...]
    """For one that was sent back, outside a group: the players of the one before."""
    deal: Deal
    rules: Rules
    hours: int
    opened: Millis
    """In running time, so that a server that was away lengthens the window."""

    @property
    def kind(self) -> ChallengeTry:
        return ChallengeTry(id=self.id, group=self.group, is_first=True)

    @property
    def closes(self) -> Millis:
        return self.opened + self.hours * HOUR_MS


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    challenge: Challenge
    closes_at: Millis
    """By the clock."""
    is_closed: bool
    ended_at: Millis | None
    """Set once it has closed and its last try has ended. The cards are then everyone's."""
    tries: Sequence[EndedTry]
    """In the order in which they ended."""
    running: Sequence[str]
    made_for: Sequence[str]
    """Empty for a link, which is for nobody in particular."""

    def has_played(self, player: str) -> bool:
        return any(one.player == player for one in self.tries)

    def shows_cards_to(self, player: str) -> bool:
        return self.ended_at is not None or self.has_played(player)

    def is_for(self, player: str) -> bool:
        return self.challenge.group is None or player in self.made_for

    def lets_try(self, player: str) -> bool:
        if player in self.running:
            return True
        has_room = not self.is_closed and not self.is_full
        return has_room and self.is_for(player) and not self.has_played(player)

    @property
    def decided_at(self) -> Millis:
        """Long before `ended_at` for one whose time ran out while it lay in a backup."""
        return max([self.closes_at, *(one.ended_at for one in self.tries)])

    @property
    def is_full(self) -> bool:
        return len(self.tries) + len(self.running) >= MOST_TRIES

    @property
    def awaited(self) -> list[str]:
        begun = {*self.running, *(one.player for one in self.tries)}
        return [id for id in self.made_for if id not in begun]

    @property
    def have_all_begun(self) -> bool:
        """Not while the maker is alone in a group, since they may be about to invite the rest."""
        return len(self.made_for) > 1 and not self.awaited
