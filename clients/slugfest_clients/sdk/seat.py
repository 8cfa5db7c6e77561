"""A seat at an encounter, which outlives its connections."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import cast
from weakref import WeakSet

from slugfest_clients.errors import Refused, SlugfestError, Unreachable
from slugfest_clients.patches import Json, merged
from slugfest_clients.sdk.connection import Connection, Reply, dial, new_id, unless_rejected
from slugfest_clients.sdk.links import Link
from slugfest_server.messages import (
    Accepted,
    Answer,
    CommandRequest,
    History,
    HistoryRequest,
    Invited,
    InviteRequest,
    JoinRequest,
    Rejected,
    Request,
    Role,
    Update,
    View,
    ViewRequest,
    Welcome,
)

PASSING_REFUSALS = ("unavailable", "rate_limited")
MAX_ID_LENGTH = 64
COMMAND_REPLY = cast("type[Accepted | Answer]", Accepted | Answer)


@dataclass(frozen=True)
class Offline:
    """The connection was lost, and the seat is trying to get it back."""

    reason: str


@dataclass(frozen=True)
class Synced:
    """The server replaced the view. If `rewound`, updates that came earlier may no longer be in the log."""

    rewound: bool


Change = Update | Offline | Synced


def backoff(first: float = 0.1, longest: float = 5.0) -> Iterator[float]:
    """Growing waits, each of random length, so that a crowd does not come back at one instant."""
    while True:
        yield random.uniform(first / 2, first)
        first = min(first * 2, longest)


class Seat:
    """Made by `join`. `view` is the encounter after entry `seq`; it is replaced, never changed in place."""

    def __init__(self, link: Link, patience: float | None) -> None:
        self.link = link
        self.role: Role = "spectator"
        self.controls: list[str] = []
        self.view: Json = {}
        self.seq = 0
        self._tip: str | None = None
        self._patience = patience
        self._connection: Connection | None = None
        self._failure: Exception | None = None
        self._changed = asyncio.Event()
        self._followers: WeakSet[asyncio.Queue[Change | None]] = WeakSet()

    @property
    def online(self) -> bool:
        return self._connection is not None

    async def command(self, text: str, *, moment: str | None = None, id: str | None = None) -> Accepted | Answer:
        """Runs a command exactly once, however often the connection drops. Raises `Refused`.

        Pass `moment=seat.view["moment"]` to have it refused if the fight has moved on. After `Unreachable` or a
        cancellation the outcome is unknown: to settle it, choose the `id` yourself and send it again.
        """
        if id is not None and not 0 < len(id) <= MAX_ID_LENGTH:
            raise ValueError(f"A command id has 1 to {MAX_ID_LENGTH} characters.")
        reply = await self.request(CommandRequest(id or new_id(), text, moment), COMMAND_REPLY)
        if isinstance(reply, Answer):
            return reply
        accepted, connection = reply, self._connection
        # The reply can come before its update, and callers expect to see what they did.
        while self.seq < accepted.seq and connection and self._connection is connection:
            await self._changed.wait()
        return accepted

    async def invite(self, role: Role = "player", controls: Iterable[str] = ()) -> Link:
        """A link to a new seat, which commands the fighters of those names. For the GM only."""
        names = [controls] if isinstance(controls, str) else list(controls)
        invited = await self.request(InviteRequest(new_id(), role, names or None), Invited)
        return replace(self.link, token=invited.token)

    async def view_at(self, seq: int) -> Json:
        return (await self.request(ViewRequest(new_id(), seq), View)).view

    async def history(self, after: int = 0, until: int | None = None) -> AsyncIterator[Update]:
        """The updates after entry `after`, up to entry `until` or the end of the log."""
        tip = None
        while until is None or after < until:
            limit = None if until is None else until - after
            page = await self.request(HistoryRequest(new_id(), after, limit, tip), History)
            for update in page.updates:
                after, tip = update.seq, update.tip
                yield update
            if not page.more or not page.updates:
                return

    def changes(self) -> AsyncIterator[Change]:
        """All that happens from this call on, with no update missed or repeated.

        It ends when the seat is left, and raises if the seat is lost. Changes queue up until they are read.
        """
        queue: asyncio.Queue[Change | None] = asyncio.Queue()
        self._followers.add(queue)
        if self._failure:
            queue.put_nowait(None)
        return self._drain(queue)

    async def wait_for(self, seq: int) -> None:
        """Returns once the view includes that entry."""
        await self._until(lambda: self.seq >= seq)

    async def _drain(self, queue: asyncio.Queue[Change | None]) -> AsyncIterator[Change]:
        while change := await queue.get():
            yield change
        if self._failure and not isinstance(self._failure, Left):
            raise self._failure

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            if self._failure:
                raise self._failure
            await self._changed.wait()

    async def _live_connection(self, other_than: Connection | None = None) -> Connection:
        await self._until(lambda: self._connection not in (None, other_than))
        assert self._connection
        return self._connection

    async def request(self, request: Request, kind: type[Reply]) -> Reply:
        """Sends any request of the protocol, and returns its reply, which is of that `kind`. Raises `Refused`.

        It waits out a rate limit, and after a lost connection it sends the request again, with the same id.
        """
        lost: Connection | None = None
        waits, asked_at = backoff(), time.monotonic()
        while True:
            connection = await self._live_connection(other_than=lost)
            try:
                reply = await connection.ask(request, kind)
            except Unreachable:
                lost = connection
                continue
            # Once a copy has gone unanswered, `unavailable` does not prove that nothing was stored.
            if not isinstance(reply, Rejected) or reply.code not in (PASSING_REFUSALS if lost else ("rate_limited",)):
                return unless_rejected(reply)
            if reply.code == "unavailable" and self._out_of_patience(asked_at):
                raise Unreachable(f"Gave up on a request that may have been stored. {reply.message}")
            await asyncio.sleep(reply.retry_after or next(waits))

    def _out_of_patience(self, since: float) -> bool:
        return self._patience is not None and time.monotonic() - since > self._patience

    def _publish(self, change: Change | None) -> None:
        for queue in self._followers:
            queue.put_nowait(change)
        self._changed.set()
        self._changed = asyncio.Event()

    def _close(self, failure: Exception) -> None:
        self._connection = None
        self._failure = self._failure or failure
        self._publish(None)

    async def _stay_connected(self) -> None:
        try:
            await self._reconnect_until_lost()
        except Exception as error:
            self._close(error)

    async def _reconnect_until_lost(self) -> None:
        waits, lost_at = backoff(), time.monotonic()
        while True:
            try:
                async with dial(self.link.server) as connection:
                    await self._follow(connection)
            except (Unreachable, Refused) as error:
                if self._tip is None or (isinstance(error, Refused) and error.code not in PASSING_REFUSALS):
                    raise
                if self._connection:
                    self._connection, waits, lost_at = None, backoff(), time.monotonic()
                    self._publish(Offline(str(error)))
                elif self._out_of_patience(lost_at):
                    raise Unreachable(f"Gave up after {self._patience:g} seconds offline. {error}") from error
            await asyncio.sleep(next(waits))

    async def _follow(self, connection: Connection) -> None:
        request = JoinRequest(new_id(), self.link.encounter, self.link.token)
        message: Update | Welcome = await connection.request(request, Welcome)
        while True:
            if isinstance(message, Welcome):
                await self._adopt(connection, message)
            elif message.seq == self.seq + 1:
                self._apply(message)
            elif message.seq > self.seq:
                raise Unreachable("The server skipped an update.")  # Joining again fills the gap.
            message = await connection.next_push()

    async def _adopt(self, connection: Connection, welcome: Welcome) -> None:
        rewound = False
        if self._tip is not None:
            await self._fill_gap(connection, welcome.seq)
            rewound = (self.seq, self._tip) != (welcome.seq, welcome.tip)
        self.seq, self._tip, self.view = welcome.seq, welcome.tip, welcome.view
        self.role, self.controls = welcome.role, welcome.controls
        self._connection = connection
        self._publish(Synced(rewound))

    async def _fill_gap(self, connection: Connection, head: int) -> None:
        """Applies what was missed, unless the log no longer holds the last entry that this seat saw."""
        while self.seq < head:
            reply = await connection.ask(HistoryRequest(new_id(), self.seq, head - self.seq, self._tip), History)
            if isinstance(reply, Rejected) and reply.code == "stale":
                return
            updates = unless_rejected(reply).updates
            if not updates:
                return
            for update in updates:
                self._apply(update)

    def _apply(self, update: Update) -> None:
        self.seq, self._tip, self.view = update.seq, update.tip, merged(self.view, update.patch)
        self._publish(update)


class Left(SlugfestError):
    """The seat was used after its `async with` block."""


@asynccontextmanager
async def join(link: Link | str, *, patience: float | None = 60.0) -> AsyncIterator[Seat]:
    """Takes the seat that a link names, for the length of an `async with` block.

    The first connection is tried once, so a wrong address fails at once. Later the seat reconnects by itself, and
    raises `Unreachable` after `patience` seconds offline; with None it never gives up.
    """
    seat = Seat(Link.parse(link) if isinstance(link, str) else link, patience)
    keeper = asyncio.create_task(seat._stay_connected())
    try:
        await seat._until(lambda: seat._tip is not None)
        yield seat
    finally:
        seat._close(Left("This seat has been left. Join again."))
        keeper.cancel()
        await asyncio.wait([keeper])
