"""Where a server's time goes, from stacks that py-spy samples in a run of its own."""

import asyncio
import signal
import sys
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

PY_SPY = Path(sys.executable).with_name("py-spy")
LOOP = "event loop and socket calls"
STAGES = {
    "rules": ("slugfest_domain/decision.py",),
    "menus": ("slugfest_domain/menu/",),
    "views and story for each audience": ("slugfest_events/projections/",),
    "sealing and snapshots": ("log/entry.py", "log/snapshots.py"),
    "framing and writing": ("connection/outbox.py", "rooms/spectator_feed.py"),
    "Redis client": ("slugfest_events/stores/", "redis/"),
    "reading websockets": ("websockets/protocol.py", "websockets/asyncio/connection.py"),
}
REST = "journal, room and handlers"


class Profile:
    def __init__(self) -> None:
        self._samples: Counter[str] = Counter()

    @asynccontextmanager
    async def sampling(self, pid: int, folder: Path) -> AsyncIterator[None]:
        """Where py-spy may not read another process, it says so, and the profile stays empty."""
        stacks = folder / "stacks.txt"
        options = f"record --pid {pid} --rate 200 --full-filenames --format raw --output".split()
        spy = await asyncio.create_subprocess_exec(PY_SPY, *options, stacks, stdout=asyncio.subprocess.DEVNULL)
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                spy.send_signal(signal.SIGINT)
            await spy.wait()
        for line in stacks.read_text().splitlines() if stacks.exists() else ():
            stack, _, count = line.rpartition(" ")
            self._samples[stage_of(stack)] += int(count)

    def shares(self) -> dict[str, float]:
        return {stage: count / self._samples.total() for stage, count in self._samples.most_common()}


def stage_of(stack: str) -> str:
    for stage, files in STAGES.items():
        if any(f"/{file}" in stack for file in files):
            return stage
    return LOOP if "uvloop/" in stack.rpartition(";")[2] or "asyncio/runners" in stack.rpartition(";")[2] else REST
