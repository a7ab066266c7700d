"""Finding a deal worth racing. This runs in a worker process."""

import random
import secrets

from kabal_protocol import deal
from kabal_protocol.wire.shapes import STANDARD_RULES, Grade, Rules
from kabal_server.play.deals.grades import grade
from kabal_server.play.deals.solver import solve

# Most winnable deals are proved in far less, and there is always another deal.
_SECONDS_TO_PROVE = 0.05


def new_seed() -> str:
    return secrets.token_hex(16)


def find_winnable(*, rules: Rules = STANDARD_RULES) -> tuple[str, Grade]:
    """A fresh seed whose deal is proved winnable, and its grade."""
    while True:
        seed = new_seed()
        deck = deal(seed)
        if solve(deck, rules=rules, seconds=_SECONDS_TO_PROVE).verdict == "winnable":
            return seed, grade(deck, random.Random(), rules=rules)
