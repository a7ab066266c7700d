"""Callers who wait on one name are served together, and each gets an outcome of their own."""

import asyncio

import pytest

from kabal_server.store.batches import Batches, SharedReads


def submit_all(work, items):
    batches = Batches(work)
    return [asyncio.create_task(batches.submit("name", item)) for item in items]


async def test_those_who_wait_are_served_together_as_far_as_the_work_goes():
    seen = []

    async def work(name, items):
        seen.append(items)
        await asyncio.sleep(0)
        return [ValueError(item) if item == 2 else -item for item in items[:3]]

    outcomes = await asyncio.gather(*submit_all(work, range(5)), return_exceptions=True)
    assert seen == [[0], [1, 2, 3, 4], [4]]
    assert [*map(repr, outcomes)] == ["0", "-1", "ValueError(2)", "-3", "-4"]


async def test_a_cancelled_caller_takes_nobody_else_s_item_along():
    seen = []

    async def work(name, items):
        seen.append(items)
        if items[0] == 1:
            calls[1].cancel()
            calls[2].cancel()
        await asyncio.sleep(0)
        return items

    calls = submit_all(work, range(4))
    assert await calls[3] == 3
    assert seen == [[0], [1, 2, 3], [3]]


async def test_a_fault_reaches_its_whole_batch_and_nothing_is_done_twice():
    seen = []

    async def work(name, items):
        seen.extend(items)
        await asyncio.sleep(0)
        raise ConnectionError

    for call in submit_all(work, range(3)):
        with pytest.raises(ConnectionError):
            await call
    assert seen == [0, 1, 2]


async def test_nobody_shares_a_reading_that_began_before_they_asked():
    reads, readings = SharedReads(), iter(range(9))

    async def read():
        value = next(readings)
        await asyncio.sleep(0)
        return value

    assert await asyncio.gather(*(reads.get("name", read) for _ in range(4))) == [0, 1, 1, 1]
