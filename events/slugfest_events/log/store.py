"""What a store does, with an interface for each job.

Any call may raise `StoreUnavailable`, which means that it changed nothing. A write may instead raise `OutcomeUnknown`.
Every write is safe to repeat. An encounter that does not exist reads as empty.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Self

import msgspec

from slugfest_events.log.alarms import Alarms, NoAlarms
from slugfest_events.log.entry import Head, Sealed
from slugfest_events.log.library import Library
from slugfest_events.log.pictures import NoPictures, Pictures


class Seat(msgspec.Struct, frozen=True, kw_only=True):
    """A place at one table. `controls` holds fighters' ids. The token itself is never stored.

    While a seat that `takes_over` is connected, the autopilot leaves its fighters alone.
    """

    id: str
    role: Literal["gm", "player", "spectator"]
    token_hash: str
    controls: frozenset[str] = frozenset()
    label: str = ""
    takes_over: bool = False


class Listing(msgspec.Struct, frozen=True, kw_only=True):
    """A line of the catalogue. `created` is in milliseconds since 1970, and `seq` is the last entry's.

    In an encounter that `next` opened, `campaign` is the id of the first in its chain, whose seats they all share.
    """

    id: str
    ruleset: str
    title: str
    created: int
    seq: int = 1
    campaign: str = ""

    @property
    def seats_at(self) -> str:
        return self.campaign or self.id


class Page(NamedTuple):
    """Part of the catalogue, and the cursor of the next part if there may be one."""

    listings: list[Listing]
    cursor: str | None


class Appended(NamedTuple):
    """How an append ended.

    `stored`: it is entry `seq`. `repeated`: that seat's command id is already entry `seq`.
    `conflict`: the log does not end in the entry that this one follows; it ends at `seq`.
    """

    outcome: Literal["stored", "repeated", "conflict"]
    seq: int


class Probe(NamedTuple):
    """Where a log ends, and the `seq` that a command id has in it, as of one instant."""

    head: Head
    seq: int | None


class Snapshot(NamedTuple):
    """The packed state after entry `seq`."""

    seq: int
    data: bytes


Attendance = dict[str, int]
"""How many connections each seat has, by the seat's id."""

Nudge = Callable[[Head], None]


DRAFT_SECONDS = 3600
"""How long a draft is kept after it was last added to."""


class Draft(ABC):
    """A whole log on its way into a store. Nothing of it can be read until it is published."""

    @abstractmethod
    async def add(self, entries: Sequence[Sealed], snapshots: Sequence[Snapshot]) -> None:
        """Take the next entries, which the caller has checked. After any failure, discard the draft."""

    @abstractmethod
    async def publish(self, listing: Listing, seats: Sequence[Seat]) -> None:
        """Make it an encounter, in one step. If its campaign has seats already, those stand instead."""

    @abstractmethod
    async def discard(self) -> None:
        """Erase it, unless it was published."""


class LogStore(ABC):
    """Encounters: their entries, their snapshots, and the catalogue that lists them."""

    @property
    def pictures(self) -> Pictures:
        """The pictures that entries name. A store that does not override this keeps none."""
        return NoPictures()

    @property
    def alarms(self) -> Alarms:
        """When each encounter with a deadline is next due. A store that does not override this keeps none."""
        return NoAlarms()

    @abstractmethod
    async def create(self, listing: Listing, first: Sealed, seats: Sequence[Seat]) -> None:
        """Store an encounter with its first entry and seats, all or nothing. May raise `EncounterExists`."""

    @abstractmethod
    async def delete(self, encounter: str) -> None:
        """Erase an encounter, and its seats and pictures unless something else uses them."""

    async def retitle(self, encounter: str, title: str) -> None:  # noqa: B027
        """Change the title in the catalogue. Not abstract, so that an older store works and keeps the first title."""

    @abstractmethod
    async def catalogue(self, *, cursor: str | None = None, limit: int = 100) -> Page:
        """List encounters, newest first."""

    @abstractmethod
    async def listing(self, encounter: str) -> Listing | None:
        """One encounter's line of the catalogue."""

    @abstractmethod
    async def append(self, encounter: str, sealed: Sealed) -> Appended:
        """In one step: look up the command id, compare the head with the entry's `previous`, and store it."""

    @abstractmethod
    async def read(self, encounter: str, *, after: int, limit: int) -> list[bytes]:
        """The exact bytes of entries `after + 1` to `after + limit`, as far as they exist."""

    @abstractmethod
    async def head(self, encounter: str) -> Head:
        """Where the log ends."""

    @abstractmethod
    async def probe(self, encounter: str, seat: str, command_id: str) -> Probe:
        """Make an append's two checks without storing anything."""

    @abstractmethod
    async def save_snapshot(self, encounter: str, snapshot: Snapshot) -> None:
        """Keep a snapshot, in place of any other at its `seq`."""

    @abstractmethod
    async def nearest_snapshot(self, encounter: str, seq: int) -> Snapshot | None:
        """The latest snapshot at or before `seq`."""

    @abstractmethod
    def follow(self, encounter: str, nudge: Nudge) -> Callable[[], None]:
        """Call `nudge` soon after another node changes the log, until the returned function is called.

        A nudge is a hint: it may repeat, come late or skip entries. The log is the truth.
        """


