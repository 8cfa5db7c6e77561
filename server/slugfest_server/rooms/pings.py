"""Carries a ping on the map to the whole table, whichever nodes its people are connected to."""

import contextlib
from collections.abc import Callable

import msgspec

from slugfest_events import LogError
from slugfest_events.log.store import PresenceStore
from slugfest_protocol.seats import Ping


class Pings:
    def __init__(self, encounter: str, store: PresenceStore, show: Callable[[Ping], None]) -> None:
        self._topic, self._store, self._show = f"pings:{encounter}", store, show
        self.close = store.on_relayed(self._topic, self._hear)

    async def send(self, ping: Ping) -> None:
        self._show(ping)
        with contextlib.suppress(LogError):  # It would be stale by the time that the store is back.
            await self._store.relay(self._topic, msgspec.json.encode(ping))

    def _hear(self, news: bytes) -> None:
        with contextlib.suppress(msgspec.DecodeError):  # The other node may run a later release.
            self._show(msgspec.json.decode(news, type=Ping))
