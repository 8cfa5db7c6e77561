"""The same updates to 1,000 spectators, from Slugfest and from plain broadcasters."""

import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.audience import Audience, Spectator, ticks
from benchmarks.rig import Figures, Rig, Row, Sides, percentiles
from benchmarks.sockets import Client, connect, connect_socket_io
from benchmarks.tables import SlugfestTable, take_seat
from benchmarks.verdicts import Check, ratio

SPECTATORS = 1000
RAPID_RATE = 100
SINGLE_RATE = 15
"""Slow enough that everybody has each update before the next. All sides keep it, as an idle core's caches go cold."""


@dataclass
class Broadcast:
    """A server with its spectators. `send` causes the update of a given `seq`."""

    pid: int
    audience: Audience
    send: Callable[[int], Awaitable[object]]

    async def run(self, rig: Rig, seqs: range, per_second: float) -> Figures:
        one_at_a_time = per_second != RAPID_RATE
        sent: dict[int, float] = {}
        self.audience.begin(seqs.start - 1)
        async with rig.metering(self.pid) as usage:
            started = time.monotonic()
            async for tick in ticks(per_second, len(seqs)):
                # A rapid one is timed from when it was due, so that a server which falls behind cannot hide it.
                sent[seqs[tick]] = time.monotonic() if one_at_a_time else started + tick / per_second
                await self.send(seqs[tick])
                if one_at_a_time:
                    await self.audience.has(len(sent))
            await self.audience.has(len(sent))
        delays, missed, reads = self.audience.receipts(sent)
        if missed:
            raise RuntimeError(f"{missed:,} updates did not arrive, so the run proves nothing.")
        sizes = [len(text) for text in self.audience.updates.values()]
        shape = {"update_bytes": sum(sizes) / len(sizes), "updates_per_read": len(delays) / reads}
        return usage.per(len(delays)) | percentiles(delays) | shape


async def seated(rig: Rig, join: Callable[[Callable[[], Spectator]], Awaitable[Spectator]]) -> Audience:
    audience = Audience()
    rig.stack.callback(audience.close)
    await audience.gather(rig.scaled(SPECTATORS), join)
    return audience


async def watch(port: int, encounter: str, token: str, make: Callable[[], Spectator]) -> Spectator:
    return (await take_seat(make, port, encounter, token))[0]


async def relay(rig: Rig, name: str, original: Audience) -> Broadcast:
    """A peer that sends, byte for byte, the updates that `original` has just had."""
    pid, port = await rig.peer(name)
    if name == "ws":
        source, wrapping = await connect(Client, port, "/source"), b"%s"
        audience = await seated(rig, lambda make: connect(make, port, "/"))
    else:
        source, wrapping = await connect_socket_io(Client, port), b'42["update",%s]'
        audience = await seated(rig, lambda make: connect_socket_io(make, port))
    rig.stack.callback(source.close)

    async def send(seq: int) -> None:
        source.send(wrapping % original.updates[seq])

    return Broadcast(pid, audience, send)


async def prepare(peers: dict[str, str], per_second: float, rig: Rig) -> Sides:
    server = await rig.slugfest()
    table = await SlugfestTable.open(server.port)
    rig.stack.callback(table.close)
    audience = await seated(rig, partial(watch, server.port, table.encounter, table.spectator_token))
    ours = Broadcast(server.pid, audience, lambda _: table.attack())
    count = max(2, round(rig.seconds * per_second))

    async def play() -> Figures:
        return await ours.run(rig, range(table.seq + 1, table.seq + 1 + count), per_second)

    async def repeat(peer: Broadcast, pace: float) -> Figures:
        return await peer.run(rig, range(table.seq + 1 - count, table.seq + 1), pace)

    sides: Sides = {"Slugfest": play}
    for title, name in peers.items():
        peer = await relay(rig, name, audience)
        sides[title] = partial(repeat, peer, per_second)
        if name == "ws" and per_second == SINGLE_RATE:
            sides["ws, with no pause"] = partial(repeat, peer, math.inf)
    for warm_up in sides.values():
        await warm_up()
    return sides


def cpu_against(found: dict[str, Figures], peer: str) -> tuple[str, float, float, str]:
    return f"CPU for a delivery, to {peer}", found["Slugfest"]["server_cpu_us"], found[peer]["server_cpu_us"], " µs"


def judge_single(found: dict[str, Figures]) -> list[Check]:
    return [ratio(*cpu_against(found, "ws"), "at most", 1.1), ratio(*cpu_against(found, "Socket.IO"), "below", 1)]


def judge_rapid(found: dict[str, Figures]) -> list[Check]:
    return [
        ratio(*cpu_against(found, "ws"), "at most", 0.5),
        Check("Longest wait, from command to spectator", found["Slugfest"]["max_ms"], "at most", 100, " ms"),
    ]


SINGLE = Row(
    "single",
    "1,000 spectators, one update at a time",
    partial(prepare, {"ws": "ws", "Socket.IO": "socketio"}, SINGLE_RATE),
    judge_single,
)
RAPID = Row("rapid", "1,000 spectators, 100 updates a second", partial(prepare, {"ws": "ws"}, RAPID_RATE), judge_rapid)
