"""What one `kabal serve` does beside its nodes: upgrades, backups, and warnings about the store."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_server.hosting.migrations import bring_up_to_date
from kabal_server.settings import Settings
from kabal_server.store.health import Code, store_problems
from kabal_server.store.store import connected, store_faults_as_setup_errors
from kabal_server.web.floors import Floors

log = logging.getLogger(__name__)

_EVERY_SECONDS = 60
_TOLD_BY_NODES: set[Code] = {"store_away"}


@asynccontextmanager
async def upkeep(settings: Settings, url: str) -> AsyncIterator[Floors]:
    async with connected(url, settings.shards) as store:
        floors = Floors(store, settings)
        told: set[Code] = set()

        async def warn_of_new_problems() -> None:
            nonlocal told
            problems = await store_problems(store, settings)
            for problem in problems:
                if problem.code not in told | _TOLD_BY_NODES:
                    log.warning(problem, extra={"code": problem.code})
            told = {problem.code for problem in problems}

        async def look_after() -> None:
            await floors.admin.backups.take_daily(time.time_ns() // 1_000_000)
            await warn_of_new_problems()

        await warn_of_new_problems()
        with store_faults_as_setup_errors(store):
            await bring_up_to_date(floors, is_alone=not settings.redis_url)
            await floors.last_start.keep_privacy()
            await floors.admin.backups.before_upgrade()
        floors.tasks.repeat(look_after, every=_EVERY_SECONDS)
        try:
            yield floors
        finally:
            await floors.tasks.stop()
