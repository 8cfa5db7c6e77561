"""The log of an encounter, the stores that keep it, and what is read from it."""

from slugfest_events.engines.redis import RedisStore
from slugfest_events.engines.redis_waiting import RedisWait
from slugfest_events.engines.sqlite import SqliteStore
from slugfest_events.entry import Entry
from slugfest_events.errors import (
    EncounterExists,
    LogError,
    NoSuchEntry,
    OutcomeUnknown,
    StoreUnavailable,
    UnknownEncounter,
    UnreadableEntry,
)
from slugfest_events.history import Step
from slugfest_events.journal import Accepted, Journal, Listener
from slugfest_events.store import Attendance, Listing, Page, Seat, Store

__all__ = [
    "Accepted",
    "Attendance",
    "EncounterExists",
    "Entry",
    "Journal",
    "Listener",
    "Listing",
    "LogError",
    "NoSuchEntry",
    "OutcomeUnknown",
    "Page",
    "RedisStore",
    "RedisWait",
    "Seat",
    "SqliteStore",
    "Step",
    "Store",
    "StoreUnavailable",
    "UnknownEncounter",
    "UnreadableEntry",
]
