"""10,000 spectators on one process, and what they cost the players."""

import asyncio
import gc
import multiprocessing
import os
import time
from contextlib import AsyncExitStack
from functools import partial
from multiprocessing.connection import Connection

from benchmarks.audience import Audience, ticks
from benchmarks.rig import Figures, Rig, Row, Sides, percentiles, resident_kib
from benchmarks.rows.fan_out import watch
from benchmarks.tables import SlugfestTable, closed_loop
from benchmarks.verdicts import Check, short
from slugfest_server import run

SPECTATORS = 10_000
RATE = 2
NEIGHBOUR_RATE = 25
RUN_LENGTHS = 10
"""By default a run then spans the 20 seconds in which the server pings every connection."""


def spectate(pipe: Connection, count: int, port: int, encounter: str, token: str, seq: int) -> None:
    """A process of its own, and a humble one, so that reading for the crowd is not taken for the players' wait."""

    async def main() -> None:
        audience = Audience()
        await audience.gather(count, partial(watch, port, encounter, token))
        audience.begin(seq)
        os.nice(10)
        started, cpu = time.monotonic(), time.process_time()
        pipe.send(None)
        sent = await asyncio.to_thread(pipe.recv)
        await audience.has(len(sent))
        busy = (time.process_time() - cpu) / (time.monotonic() - started)
        delays, missed, _ = audience.receipts(sent)
        pipe.send(percentiles(delays) | {"missed": missed, "generator_busy": busy})
        audience.close()

    gc.disable()
    run(main())


async def play(watched: SlugfestTable, neighbour: SlugfestTable, seconds: float) -> tuple[dict[int, float], Figures]:
    """When each of the watched fight's commands was sent, and the players' latencies.

    Those commands fall between broadcasts. The neighbouring fight's come often enough to land in the midst of them.
    """
    sent: dict[int, float] = {}

    async def attack_watched() -> float:
        sent[watched.seq + 1] = time.monotonic()
        return await watched.attack()

    async def play_watched() -> list[float]:
        return [await attack_watched() async for _ in ticks(RATE, max(1, round(seconds * RATE)))]

    async def play_neighbour() -> list[float]:
        return [await neighbour.attack() async for _ in ticks(NEIGHBOUR_RATE, max(1, round(seconds * NEIGHBOUR_RATE)))]

    own, others = await asyncio.gather(play_watched(), play_neighbour())
    return sent, percentiles(own, "players_") | percentiles(others, "neighbours_")


async def measure(rig: Rig, spectators: int, seconds: float) -> Figures:
    """On a new server, whose memory no earlier crowd has grown."""
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(rig.new_server(rig.redis.url))
        watched, neighbour = tables = [await SlugfestTable.open(server.port) for _ in range(2)]
        for table in tables:
            stack.callback(table.close)
        await closed_loop(tables, 0.2)
        if not spectators:
            return (await play(watched, neighbour, seconds))[1]

        empty_kib = resident_kib(server.pid)
        pipe, theirs = multiprocessing.Pipe()
        link = server.port, watched.encounter, watched.spectator_token
        crowd = multiprocessing.get_context("spawn").Process(
            target=spectate, args=(theirs, spectators, *link, watched.seq)
        )
        crowd.start()
        theirs.close()
        stack.callback(crowd.join)
        stack.callback(crowd.kill)
        await asyncio.to_thread(pipe.recv)
        async with rig.metering(server.pid) as usage:
            sent, players = await play(watched, neighbour, seconds)
            memory = {"kib_each": (resident_kib(server.pid) - empty_kib) / spectators}
            pipe.send(sent)
            receipts: Figures = await asyncio.to_thread(pipe.recv)
        return usage.per(len(sent) * spectators) | receipts | players | memory


async def prepare(rig: Rig) -> Sides:
    return {
        "watched": partial(measure, rig, rig.scaled(SPECTATORS), rig.seconds * RUN_LENGTHS),
        "unwatched": partial(measure, rig, 0, rig.seconds * 2),
    }


def judge(found: dict[str, Figures]) -> list[Check]:
    watched, alone = found.values()

    def spared(what: str, figure: str) -> Check:
        basis = f"{short(alone[figure])} ms unwatched"
        return Check(what, watched[figure], "at most", max(2 * alone[figure], 20), " ms", basis)

    return [
        Check("Updates missed, in all runs", watched["missed"], "at most", 0),
        Check("Spectators' p99", watched["p99_ms"], "at most", 500, " ms"),
        Check("Memory for each", watched["kib_each"], "at most", 25, " KiB"),
        spared("Players' p99", "players_p99_ms"),
        spared("Players' p99 in another fight", "neighbours_p99_ms"),
    ]


CROWD = Row("crowd", "10,000 spectators, 2 updates a second", prepare, judge)
