"""Attacks in a closed loop, from the SDK through a server process to a durable Redis and out to every client."""

import argparse
import asyncio
import json
import os
import platform
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from slugfest_clients.sdk import Seat, create_encounter, join
from slugfest_server import run
from tests.support.redis import DURABLE, RedisServer
from tests.support.servers import ServerProcess

FIGHTERS = 8
PLAYERS = 4
WARM_UP_SECONDS = 0.5
Figures = dict[str, float]


@dataclass
class Fight:
    gm: Seat
    players: list[Seat]

    async def attack_until(self, end: float) -> list[float]:
        """The seconds from sending each attack until its sender has both the reply and the update."""
        latencies = []
        latest = max(self.gm, *self.players, key=lambda seat: seat.seq)
        while time.perf_counter() < end:
            view = latest.view
            turn, order = view["turn"], view["order"]
            sender = next(player for player in self.players if turn in player.controls)
            target = view["fighters"][order[order.index(turn) - 1]]["name"]
            started = time.perf_counter()
            await sender.command(f"punch {target}", moment=view["moment"])
            latencies.append(time.perf_counter() - started)
            latest = sender
        for seat in (self.gm, *self.players):
            await seat.wait_for(latest.seq)
        return latencies


async def open_fight(server: ServerProcess, seats: AsyncExitStack) -> Fight:
    encounter = await create_encounter(server.ws_url, "rifts", key=server.host_key)
    gm = await seats.enter_async_context(join(encounter.gm))
    names = [f"Fighter {number}" for number in range(FIGHTERS)]
    await gm.command("option scale=sdc defend=parry")
    for name in names:
        await gm.command(f"add {name} ps=20 attacks=5 strike=3 parry=2 sdc=10000000 hp=50")
    await gm.command("start")
    links = [await gm.invite("player", names[player::PLAYERS]) for player in range(PLAYERS)]
    return Fight(gm, [await seats.enter_async_context(join(link)) for link in links])


def cpu_seconds(pid: int) -> float:
    """A process's user and system time, where there is a /proc to tell it."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return float("nan")
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def timings(latencies: list[float], seconds: float) -> Figures:
    cuts = statistics.quantiles(latencies, n=100, method="inclusive")
    return {"per_second": len(latencies) / seconds, "p50_ms": cuts[49] * 1000, "p99_ms": cuts[98] * 1000}


async def measure_fights(server: ServerProcess, count: int, seconds: float) -> Figures:
    async with AsyncExitStack() as seats:
        fights = [await open_fight(server, seats) for _ in range(count)]

        async def attack_for(duration: float) -> list[float]:
            end = time.perf_counter() + duration
            return [one for fight in await asyncio.gather(*(f.attack_until(end) for f in fights)) for one in fight]

        await attack_for(WARM_UP_SECONDS)
        started, server_cpu, own_cpu = time.perf_counter(), cpu_seconds(server.pid), time.process_time()
        latencies = await attack_for(seconds)
        return timings(latencies, time.perf_counter() - started) | {
            "server_cpu_us": (cpu_seconds(server.pid) - server_cpu) / len(latencies) * 1e6,
            "generator_cpu_us": (time.process_time() - own_cpu) / len(latencies) * 1e6,
        }


def measure_bare_appends(redis: RedisServer, seconds: float) -> Figures:
    """The floor that this disk sets: a kilobyte appended durably, one at a time."""
    latencies = []
    with redis.client() as client:
        end = time.perf_counter() + seconds
        while (started := time.perf_counter()) < end:
            client.xadd("bare", {"entry": b"x" * 1024})
            latencies.append(time.perf_counter() - started)
    return timings(latencies, seconds)


async def measure(folder: Path, redis: RedisServer, seconds: float, runs: int) -> dict[str, Figures]:
    samples: dict[str, list[Figures]] = {"bare append": [], "1 fight": [], "50 fights": []}
    async with ServerProcess(folder, redis.url, rate=10**6, burst=10**6, log_level="warning") as server:
        for _ in range(runs):
            samples["bare append"].append(measure_bare_appends(redis, seconds / 4))
            samples["1 fight"].append(await measure_fights(server, 1, seconds))
            samples["50 fights"].append(await measure_fights(server, 50, seconds))
    return {
        work: {figure: round(statistics.median(one[figure] for one in found), 2) for figure in found[0]}
        for work, found in samples.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3.0, help="the length of each run")
    parser.add_argument("--runs", type=int, default=5, help="interleaved runs, of which the median is reported")
    parser.add_argument("--out", type=Path, default=Path("build/benchmarks/whole-path.json"))
    options = parser.parse_args()

    # Beside the results, not in the temporary folder, which is often memory and makes every fsync free.
    options.out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.out.parent.resolve()) as scratch:
        redis = RedisServer(Path(scratch), *DURABLE).start()
        try:
            machine = {"cores": os.cpu_count(), "python": platform.python_version(), "system": platform.platform()}
            machine["redis"] = redis.call("INFO")["redis_version"]
            results = run(measure(Path(scratch), redis, options.seconds, options.runs))
        finally:
            redis.kill()
    options.out.write_text(json.dumps({"machine": machine, "results": results}, indent=2) + "\n")
    for work, figures in results.items():
        print(f"{work:12}", "  ".join(f"{name} {value:,g}" for name, value in figures.items()))
    print(f"Written to {options.out}")


if __name__ == "__main__":
    main()
