"""The same work on a short log and a long one, through the SDK and a server process, on each store."""

import argparse
import json
import os
import platform
import statistics
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from slugfest_clients.sdk import Link, Seat, join
from slugfest_domain import Command, Decision, Encounter, decide, looks_back, open_encounter
from slugfest_events import Journal, Store
from slugfest_events.archives.copying import Copy
from slugfest_events.entry import seal
from slugfest_server import Settings, run
from slugfest_server.seats import new_seat
from slugfest_server.server import open_store
from tests.support.redis import DURABLE, RedisServer
from tests.support.servers import ServerProcess

SCENE = ("option scale=sdc defend=parry", "add Fighter x8 ps=20 attacks=5 strike=3 parry=2 sdc=10000000 hp=50", "start")
UNDO_EVERY = 20
WARM_UP_ROUNDS = 10
Figures = dict[str, dict[str, float]]


def punch(turn: str | None, order: list[str]) -> str:
    return f"punch @{order[order.index(turn or '') - 1]}"


def fight(length: int) -> Iterator[tuple[str, Decision]]:
    """Real commands through the real rules: eight fighters trade punches, and every twentieth entry is an undo."""
    rng, decision = Random(1), open_encounter("rifts")
    recent: deque[Encounter] = deque(maxlen=UNDO_EVERY)
    yield "ruleset rifts", decision
    while (state := decision.state).seq < length:
        recent.append(state)
        if state.seq <= len(SCENE):
            command = Command(SCENE[state.seq - 1])
        else:
            command = Command(punch(state.turn, list(state.order)) if (state.seq + 1) % UNDO_EVERY else "undo")
        seq = looks_back(state, command)
        outcome = decide(state, command, rng, past=next((past for past in recent if past.seq == seq), None))
        assert isinstance(outcome, Decision)
        yield command.text, (decision := outcome)


async def write_fight(stores: list[Store], encounter: str, length: int) -> str:
    """Stores it in bulk, with the snapshots that play would have left, and returns the GM's token."""
    copies = [Copy(await store.draft(encounter), encounter) for store in stores]
    seat, token = new_seat("gm")
    for text, made in fight(length):
        head = copies[0].point.head
        sealed = seal(
            head, time=0, seat=seat.id, command_id=str(head.seq), text=text, exchange=made.exchange, events=made.events
        )
        for copy in copies:
            await copy.add(sealed, made.state)
    for copy in copies:
        await copy.publish(encounter, 0, [seat])
    return token


@dataclass
class Subject:
    """One log under measurement, and the seconds that each kind of work has taken on it."""

    length: int
    gm: Seat
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    @contextmanager
    def timing(self, work: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[work].append(time.perf_counter() - started)

    async def do_each_once(self, store: Store, rng: Random) -> None:
        gm = self.gm
        with self.timing("view"):
            await gm.view_at(rng.randint(1, self.length))
        # Three entries a round walk the head through every distance from a snapshot.
        for _ in range(2):
            with self.timing("command"):
                await gm.command(punch(gm.view["turn"], gm.view["order"]))
        with self.timing("undo"):
            await gm.command("undo")
        async with AsyncExitStack() as stay:
            with self.timing("join"):
                await stay.enter_async_context(join(gm.link))
        with self.timing("cold load"):
            await Journal.load(store, gm.link.encounter)


async def measure_store(server: ServerProcess, store: Store, tokens: dict[int, str], rounds: int) -> Figures:
    async with AsyncExitStack() as seats:
        links = {size: Link(f"http://127.0.0.1:{server.port}", f"log-{size}", token) for size, token in tokens.items()}
        short, long = [Subject(size, await seats.enter_async_context(join(link))) for size, link in links.items()]
        rng = Random(2)
        for turn in range(-WARM_UP_ROUNDS, rounds):
            for subject in (short, long) if turn % 2 else (long, short):
                await subject.do_each_once(store, rng)
                if turn < 0:
                    subject.seconds.clear()
    medians = {work: [statistics.median(it.seconds[work]) * 1000 for it in (short, long)] for work in short.seconds}
    return {
        work: {"short_ms": round(low, 3), "long_ms": round(high, 3), "ratio": round(high / low, 2)}
        for work, (low, high) in medians.items()
    }


async def measure(folder: Path, redis: RedisServer, lengths: tuple[int, int], rounds: int) -> dict[str, Figures]:
    urls, results = {"redis": redis.url, "sqlite": None}, {}
    async with AsyncExitStack() as stack:
        stores = [
            await stack.enter_async_context(await open_store(Settings(data=folder, redis=url))) for url in urls.values()
        ]
        tokens = {length: await write_fight(stores, f"log-{length}", length) for length in lengths}
        for (name, url), store in zip(urls.items(), stores, strict=True):
            async with ServerProcess(folder, url, rate=10**6, burst=10**6, log_level="warning") as server:
                results[name] = await measure_store(server, store, tokens, rounds)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", type=int, default=1_000, help="entries in the short log")
    parser.add_argument("--long", type=int, default=100_000, help="entries in the long log")
    parser.add_argument("--rounds", type=int, default=200, help="interleaved rounds, of which the median is reported")
    parser.add_argument("--out", type=Path, default=Path("build/benchmarks/long-log.json"))
    options = parser.parse_args()
    if not UNDO_EVERY <= options.short < options.long or options.rounds < 1:
        parser.error(f"give {UNDO_EVERY} <= --short < --long, and at least one round")

    # Beside the results, not in the temporary folder, which is often memory and makes every fsync free.
    options.out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.out.parent.resolve()) as scratch:
        redis = RedisServer(Path(scratch), *DURABLE).start()
        try:
            machine = {"cores": os.cpu_count(), "python": platform.python_version(), "system": platform.platform()}
            machine["redis"] = redis.call("INFO")["redis_version"]
            results = run(measure(Path(scratch), redis, (options.short, options.long), options.rounds))
        finally:
            redis.kill()
    sizes = {"short": options.short, "long": options.long, "rounds": options.rounds}
    options.out.write_text(json.dumps({"machine": machine, **sizes, "results": results}, indent=2) + "\n")
    for store, works in results.items():
        for work, figures in works.items():
            print(f"{store:7} {work:10}", "  ".join(f"{name} {value:,g}" for name, value in figures.items()))
    print(f"Written to {options.out}")


if __name__ == "__main__":
    main()
