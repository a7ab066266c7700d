import os

import psutil

from kabal_server.play.deals.workers import Worker
from tests.support.servers import eventually


async def test_an_idle_worker_ends_and_the_next_job_starts_another():
    worker = Worker(niceness=0, idle_seconds=0.05)
    try:
        first = await worker.run(os.getpid)
        await eventually(lambda: not psutil.pid_exists(first))
        assert await worker.run(os.getpid) not in (first, os.getpid())
    finally:
        worker.stop()
