"""The faults. Each waits until it has really struck, and then puts things right."""

import asyncio
from contextlib import suppress

import redis

from slugfest_clients.sdk import Refused
from tests.faults.monitor import first_to_run
from tests.faults.relays import ACCEPTED, APPEND
from tests.support.servers import eventually

BALLAST = b"x" * 16384
ALARMS = "slugfest:alarms"
NEXT = b'"text":"next '
SUCCESSOR = rb'"campaign":"\w'
PORTRAIT = (b"}:full", b" portrait=")
SPEECH = "say " + "Behold! " * 245
SPEECHES_TO_FILL_THE_BUFFERS = 100


class Saboteur:
    def __init__(self, site, tables, rng):
        self._site, self._tables, self._rng = site, tables, rng
        self.readers_dropped = 0

    async def kill_node(self):
        """SIGKILL for a node whose append Redis has just stored, before it hears so."""
        await self._kill(self._site.node_behind(await self._site.replies.spring(APPEND)))

    async def kill_at_deadline(self):
        """SIGKILL for the node that is keeping a deadline, just before or just after Redis stores its command."""
        await self._kill_at(b'"seat":"deadline"')

    async def kill_at_next(self):
        """SIGKILL between the two writes of `next`, or just after the second."""
        await self._kill_at(NEXT, lambda table: table.hurry())

    async def kill_at_picture(self):
        """SIGKILL as a portrait is stored, or as the entry that names it is."""
        await self._kill_at(self._rng.choice(PORTRAIT), lambda table: table.want_portrait())

    async def kill_any_node(self):
        """SIGKILL for some node, as a command is acknowledged. The first is spared, so that uploads stay quick."""
        await self._site.acknowledgements.spring(ACCEPTED)
        await self._kill(self._rng.choice(self._site.nodes[1:] or self._site.nodes))

    async def kill_primary(self):
        """SIGKILL as a command is acknowledged, and the replica takes over."""
        primary = await asyncio.to_thread(self._site.store.holder, self._key_in_use())
        await self._site.acknowledgements.spring(ACCEPTED)
        await self._fail_over(primary)

    async def kill_primary_ahead(self):
        """The same, once the primary has entries that never reached its replica."""
        store = self._site.store
        primary = await first_to_run(APPEND, store.pairs())
        await asyncio.to_thread(store.cut_off_replica, primary)
        await asyncio.sleep(1)
        await self._fail_over(primary)

    async def kill_primary_at_next(self):
        """The same, as the primary stores the following encounter, or the entry that names it."""
        watch = first_to_run(self._rng.choice([SUCCESSOR, NEXT]), self._site.store.pairs())
        await self._fail_over(await self._provoke(watch, lambda table: table.hurry()))

    async def kill_primary_at_picture(self):
        """The same, as the primary stores a portrait, or the entry that names it."""
        watch = first_to_run(self._rng.choice(PORTRAIT), self._site.store.pairs())
        await self._fail_over(await self._provoke(watch, lambda table: table.want_portrait()))

    async def move_slot(self):
        """A Cluster moves a fight, or the alarms, to another primary, and play goes on at each step."""
        for step in await asyncio.to_thread(self._site.store.migration, self._key_in_use()):
            await asyncio.to_thread(step)
            await asyncio.sleep(0.3)

    async def kill_redis(self):
        """SIGKILL, just before or just after an append reaches it."""
        await self._rng.choice([self._site.appends, self._site.replies]).spring(APPEND)
        self._site.store.redis.kill()
        await asyncio.sleep(self._rng.uniform(0, 1))
        await asyncio.to_thread(self._site.store.redis.start)

    async def fill_redis(self):
        """Redis stays full until it has turned away a command."""
        refused = self._unavailable()
        await asyncio.to_thread(self._fill)
        await eventually(lambda: self._unavailable() > refused)
        await asyncio.to_thread(self._empty)

    async def lose_append(self):
        await self._maybe_keep_down(await self._site.appends.spring(APPEND))

    async def lose_store_reply(self):
        await self._maybe_keep_down(await self._site.replies.spring(APPEND))

    async def lose_client_reply(self):
        await self._site.acknowledgements.spring(ACCEPTED)

    async def stall_reader(self):
        """A spectator reads nothing while the GM says more than the buffers on the way can hold."""
        await eventually(lambda: any(table.gm for table in self._tables))
        table = self._rng.choice([table for table in self._tables if table.gm])
        async with table.in_use:
            door, connections = table.gallery, table.gallery.connections
            door.flowing.clear()
            try:
                said = 0
                while said < SPEECHES_TO_FILL_THE_BUFFERS:
                    try:
                        await table.send(table.gm, SPEECH)
                        said += 1
                    except Refused:
                        await asyncio.sleep(0.1)
            finally:
                door.flowing.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(3):
                    await eventually(lambda: door.connections > connections)
                self.readers_dropped += 1

    async def _kill_at(self, marker, provoke=None):
        trap = self._rng.choice([self._site.appends, self._site.replies])
        await self._kill(self._site.node_behind(await self._provoke(trap.spring(marker), provoke)))

    async def _provoke(self, watch, provoke):
        """Prods one table after another until the watch has caught something, and returns that."""
        caught = asyncio.create_task(watch)
        try:
            while not caught.done():
                if provoke:
                    provoke(self._rng.choice(self._tables))
                await asyncio.wait([caught], timeout=2)
        finally:
            caught.cancel()
        return caught.result()

    async def _fail_over(self, primary):
        primary.process.kill()
        self._site.pace.quicken()
        await asyncio.to_thread(self._site.store.fail_over, primary)

    async def _kill(self, node):
        self._site.pace.quicken()
        await node.kill()
        await node.restart()

    def _key_in_use(self):
        return self._rng.choice([ALARMS, *(table.records[-1].encounter for table in self._tables)])

    async def _maybe_keep_down(self, relay):
        """Half the time the node cannot ask again either, so it never learns the outcome."""
        if self._rng.random() < 0.5:
            relay.down = True
            await asyncio.sleep(0.8)
            relay.down = False

    def _unavailable(self):
        return sum(table.replies["unavailable"] for table in self._tables)

    def _fill(self):
        with self._site.store.redis.client() as client, suppress(redis.OutOfMemoryError):
            client.config_set("maxmemory", client.info("memory")["used_memory"] + 4 * len(BALLAST))
            for _ in range(1000):
                client.rpush("ballast", BALLAST)
        # Redis frees buffers by itself, and would soon have a little room again.
        with self._site.store.redis.client() as client:
            client.config_set("maxmemory", client.info("memory")["used_memory"] * 3 // 4)

    def _empty(self):
        self._site.store.redis.call("DEL", "ballast")
        self._site.store.redis.call("CONFIG", "SET", "maxmemory", 0)


# One fault from each lane runs at a time, so a connection can fail while a process is down.
_KILLS = ("kill_node", "kill_at_deadline", "kill_at_next", "kill_at_picture", "kill_redis", "fill_redis")
_FAILOVERS = ("kill_primary", "kill_primary_ahead", "kill_primary_at_next", "kill_primary_at_picture")
_AT_CLIENTS = ("lose_client_reply", "stall_reader")
LANES = {
    "single": (_KILLS, ("lose_append", "lose_store_reply", *_AT_CLIENTS)),
    "cluster": (("kill_any_node", *_FAILOVERS, "move_slot"), _AT_CLIENTS),
    "sentinel": (("kill_any_node", *_FAILOVERS), _AT_CLIENTS),
}
FAULTS = {store: tuple(name for lane in lanes for name in lane) for store, lanes in LANES.items()}


def schedule(count, rng, kinds):
    """Every kind comes once before any comes again."""
    rounds = (rng.sample(kinds, len(kinds)) for _ in range(count // len(kinds) + 1))
    return [name for names in rounds for name in names][:count]
