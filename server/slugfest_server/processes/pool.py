"""The process pool, for work that would hold up the tables or can use every core.

A job is a module's function. It, its arguments, and what it returns or raises all travel by pickle.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.synchronize import RLock
from types import ModuleType
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

_NICENESS = 5
_MOST_ON_WINDOWS = 61
_spawn_lock = threading.RLock()


class Pool:
    """Its workers start with the first job. Cancelling a job, as a timeout does, kills the worker that has it."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPool | None = None
        self._results: set[asyncio.Future[Any]] = set()
        self._closed = False

    async def run(self, job: Callable[..., T], *args: object) -> T:
        """Raises `BrokenExecutor` if the worker dies, or the pool is closed."""
        if self._pool and not self._pool.active:  # Pebble gives up when an idle worker dies.
            await self._stop()
        if self._closed:
            raise BrokenExecutor
        self._pool = self._pool or _start(self._workers)
        self._results.add(result := asyncio.wrap_future(self._pool.schedule(job, args)))
        try:
            return await result
        except ProcessExpired as error:
            raise BrokenExecutor from error
        finally:
            self._results.discard(result)

    async def close(self) -> None:
        self._closed = True
        await self._stop()

    async def _stop(self) -> None:
        pool, self._pool, abandoned = self._pool, None, list(self._results)
        if pool:
            await asyncio.to_thread(_kill, pool)
        for result in abandoned:
            if not result.done():
                result.set_exception(BrokenExecutor())


def map_in_order(job: Callable[[int], T], count: int, *, workers: int, batch: int) -> Iterator[T]:
    """`job` of each number below `count`, for a caller with no event loop. Ctrl-C kills the workers at once."""
    pool = _start(min(workers, count))
    try:
        yield from pool.map(job, range(count), chunksize=batch).result()
    finally:
        _kill(pool)


def _start(workers: int) -> ProcessPool:
    workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    pool = ProcessPool(workers, initializer=_settle_in, context=_Context())
    with _clean_spawn():
        if not pool.active:  # Asking starts it, along with the process that tracks its locks.
            raise BrokenExecutor
    return pool


def _kill(pool: ProcessPool) -> None:
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()


@contextmanager
def _clean_spawn() -> Iterator[None]:
    """Left to itself, a new process runs its parent's script again, imports from the current folder, and hears Ctrl-C.

    A program that embeds a server need not guard its script, so the script is hidden for the moment.
    """
    with _spawn_lock, ExitStack() as restore:
        restore.callback(sys.modules.update, __main__=sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")
        host = multiprocessing.current_process()
        restore.callback(setattr, host, "daemon", host.daemon)
        host.daemon = False  # A daemon may have no children in case it orphans them, but ours end with it.
        if not os.environ.get("PYTHONSAFEPATH"):
            os.environ["PYTHONSAFEPATH"] = "1"
            restore.callback(os.environ.pop, "PYTHONSAFEPATH")
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class _Process(SpawnProcess):
    start = _clean_spawn()(SpawnProcess.start)


class _Context(SpawnContext):
    Process = _Process

    def __init__(self) -> None:
        self._locks: list[RLock] = []

    def RLock(self) -> RLock:
        """Pebble lets go of its locks before it stops its workers. One that is still starting would fail noisily."""
        self._locks.append(lock := super().RLock())
        return lock


def _settle_in() -> None:
    """A worker gives way to live tables, dies at once when told to, and ends with its parent."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
