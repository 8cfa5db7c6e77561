"""The store on Redis: a stream for each encounter."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Self

import msgspec

from slugfest_events.engines import redis_scripts as scripts
from slugfest_events.engines.cursors import cursor_of, encounter_at
from slugfest_events.engines.following import Followers
from slugfest_events.engines.redis_link import Endpoint, Link, Refused
from slugfest_events.engines.redis_notices import Notices, channel
from slugfest_events.entry import Head, Sealed
from slugfest_events.errors import EncounterExists, OutcomeUnknown, StoreUnavailable, UnknownEncounter
from slugfest_events.store import Appended, Listing, Nudge, Page, Probe, Seat, Snapshot, Store

_CATALOGUE = "slugfest:catalogue"
_OLDEST_REDIS = 7


class RedisStore(Store):
    """Any number of nodes may share one Redis. Get one from `open`."""

    def __init__(self, endpoint: Endpoint, poll_seconds: float) -> None:
        self._endpoint = endpoint
        # Apart, so that a long replay never stands in front of an append.
        self._writer = Link(endpoint, no_reply=OutcomeUnknown)
        self._reader = Link(endpoint, no_reply=StoreUnavailable)
        self._followers = Followers(self.head, poll_seconds)
        self._notices = Notices(endpoint, self._followers)

    @classmethod
    async def open(cls, url: str, *, timeout_seconds: float = 5.0, poll_seconds: float = 2.0) -> Self:
        """Connect to a `redis://`, `rediss://` or `unix://` URL, or raise `StoreUnavailable`."""
        store = cls(Endpoint(url, timeout_seconds), poll_seconds)
        try:
            await store._check_version()
        except BaseException:
            await store.close()
            raise
        return store

    @property
    def description(self) -> str:
        return self._endpoint.place

    async def create(self, listing: Listing, first: Sealed, seats: Sequence[Seat]) -> None:
        # The catalogue is in another slot, so it goes first: a line with no encounter is passed over when listing.
        await self._writer.call("ZADD", _CATALOGUE, 0, cursor_of(listing))
        entry = first.entry
        stored = await self._writer.run(
            scripts.CREATE,
            _keys(listing.id, "log", "commands", "listing", "seats"),
            _command(entry.seat, entry.command_id),
            entry.hash,
            first.data,
            msgspec.json.encode(listing),
            *(field for seat in seats for field in _seat_fields(seat)),
        )
        if stored.decode() != entry.hash:
            raise EncounterExists(listing.id)

    async def catalogue(self, *, cursor: str | None = None, limit: int = 100) -> Page:
        listings: list[Listing] = []
        while (wanted := limit - len(listings)) > 0:
            start = f"({cursor}" if cursor else "+"
            lines = await self._reader.call("ZRANGE", _CATALOGUE, start, "-", "BYLEX", "REV", "LIMIT", 0, wanted + 1)
            found = await asyncio.gather(*(self._listing(line.decode()) for line in lines[:wanted]))
            listings += filter(None, found)
            if len(lines) <= wanted:
                return Page(listings, None)
            cursor = lines[wanted - 1].decode()
        return Page(listings, cursor)

    async def append(self, encounter: str, sealed: Sealed) -> Appended:
        entry = sealed.entry
        reply = await self._writer.run(
            scripts.APPEND,
            (_key(encounter, "log"), _key(encounter, "commands")),
            _command(entry.seat, entry.command_id),
            entry.previous,
            entry.seq,
            entry.hash,
            sealed.data,
            channel(encounter),
            self._notices.node,
        )
        if reply == 0:
            return Appended("stored", entry.seq)
        return Appended("repeated", reply) if reply > 0 else Appended("conflict", -1 - reply)

    async def read(self, encounter: str, *, after: int, limit: int) -> list[bytes]:
        found = await self._reader.call("XRANGE", _key(encounter, "log"), after + 1, after + limit)
        return [fields[-1] for _, fields in found]

    async def head(self, encounter: str) -> Head:
        seq, digest = await self._reader.run(scripts.HEAD, _keys(encounter, "log"))
        return Head(seq, digest.decode())

    async def probe(self, encounter: str, seat: str, command_id: str) -> Probe:
        keys = _keys(encounter, "log", "commands")
        seq, digest, first = await self._reader.run(scripts.PROBE, keys, _command(seat, command_id))
        return Probe(Head(seq, digest.decode()), int(first) if first else None)

    async def save_snapshot(self, encounter: str, snapshot: Snapshot) -> None:
        await self._writer.run(scripts.SAVE_SNAPSHOT, _keys(encounter, "log", "snapshots"), *snapshot)

    async def nearest_snapshot(self, encounter: str, seq: int) -> Snapshot | None:
        key = _key(encounter, "snapshots")
        found = await self._reader.call("ZRANGE", key, seq, 1, "BYSCORE", "REV", "LIMIT", 0, 1, "WITHSCORES")
        return Snapshot(int(float(found[1])), found[0].partition(b" ")[2]) if found else None

    async def add_seat(self, encounter: str, seat: Seat) -> None:
        if not await self._writer.run(scripts.ADD_SEAT, _keys(encounter, "log", "seats"), *_seat_fields(seat)):
            raise UnknownEncounter(encounter)

    async def update_seat(self, encounter: str, seat: Seat) -> bool:
        return bool(await self._writer.run(scripts.UPDATE_SEAT, _keys(encounter, "seats"), *_seat_fields(seat)))

    async def revoke_seat(self, encounter: str, seat_id: str) -> bool:
        return bool(await self._writer.run(scripts.REVOKE_SEAT, _keys(encounter, "seats"), seat_id))

    async def find_seat(self, encounter: str, token_hash: str) -> Seat | None:
        found = await self._reader.run(scripts.FIND_SEAT, _keys(encounter, "seats"), token_hash)
        return msgspec.json.decode(found, type=Seat) if found else None

    async def seats(self, encounter: str) -> list[Seat]:
        fields = _pairs(await self._reader.call("HGETALL", _key(encounter, "seats")))
        return [msgspec.json.decode(fields[name], type=Seat) for name in sorted(fields) if name.startswith("seat:")]

    def follow(self, encounter: str, nudge: Nudge) -> Callable[[], None]:
        remove = self._followers.add(encounter, nudge)
        self._notices.refresh()

        def unfollow() -> None:
            remove()
            self._notices.refresh()

        return unfollow

    async def check(self) -> None:
        await self._reader.run(scripts.CAN_WRITE, ())

    async def warnings(self) -> list[str]:
        try:
            config = _pairs(await self._reader.call("CONFIG", "GET", *_RISKY_SETTINGS))
        except Refused:
            config = {}
        return _risks(config)

    async def close(self) -> None:
        await self._notices.close()
        await self._followers.close()
        await self._writer.close()
        await self._reader.close()

    async def _check_version(self) -> None:
        try:
            info = (await self._reader.call("INFO", "server")).decode()
        except Refused:
            return  # A restricted user may not ask.
        version = info.partition("redis_version:")[2].partition("\r")[0]
        major = version.partition(".")[0]
        if major.isdigit() and int(major) < _OLDEST_REDIS:
            raise StoreUnavailable(f"{self.description} is version {version}; Slugfest needs {_OLDEST_REDIS} or later.")

    async def _listing(self, cursor: str) -> Listing | None:
        seq, found = await self._reader.run(scripts.LISTING, _keys(encounter_at(cursor), "log", "listing"))
        if not (seq and found):
            return None
        listing = msgspec.json.decode(found, type=Listing)
        return msgspec.structs.replace(listing, seq=seq) if cursor_of(listing) == cursor else None


_RISKY_SETTINGS = ("appendonly", "appendfsync", "no-appendfsync-on-rewrite", "maxmemory", "maxmemory-policy")


def _risks(config: dict[str, str]) -> list[str]:
    if not config.keys() >= set(_RISKY_SETTINGS):
        return [
            "Redis does not show its settings, so it may lose or evict acknowledged entries. "
            "Check that it has `appendonly yes`, `appendfsync always` and `maxmemory-policy noeviction`."
        ]
    risks = []
    if config["appendonly"] != "yes":
        risks.append(
            "Redis keeps no append-only file, so a crash loses every entry since it last saved. "
            "Set `appendonly yes` and `appendfsync always`."
        )
    elif config["appendfsync"] != "always":
        risks.append(
            f"Redis has `appendfsync {config['appendfsync']}`, so a power cut can lose acknowledged entries. "
            "Set `appendfsync always`."
        )
    elif config["no-appendfsync-on-rewrite"] == "yes":
        risks.append(
            "Redis stops syncing while it rewrites its files, so a power cut can lose acknowledged entries. "
            "Set `no-appendfsync-on-rewrite no`."
        )
    # The volatile-* policies evict only keys that expire, and none of ours do.
    if config["maxmemory"] != "0" and config["maxmemory-policy"].startswith("allkeys"):
        risks.append(
            f"Redis has `maxmemory-policy {config['maxmemory-policy']}`, so it deletes whole fights when it is full. "
            "Set `maxmemory-policy noeviction`."
        )
    return risks


def _key(encounter: str, part: str) -> str:
    return f"slugfest:{{{encounter}}}:{part}"


def _keys(encounter: str, *parts: str) -> tuple[str, ...]:
    return tuple(_key(encounter, part) for part in parts)


def _command(seat: str, command_id: str) -> str:
    # The length keeps one seat from spelling another's ids.
    return f"{len(seat)}:{seat}:{command_id}"


def _seat_fields(seat: Seat) -> tuple[str, str, bytes]:
    return seat.id, seat.token_hash, msgspec.json.encode(seat)


def _pairs(reply: list[bytes]) -> dict[str, str]:
    return {name.decode(): value.decode() for name, value in zip(reply[::2], reply[1::2], strict=True)}
