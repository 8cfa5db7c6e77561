"""The store on Redis: a stream for each encounter."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Self

import msgspec

from slugfest_events.engines import redis_scripts as scripts
from slugfest_events.engines.bells import Bells
from slugfest_events.engines.cursors import cursor_of, encounter_at
from slugfest_events.engines.following import Followers
from slugfest_events.engines.redis_drafts import RedisDraft
from slugfest_events.engines.redis_keys import CATALOGUE, command_field, key_of, keys_of, seat_fields
from slugfest_events.engines.redis_link import Endpoint, Link, Refused
from slugfest_events.engines.redis_notices import Notices, bell_channel, channel
from slugfest_events.entry import EMPTY, Head, Sealed
from slugfest_events.errors import EncounterExists, OutcomeUnknown, StoreUnavailable, UnknownEncounter
from slugfest_events.store import Appended, Attendance, Draft, Listing, Nudge, Page, Probe, Seat, Snapshot, Store

_OLDEST_REDIS = 7


class RedisStore(Store):
    """Any number of nodes may share one Redis. Get one from `open`."""

    def __init__(self, endpoint: Endpoint, poll_seconds: float) -> None:
        self._endpoint = endpoint
        # Apart, so that a long replay never stands in front of an append.
        self._writer = Link(endpoint, no_reply=OutcomeUnknown)
        self._reader = Link(endpoint, no_reply=StoreUnavailable)
        self._followers = Followers(self.head, poll_seconds)
        self._bells = Bells()
        self._notices = Notices(endpoint, self._followers, self._bells)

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
        await self._writer.call("ZADD", CATALOGUE, 0, cursor_of(listing))
        entry = first.entry
        stored = await self._writer.run(
            scripts.CREATE,
            keys_of(listing.id, "log", "commands", "listing", "seats"),
            command_field(entry.seat, entry.command_id),
            entry.hash,
            first.data,
            msgspec.json.encode(listing),
            *(field for seat in seats for field in seat_fields(seat)),
        )
        if stored.decode() != entry.hash:
            raise EncounterExists(listing.id)

    async def draft(self, encounter: str) -> Draft:
        if await self.listing(encounter):
            raise EncounterExists(encounter)
        return RedisDraft(self._writer, encounter)

    async def delete(self, encounter: str) -> None:
        if (listing := await self.listing(encounter)) is None:
            return
        # UNLINK frees the memory in the background, so a long log holds up nobody.
        await self._writer.call("UNLINK", *keys_of(encounter, "log", "commands", "snapshots", "listing", "presence"))
        await self._writer.call("ZREM", CATALOGUE, cursor_of(listing))
        if not await self._has_campaign(listing.seats_at):
            await self._writer.call("UNLINK", key_of(listing.seats_at, "seats"))
        self._followers.nudge(encounter, EMPTY)

    async def catalogue(self, *, cursor: str | None = None, limit: int = 100) -> Page:
        listings: list[Listing] = []
        while (wanted := limit - len(listings)) > 0:
            start = f"({cursor}" if cursor else "+"
            lines = await self._reader.call("ZRANGE", CATALOGUE, start, "-", "BYLEX", "REV", "LIMIT", 0, wanted + 1)
            found = await asyncio.gather(*(self._listing(line.decode()) for line in lines[:wanted]))
            listings += filter(None, found)
            if len(lines) <= wanted:
                return Page(listings, None)
            cursor = lines[wanted - 1].decode()
        return Page(listings, cursor)

    async def listing(self, encounter: str) -> Listing | None:
        seq, found = await self._reader.run(scripts.LISTING, keys_of(encounter, "log", "listing"))
        return msgspec.structs.replace(msgspec.json.decode(found, type=Listing), seq=seq) if seq and found else None

    async def append(self, encounter: str, sealed: Sealed) -> Appended:
        entry = sealed.entry
        reply = await self._writer.run(
            scripts.APPEND,
            (key_of(encounter, "log"), key_of(encounter, "commands")),
            command_field(entry.seat, entry.command_id),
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
        found = await self._reader.call("XRANGE", key_of(encounter, "log"), after + 1, after + limit)
        return [fields[-1] for _, fields in found]

    async def head(self, encounter: str) -> Head:
        seq, digest = await self._reader.run(scripts.HEAD, keys_of(encounter, "log"))
        return Head(seq, digest.decode())

    async def probe(self, encounter: str, seat: str, command_id: str) -> Probe:
        keys = keys_of(encounter, "log", "commands")
        seq, digest, first = await self._reader.run(scripts.PROBE, keys, command_field(seat, command_id))
        return Probe(Head(seq, digest.decode()), int(first) if first else None)

    async def save_snapshot(self, encounter: str, snapshot: Snapshot) -> None:
        await self._writer.run(scripts.SAVE_SNAPSHOT, keys_of(encounter, "log", "snapshots"), *snapshot)

    async def nearest_snapshot(self, encounter: str, seq: int) -> Snapshot | None:
        key = key_of(encounter, "snapshots")
        found = await self._reader.call("ZRANGE", key, seq, 1, "BYSCORE", "REV", "LIMIT", 0, 1, "WITHSCORES")
        return Snapshot(int(float(found[1])), found[0].partition(b" ")[2]) if found else None

    async def add_seat(self, encounter: str, seat: Seat) -> None:
        if not (keys := await self._seat_keys(encounter)):
            raise UnknownEncounter(encounter)
        await self._writer.run(scripts.ADD_SEAT, keys, *seat_fields(seat))

    async def update_seat(self, encounter: str, seat: Seat) -> bool:
        keys = await self._seat_keys(encounter)
        return bool(keys and await self._writer.run(scripts.UPDATE_SEAT, keys, *seat_fields(seat)))

    async def revoke_seat(self, encounter: str, seat_id: str) -> bool:
        keys = await self._seat_keys(encounter)
        return bool(keys and await self._writer.run(scripts.REVOKE_SEAT, keys, seat_id))

    async def find_seat(self, encounter: str, token_hash: str) -> Seat | None:
        keys = await self._seat_keys(encounter)
        found = keys and await self._reader.run(scripts.FIND_SEAT, keys, token_hash)
        return msgspec.json.decode(found, type=Seat) if found else None

    async def seats(self, encounter: str) -> list[Seat]:
        keys = await self._seat_keys(encounter)
        fields = _pairs(await self._reader.call("HGETALL", *keys)) if keys else {}
        return [msgspec.json.decode(fields[name], type=Seat) for name in sorted(fields) if name.startswith("seat:")]

    async def attend(self, encounter: str, here: Attendance, seconds: float) -> Attendance:
        arguments = self._notices.node, msgspec.json.encode(here), math.ceil(seconds * 1000)
        elsewhere: Counter[str] = Counter()
        for there in await self._writer.run(scripts.ATTEND, keys_of(encounter, "presence"), *arguments):
            elsewhere.update(msgspec.json.decode(there, type=Attendance))
        return dict(elsewhere)

    async def ring(self, topic: str) -> None:
        self._bells.ring(topic)
        await self._reader.call("PUBLISH", bell_channel(topic), self._notices.node)

    def listen(self, topic: str, bell: Callable[[], None]) -> Callable[[], None]:
        return self._subscribed(self._bells.add(topic, bell))

    def follow(self, encounter: str, nudge: Nudge) -> Callable[[], None]:
        return self._subscribed(self._followers.add(encounter, nudge))

    def _subscribed(self, remove: Callable[[], None]) -> Callable[[], None]:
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
        listing = await self.listing(encounter_at(cursor))
        return listing if listing and cursor_of(listing) == cursor else None

    async def _has_campaign(self, campaign: str) -> bool:
        page = await self.catalogue()
        while not any(listing.seats_at == campaign for listing in page.listings):
            if page.cursor is None:
                return False
            page = await self.catalogue(cursor=page.cursor)
        return True

    async def _seat_keys(self, encounter: str) -> tuple[str, ...]:
        """The one key that holds an encounter's seats, or none if there is no such encounter."""
        listing = await self.listing(encounter)
        return keys_of(listing.seats_at, "seats") if listing else ()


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
    # The volatile-* policies evict only keys that expire, and of ours only presence and drafts do.
    if config["maxmemory"] != "0" and config["maxmemory-policy"].startswith("allkeys"):
        risks.append(
            f"Redis has `maxmemory-policy {config['maxmemory-policy']}`, so it deletes whole fights when it is full. "
            "Set `maxmemory-policy noeviction`."
        )
    return risks


def _pairs(reply: list[bytes]) -> dict[str, str]:
    return {name.decode(): value.decode() for name, value in zip(reply[::2], reply[1::2], strict=True)}
