"""What the faults are aimed at: Redis and several `slugfest serve` processes, all on loopback."""

import asyncio
import multiprocessing
import time
from contextlib import AsyncExitStack
from importlib.metadata import entry_points

from tests.faults.node import serve
from tests.faults.pace import Pace
from tests.faults.relays import Door, StoreRelay, Trap
from tests.faults.stores import STORES, Single
from tests.support.servers import ServerProcess, eventually, http_status

SETTINGS = {
    "host": "127.0.0.1",
    "autopilot_seconds": 0.5,
    "max_unsent_bytes": 16384,
    "idle_seconds": 2,
    "odds_workers": 1,
}
TRIES_TO_START = 5
# Importing is most of what a restart costs, so each node is forked from a process that has done only that.
FORKS = multiprocessing.get_context("forkserver")
GAMES = [game.module for game in entry_points(group="slugfest.rulesets")]
FORKS.set_forkserver_preload(["slugfest_clients.cli", "slugfest_clients.site", "slugfest_server.server", *GAMES])


class Node(ServerProcess):
    def __init__(self, folder, store, relay, plant):
        # A planted bug shows only in what a client is told, so the faults must not all strike the autopilot.
        settings = SETTINGS | {"autopilot_seconds": 3600} if plant and plant.startswith("assumes") else SETTINGS
        super().__init__(
            folder, f"redis://127.0.0.1:{relay.port}/0" if relay else store.url, **settings, **dict(store.settings)
        )
        self.relay = relay
        self._plant = plant

    async def kill(self):
        self._process.kill()
        await eventually(lambda: not self._process.is_alive())

    def _spawn(self):
        self._log_path.touch()
        self._process = FORKS.Process(target=serve, args=(dict(self._environment), self._log_path, self._plant))
        self._process.start()
        self.started_at = time.monotonic()

    async def _is_healthy(self):
        await asyncio.sleep(0.1)
        assert self._process.is_alive(), self.log
        return await http_status(self.port) == 200

    async def restart(self):
        """A node exits if it starts while another fault has cut it off from Redis, so this tries again."""
        for tries_left in reversed(range(TRIES_TO_START)):
            try:
                return await self.start()
            except AssertionError:
                await self.kill()
                if not tries_left:
                    raise
        return None


class Site(AsyncExitStack):
    def __init__(self, folder, nodes, plant=None, store="single"):
        super().__init__()
        self.store = self.enter_context(STORES[store](folder))
        self.appends, self.replies, self.acknowledgements = Trap(), Trap(), Trap()
        self.nodes, self.pace = [], Pace()
        self._folder, self._size, self._plant = folder, nodes, plant

    async def start(self):
        await asyncio.to_thread(self.store.start)
        for _ in range(self._size):
            relay = None  # A Cluster and a Sentinel give out their own addresses, so no relay can stand in between.
            if isinstance(self.store, Single):
                relay = await self.enter_async_context(StoreRelay(self.store.redis.port, self.appends, self.replies))
            self.nodes.append(await self.enter_async_context(Node(self._folder, self.store, relay, self._plant)))

    def file(self, name, content):
        (path := self._folder / name).write_bytes(content)
        return path

    def door(self, home):
        ports = [node.port for node in self.nodes]
        home %= len(ports)
        return Door(ports[home:] + ports[:home], self.acknowledgements)

    def door_to_oldest(self):
        """That node is the likeliest to have started the processes that read pictures."""
        return self.door(self.nodes.index(min(self.nodes, key=lambda node: node.started_at)))

    def node_behind(self, relay):
        return next(node for node in self.nodes if node.relay is relay)
