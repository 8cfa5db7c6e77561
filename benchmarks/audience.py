"""Spectators who check that they get every update in order, and note when each one comes."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from benchmarks.sockets import Client, split_frames

UPDATE = re.compile(rb'\{"type":"update","seq":(\d+)')
JOINING_AT_ONCE = 100
PATIENCE_SECONDS = 20


class Receipts(NamedTuple):
    """`delays` has the seconds from sending to arrival, for each update and spectator."""

    delays: list[float]
    missed: int
    reads: int


class Audience:
    def __init__(self) -> None:
        self.spectators: list[Spectator] = []
        self.updates: dict[int, bytes] = {}
        """The text of each update since `begin`."""
        self.known_reads: dict[bytes, range] = {}
        self._arrivals: list[tuple[range, float]] = []
        self._delivered = 0
        self._wanted = 0
        self._complete = asyncio.Event()

    async def gather(self, count: int, join: Callable[[Callable[[], "Spectator"]], Awaitable["Spectator"]]) -> None:
        async def usher(places: range) -> None:
            for _ in places:
                self.spectators.append(spectator := await join(lambda: Spectator(self)))
                spectator.on_text = spectator.read_text

        await asyncio.gather(*(usher(range(first, count, JOINING_AT_ONCE)) for first in range(JOINING_AT_ONCE)))

    def begin(self, after: int) -> None:
        """Forgets what has come, and expects update `after + 1` next."""
        self.updates, self.known_reads, self._arrivals, self._delivered = {}, {}, [], 0
        for spectator in self.spectators:
            spectator.due = after + 1

    def note(self, seqs: range) -> None:
        self._arrivals.append((seqs, time.monotonic()))
        self._delivered += len(seqs)
        if self._delivered == self._wanted:
            self._complete.set()

    async def has(self, updates: int) -> None:
        """Waits until everybody has had so many, or gives up and leaves the rest to count as missed."""
        self._wanted = updates * len(self.spectators)
        if self._delivered < self._wanted:
            self._complete.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._complete.wait(), PATIENCE_SECONDS)

    def receipts(self, sent: dict[int, float]) -> Receipts:
        delays = [arrived - sent[seq] for seqs, arrived in self._arrivals for seq in seqs]
        return Receipts(delays, len(sent) * len(self.spectators) - len(delays), len(self._arrivals))

    def close(self) -> None:
        for spectator in self.spectators:
            spectator.close()


class Spectator(Client):
    """An update counts only if it is the one that is due, so after a gap all the rest count as missed."""

    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.due = 0
        self._audience = audience

    def data_received(self, data: bytes) -> None:
        # Most spectators read the very same bytes, which are taken apart only once.
        if self.due and not self.unread and (seqs := self._audience.known_reads.get(data) or self._learn(data)):
            self._receive(seqs)
        else:
            super().data_received(data)

    def read_text(self, text: bytes) -> None:
        if seq := self._seq_of(text):
            self._receive(range(seq, seq + 1))

    def _learn(self, data: bytes) -> range | None:
        """The updates in a read, if it holds a run of whole ones and nothing else."""
        frames, rest = split_frames(data)
        found = [self._seq_of(text) for _, text in frames]
        if rest or not found[0] or found != list(seqs := range(found[0], found[0] + len(found))):
            return None
        self._audience.known_reads[data] = seqs
        return seqs

    def _seq_of(self, text: bytes) -> int:
        if not (found := UPDATE.search(text, 0, 64)):
            return 0
        self._audience.updates[seq := int(found[1])] = text
        return seq

    def _receive(self, seqs: range) -> None:
        if seqs.start == self.due:
            self.due = seqs.stop
            self._audience.note(seqs)


async def ticks(per_second: float, count: int) -> AsyncIterator[int]:
    """Counts on a fixed schedule, and hurries after a delay."""
    started = time.monotonic()
    for tick in range(count):
        await asyncio.sleep(started + tick / per_second - time.monotonic())
        yield tick
