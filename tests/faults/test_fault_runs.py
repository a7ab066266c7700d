"""One round of every fault, on three nodes, for each layout of Redis."""

import pytest

from tests.faults.run import fault_run
from tests.faults.stores import LAYOUTS


@pytest.mark.timeout(400)
@pytest.mark.parametrize("layout, players", [("redis", 200), ("cluster", 80), ("sentinel", 80)])
async def test_no_fault_loses_or_doubles_a_move_a_result_or_a_win(tmp_path, layout, players):
    with LAYOUTS[layout](tmp_path) as store:
        figures = await fault_run(store, seed=layout, seconds=0, players=players)
    assert figures["races"] >= players // 4
    assert all(figures.values())
