"""One round of every fault, with 200 players on three nodes, for each layout of Redis."""

import pytest

from tests.faults.run import fault_run
from tests.faults.stores import LAYOUTS


@pytest.mark.timeout(400)
@pytest.mark.parametrize("seed, layout", list(enumerate(LAYOUTS)))
async def test_no_fault_loses_or_doubles_a_move_a_result_or_a_win(tmp_path, seed, layout):
    with LAYOUTS[layout](tmp_path) as store:
        figures = await fault_run(store, seed=seed, seconds=0)
    assert figures["races"] >= 50
    assert all(figures.values())
