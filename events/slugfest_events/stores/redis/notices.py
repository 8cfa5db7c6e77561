"""Hearing of other nodes' appends at once, by Pub/Sub.

`XREAD` over many streams would cross cluster slots, and would hand a node its own entries back. A notice may be
lost, which costs only the wait for the next poll.
"""

import asyncio
import secrets
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError

from slugfest_events.log.entry import Head
from slugfest_events.stores.redis.connection import CONNECTION_ERRORS, Endpoint
from slugfest_events.stores.subscriptions import Followers, Subscriptions

_PREFIX = "slugfest:appended:"
_TOPIC_PREFIX = "slugfest:bell:"
_RECONNECT_SECONDS = 0.5
_FORBIDDEN_SECONDS = 60.0
# No log has this head, so a follower that is nudged with it goes to look for itself.
_UNKNOWN = Head(-1, "")


def channel(encounter: str) -> str:
    return _PREFIX + encounter


def topic_channel(topic: str) -> str:
    return _TOPIC_PREFIX + topic


class Notices:
    """Keeps one connection subscribed to the followed encounters and to topics.

    A notice of an append reads `NODE SEQ HASH`, and a ring reads `NODE`. Relayed news follows `NODE` directly.
    """

    def __init__(self, endpoint: Endpoint, followers: Followers, listeners: Subscriptions[[bytes]]) -> None:
        self.node = secrets.token_hex(8).encode()
        self._endpoint = endpoint
        self._followers = followers
        self._listeners = listeners
        self._changed = asyncio.Event()
        self._confirmed: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        """Bring the subscriptions in line with the followers."""
        self._changed.set()
        if self._task is None:
            self._task = asyncio.create_task(self._stay_connected())

    def own_ears(self, encounter: str) -> int:
        """The count of subscribers at which no other node is listening, so that a notice can be left out.

        A server of a Cluster counts only its own subscribers, so there no count will do.
        """
        return int(channel(encounter) in self._confirmed) if self._endpoint.is_one_server else -1

    async def close(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        while True:
            with suppress(*CONNECTION_ERRORS):
                moves = self._endpoint.moves
                await self._serve(await self._endpoint.connect(), moves)
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _serve(self, connection: AbstractConnection, moves: int) -> None:
        jobs = self._listen(connection), self._subscribe(connection), self._until_moved(moves)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._confirmed.clear()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await connection.disconnect(nowait=True)

    async def _listen(self, connection: AbstractConnection) -> None:
        with suppress(*CONNECTION_ERRORS):
            try:
                while True:
                    self._hear(await connection.read_response())
            except NoPermissionError:  # The store's warnings name it. Only an administrator can mend it, so wait.
                await asyncio.sleep(_FORBIDDEN_SECONDS)

    async def _until_moved(self, moves: int) -> None:
        """A deposed primary may stay connected, and silent."""
        while self._endpoint.moves == moves:  # noqa: ASYNC110
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _subscribe(self, connection: AbstractConnection) -> None:
        subscribed: set[str] = set()
        with suppress(*CONNECTION_ERRORS):
            while connection.is_connected:
                self._changed.clear()
                wanted = {*map(channel, self._followers.topics), *map(topic_channel, self._listeners.topics)}
                for verb, channels in ("SUBSCRIBE", wanted - subscribed), ("UNSUBSCRIBE", subscribed - wanted):
                    if channels:
                        await connection.send_command(verb, *channels)
                subscribed = wanted
                await self._changed.wait()

    def _hear(self, push: list[bytes]) -> None:
        kind, source, notice = push
        name = source.decode()
        if kind == b"subscribe":
            self._confirmed.add(name)
            self._pass_on(name, b"")  # Appends before this moment went unheard.
        elif kind == b"unsubscribe":
            self._confirmed.discard(name)
        elif not notice.startswith(self.node):
            self._pass_on(name, notice[len(self.node) :])

    def _pass_on(self, name: str, news: bytes) -> None:
        if name.startswith(_PREFIX):
            self._followers.notify(name.removeprefix(_PREFIX), _announced(news))
        else:
            self._listeners.notify(name.removeprefix(_TOPIC_PREFIX), news)


def _announced(news: bytes) -> Head:
    try:
        seq, digest = news.decode().split()
        return Head(int(seq), digest)
    except ValueError:
        return _UNKNOWN
