"""Finding a deal of the grade that is wanted. This runs in a worker process."""

import random
import secrets

from kabal_protocol import deal
from kabal_protocol.wire.shapes import STANDARD_RULES, Grade, Rules
from kabal_server.play.deals.grades import has_grade


def new_seed() -> str:
    return secrets.token_hex(16)


def find_seed(grade: Grade, *, rules: Rules = STANDARD_RULES) -> str:
    """A fresh one, whose deal is proved winnable."""
    rng = random.Random()
    while not has_grade(deal(seed := new_seed()), grade, rng, rules=rules):
        pass
    return seed
