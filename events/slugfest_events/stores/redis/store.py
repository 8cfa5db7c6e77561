"""The store on Redis: a stream for each encounter."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

import msgspec

from slugfest_events.log.entry import EMPTY, Head, Sealed
from slugfest_events.log.errors import EncounterExists, OutcomeUnknown, StoreUnavailable, UnknownEncounter
from slugfest_events.log.store import Appended, Attendance, Draft, Listing, Nudge, Page, Probe, Seat, Snapshot, Store
from slugfest_events.stores.cursors import cursor_of, encounter_at
from slugfest_events.stores.redis import scripts
from slugfest_events.stores.redis.alarms import RedisAlarms
from slugfest_events.stores.redis.checks import check_writable, vet, warnings_of
from slugfest_events.stores.redis.cluster import Cluster
from slugfest_events.stores.redis.connection import Endpoint, Fixed, pairs
from slugfest_events.stores.redis.drafts import RedisDraft
from slugfest_events.stores.redis.keys import CATALOGUE, command_field, key_of, keys_of, seat_fields
from slugfest_events.stores.redis.library import RedisLibrary
from slugfest_events.stores.redis.notices import Notices, channel, topic_channel
from slugfest_events.stores.redis.pictures import RedisPictures
from slugfest_events.stores.redis.replication import RedisWait
from slugfest_events.stores.redis.sentinel import Sentinels
from slugfest_events.stores.redis.urls import Location, locate
from slugfest_events.stores.subscriptions import Followers, Subscriptions


class RedisStore(Store):
    """Any number of nodes may share one Redis. Get one from `open`."""

    def __init__(self, endpoint: Endpoint, poll_seconds: float, wait: RedisWait | None = None) -> None:
        self._endpoint = endpoint
        self._wait = wait
        # Apart, so that a long replay never stands in front of an append.
        self._writer = endpoint.caller(no_reply=OutcomeUnknown, wait=wait)
        self._reader = endpoint.caller(no_reply=StoreUnavailable)
        # Presence and snapshots can be lost at no cost, so they wait for no replica.
        self._scribbler = self._reader if wait else self._writer
        self._followers = Followers(self.head, poll_seconds)
        self._listeners: Subscriptions[[bytes]] = Subscriptions()
        self._notices = Notices(endpoint, self._followers, self._listeners)

    @classmethod
    async def open(
        cls, url: str, *, timeout_seconds: float = 5.0, poll_seconds: float = 2.0, wait: RedisWait | None = None
    ) -> Self:
        """Connect to one server, to Sentinels or to a Cluster, or raise `StoreUnavailable`.

        The scheme is `redis`, `redis+sentinel` or `redis+cluster`, with `rediss` in its place for TLS; or `unix`.
        `valkey` and `valkeys` mean the same as `redis` and `rediss`.
        """
        location = locate(url)
        while True:
            store = cls(_endpoint_for(location, timeout_seconds), poll_seconds, wait)
            try:
                modes = [await vet(server, wait) for server in await store._reader.primaries()]
            except BaseException:
                await store.close()
                raise
            if "cluster" not in modes or location.kind != "single" or not location.seeds:
                return store
            await store.close()  # Hosted clusters hand out plain URLs.
            location = replace(location, kind="cluster")

    @property
    def description(self) -> str:
        return self._endpoint.place

    @property
    def library(self) -> RedisLibrary:
        return RedisLibrary(self._writer, self._reader)

    @property
    def pictures(self) -> RedisPictures:
        return RedisPictures(self._writer, self._reader)

    @property
    def alarms(self) -> RedisAlarms:
        return RedisAlarms(self._writer, self._reader)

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
        self._followers.notify(encounter, EMPTY)
        await self.pictures.release(encounter)

    async def retitle(self, encounter: str, title: str) -> None:
        if listing := await self.listing(encounter):
            line = msgspec.json.encode(msgspec.structs.replace(listing, title=title))
            await self._writer.call("SET", key_of(encounter, "listing"), line, "XX")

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
            self._notices.own_ears(encounter),
        )
        if reply == 0:
            return Appended("stored", entry.seq)
        if reply < 0:
            return Appended("conflict", -1 - reply)
        await self._confirm(encounter, command_field(entry.seat, entry.command_id), reply)
        return Appended("repeated", reply)

    async def read(self, encounter: str, *, after: int, limit: int) -> list[bytes]:
        found = await self._reader.call("XRANGE", key_of(encounter, "log"), after + 1, after + limit)
        return [fields[-1] for _, fields in found]

    async def head(self, encounter: str) -> Head:
        seq, digest = await self._reader.run(scripts.HEAD, keys_of(encounter, "log"))
        return Head(seq, digest.decode())

    async def probe(self, encounter: str, seat: str, command_id: str) -> Probe:
        keys = keys_of(encounter, "log", "commands")
        seq, digest, first = await self._reader.run(scripts.PROBE, keys, command_field(seat, command_id))
        if first:
            await self._confirm(encounter, command_field(seat, command_id), int(first))
        return Probe(Head(seq, digest.decode()), int(first) if first else None)

    async def save_snapshot(self, encounter: str, snapshot: Snapshot) -> None:
        await self._scribbler.run(scripts.SAVE_SNAPSHOT, keys_of(encounter, "log", "snapshots"), *snapshot)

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
        fields = pairs(await self._reader.call("HGETALL", *keys)) if keys else {}
        return [msgspec.json.decode(fields[name], type=Seat) for name in sorted(fields) if name.startswith("seat:")]

    async def attend(self, encounter: str, here: Attendance, seconds: float) -> Attendance:
        arguments = self._notices.node, msgspec.json.encode(here), math.ceil(seconds * 1000)
        elsewhere: Counter[str] = Counter()
        for there in await self._scribbler.run(scripts.ATTEND, keys_of(encounter, "presence"), *arguments):
            elsewhere.update(msgspec.json.decode(there, type=Attendance))
        return dict(elsewhere)

    async def ring(self, topic: str) -> None:
        self._listeners.notify(topic, b"")
        await self.relay(topic, b"")

    def listen(self, topic: str, bell: Callable[[], None]) -> Callable[[], None]:
        return self._subscribed(self._listeners.add(topic, lambda _: bell()))

    async def relay(self, topic: str, news: bytes) -> None:
        await self._reader.call("PUBLISH", topic_channel(topic), self._notices.node + news)

    def on_relayed(self, topic: str, hear: Callable[[bytes], None]) -> Callable[[], None]:
        return self._subscribed(self._listeners.add(topic, lambda news: hear(news) if news else None))

    def follow(self, encounter: str, nudge: Nudge) -> Callable[[], None]:
        return self._subscribed(self._followers.add(encounter, nudge))

    def _subscribed(self, remove: Callable[[], None]) -> Callable[[], None]:
        self._notices.refresh()

        def unfollow() -> None:
            remove()
            self._notices.refresh()

        return unfollow

    async def check(self) -> None:
        for server in await self._reader.primaries():
            await check_writable(server, self._endpoint.key_on(server), self._wait)

    async def warnings(self) -> list[str]:
        found = [await warnings_of(server, self._wait) for server in await self._reader.primaries()]
        return list(dict.fromkeys(warning for warnings in found for warning in warnings))

    async def close(self) -> None:
        await self._notices.close()
        await self._followers.close()
        await self._writer.close()
        await self._reader.close()
        await self._endpoint.close()

    async def _confirm(self, encounter: str, command: str, seq: int) -> None:
        """A stored id is about to be acknowledged, though its first append may never have reached a replica."""
        if self._wait is None:
            return
        try:
            found = await self._writer.run(scripts.REWRITE_COMMAND, keys_of(encounter, "commands"), command)
        except StoreUnavailable as error:
            raise OutcomeUnknown(f"Entry {seq} is stored, but cannot be confirmed. {error}") from error
        if found != seq:
            raise OutcomeUnknown(f"Entry {seq} was lost before it could be confirmed.")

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


def _endpoint_for(location: Location, timeout: float) -> Endpoint:
    if location.kind == "cluster":
        return Cluster(location, timeout)
    if location.kind == "sentinel":
        return Sentinels(location, timeout)
    return Fixed(location, timeout, location.seeds[0] if location.seeds else None)