class DraftStore(LogStore):
    """Also takes in whole logs, for forks, imports and restores."""

    @abstractmethod
    async def draft(self, encounter: str) -> Draft:
        """Begin an encounter of many entries. This, or publishing it, may raise `EncounterExists`."""


class SeatStore(ABC):
    """Who may join. The seats of an encounter are those of its whole campaign."""

    @abstractmethod
    async def add_seat(self, encounter: str, seat: Seat) -> None:
        """Add a seat with a fresh id and token. May raise `UnknownEncounter`."""

    @abstractmethod
    async def update_seat(self, encounter: str, seat: Seat) -> bool:
        """Replace the seat with that id, token hash included. False if there is none: revoked stays revoked."""

    @abstractmethod
    async def revoke_seat(self, encounter: str, seat_id: str) -> bool:
        """Remove a seat, so that its token opens nothing. False if there is none."""

    @abstractmethod
    async def find_seat(self, encounter: str, token_hash: str) -> Seat | None:
        """The seat that a token opens."""

    @abstractmethod
    async def seats(self, encounter: str) -> list[Seat]:
        """Every seat, ordered by id."""


class PresenceStore(SeatStore):
    """Also tells each node which seats are connected to the others, and when to look again."""

    @abstractmethod
    async def attend(self, encounter: str, here: Attendance, seconds: float) -> Attendance:
        """Say who is connected to this node, for so many seconds, and learn who is connected to the others."""

    @abstractmethod
    async def ring(self, topic: str) -> None:
        """Tell whoever listens to a topic, on this node or another, to look again."""

    @abstractmethod
    def listen(self, topic: str, bell: Callable[[], None]) -> Callable[[], None]:
        """Call `bell` when the topic is rung, until the returned function is called. A ring can be lost."""

    async def relay(self, topic: str, news: bytes) -> None:
        """Pass on to the other nodes some news that is not stored, and can be lost. A lone node need not."""

    def on_relayed(self, topic: str, hear: Callable[[bytes], None]) -> Callable[[], None]:
        """Call `hear` with what other nodes relay, until the returned function is called."""
        return lambda: None


class HealthCheck(ABC):
    """What whoever runs the server is told about a store."""

    @property
    @abstractmethod
    def description(self) -> str:
        """The kind of store and its place, for the start-up message. It holds no password."""

    @abstractmethod
    async def check(self) -> None:
        """Raise `StoreUnavailable` unless the store can take an append now."""

    @abstractmethod
    async def warnings(self) -> list[str]:
        """The ways in which this store is set up to lose acknowledged entries, each with its remedy."""


class Store(DraftStore, PresenceStore, HealthCheck):
    """Every job at once. Ask for it only to open or close a store, or to hand its parts out."""

    @property
    @abstractmethod
    def library(self) -> Library:
        """The saved scripts, which belong to no encounter."""

    @abstractmethod
    async def close(self) -> None:
        """Finish the calls under way and let go of everything."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
