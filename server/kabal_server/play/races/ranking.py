"""Who counts: the one rule for whose result may reach a board."""

from typing import Protocol

from kabal_protocol.wire.shapes import RacerKind
from kabal_server.play.kinds import Kind


class Entrant(Protocol):
    @property
    def kind(self) -> RacerKind: ...
    @property
    def late(self) -> bool: ...
    @property
    def too_fast(self) -> bool: ...


def is_ranked(kind: Kind, racer: Entrant) -> bool:
    """Unless the operator says otherwise: see results/barred.py."""
    return kind.unranked is None and racer.kind == "person" and not (racer.late or racer.too_fast)
