"""Talking to Redis so that "never sent" and "no reply" stay apart.

redis-py's client re-sends after a lost reply and reports both cases alike, so this uses its bare connections.
"""

import asyncio
import hashlib
import time
from contextlib import suppress
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection, ConnectionPool
from redis.exceptions import NoScriptError, RedisError, ResponseError

from slugfest_events.engines.batching import Batcher
from slugfest_events.errors import LogError, StoreUnavailable

Argument = str | bytes | int
LINK_ERRORS = (RedisError, OSError)


class Endpoint:
    """Where Redis is. `place` names it without its password."""

    def __init__(self, url: str, timeout: float) -> None:
        self.timeout = timeout
        try:
            self._pool = ConnectionPool.from_url(url)
            options = self._pool.connection_kwargs
            # One timeout around a whole batch is far cheaper than redis-py's timer for each reply.
            options.update(protocol=2, socket_timeout=None, socket_connect_timeout=None, decode_responses=False)
            if "path" not in options:
                options.setdefault("socket_keepalive", True)
            self.connection()
        except (ValueError, TypeError, RedisError):
            # The cause may quote a piece of the password.
            raise StoreUnavailable("That is not a Redis URL. One looks like redis://localhost:6379/0.") from None
        host = options.get("path") or f"{options.get('host', 'localhost')}:{options.get('port', 6379)}"
        self.place = f"Redis at {host}, database {options.get('db', 0)}"

    def connection(self) -> AbstractConnection:
        return self._pool.connection_class(**self._pool.connection_kwargs)

    async def connect(self, connection: AbstractConnection) -> None:
        async with asyncio.timeout(self.timeout):
            await connection.connect()  # type: ignore[no-untyped-call]
            # A Redis that wants a password or is still loading says so now, before a write is at stake.
            await connection.send_command("PING")
            await connection.read_response()


class Script:
    """Lua source, and the digest that Redis caches it under."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Refused(StoreUnavailable):
    """Redis answered with an error."""

    def __init__(self, place: str, reply: ResponseError) -> None:
        super().__init__(f"{place} refused: {reply}")
        self.reply = reply


class Link:
    """One connection with one pipeline in flight. A command that got no reply raises `no_reply`."""

    def __init__(self, endpoint: Endpoint, no_reply: type[LogError]) -> None:
        self._endpoint = endpoint
        self._no_reply = no_reply
        self._connection = endpoint.connection()
        self._batcher = Batcher(self._exchange)
        self._silent_until = 0.0

    def call(self, *command: Argument) -> asyncio.Future[Any]:
        return self._batcher.submit(hiredis.pack_command(command))  # type: ignore[arg-type]  # Its stub allows one item.

    async def run(self, script: Script, keys: tuple[str, ...], *arguments: Argument) -> Any:
        try:
            return await self.call("EVALSHA", script.digest, len(keys), *keys, *arguments)
        except Refused as refused:
            if not isinstance(refused.reply, NoScriptError):
                raise
        return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    async def close(self) -> None:
        await self._batcher.close()
        await self._connection.disconnect(nowait=True)

    async def _exchange(self, commands: list[bytes]) -> list[Any]:
        await self._make_ready()
        replies: list[Any] = []
        try:
            async with asyncio.timeout(self._endpoint.timeout):
                await self._connection.send_packed_command(b"".join(commands), check_health=False)
                for _ in commands:
                    try:
                        replies.append(await self._connection.read_response())
                    except ResponseError as error:
                        replies.append(Refused(self._endpoint.place, error))
        except LINK_ERRORS as error:
            await self._connection.disconnect(nowait=True)
            message = f"{self._endpoint.place} did not reply: {_reason(error)}"
            replies += [self._no_reply(message) for _ in commands[len(replies) :]]
        return replies

    async def _make_ready(self) -> None:
        # Anything to read on an idle connection means that Redis has hung up.
        with suppress(*LINK_ERRORS):
            if self._connection.is_connected and not await self._connection.can_read():
                return
        await self._connection.disconnect(nowait=True)
        if time.monotonic() < self._silent_until:
            raise StoreUnavailable(f"Cannot reach {self._endpoint.place}: it timed out.")
        try:
            await self._endpoint.connect(self._connection)
        except LINK_ERRORS as error:
            await self._connection.disconnect(nowait=True)
            if isinstance(error, TimeoutError):
                # Those who queued up meanwhile are refused at once, rather than each waiting out a timeout in turn.
                self._silent_until = time.monotonic() + self._endpoint.timeout / 5
            raise StoreUnavailable(f"Cannot reach {self._endpoint.place}: {_reason(error)}") from error


def _reason(error: Exception) -> str:
    return str(error) or "it timed out."
