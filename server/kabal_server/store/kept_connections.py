"""Connections to one Redis that are kept out of redis-py's pool, for calling scripts.

The client's bookkeeping around a command costs twice as much as the command. Its connections still
do the rest: they sign in, hang up after any fault or cancellation, and connect again when used.
"""

import asyncio
from functools import partial
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection


class KeptConnections:
    def __init__(self, pool: ConnectionPool) -> None:
        self._make = partial(pool.connection_class, **pool.connection_kwargs)
        self._seconds = self._make().socket_timeout
        self._all: list[AbstractConnection] = []
        self._idle: list[AbstractConnection] = []

    async def call(self, command: tuple[Any, ...]) -> Any:
        """The command must be safe to repeat."""
        packed = hiredis.pack_command(command)
        connection = self._idle.pop() if self._idle else self._new()
        try:
            return await self._ask(connection, packed)
        except exceptions.ConnectionError:
            # It may have died while idle. Longer outages are for the caller.
            await connection.disconnect()
            return await self._ask(connection, packed)
        finally:
            self._idle.append(connection)

    async def disconnect(self) -> None:
        await asyncio.gather(*(each.disconnect() for each in self._all), return_exceptions=True)

    def _new(self) -> AbstractConnection:
        connection = self._make()
        connection.socket_timeout = None  # It would start a task for every write.
        self._all.append(connection)
        return connection

    async def _ask(self, connection: AbstractConnection, packed: bytes) -> Any:
        try:
            async with asyncio.timeout(self._seconds):
                await connection.send_packed_command(packed, check_health=False)
                return await connection.read_response()
        except TimeoutError:
            raise exceptions.TimeoutError("Timeout reading from Redis") from None
