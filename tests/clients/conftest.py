import asyncio
import os
import subprocess
import sys

import pytest

from slugfest_clients.sdk import create_encounter, join
from tests.clients.tools import DUEL
from tests.support.servers import HOST_KEY, running


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path / "data") as server:
        yield server


@pytest.fixture
async def duel(server):
    """The links to a fight in which Brick is up."""
    encounter = await create_encounter(server.url, "rifts", key=HOST_KEY, title="Duel")
    async with join(encounter.gm) as gm:
        for command in DUEL:
            await gm.command(command)
    return encounter


@pytest.fixture
def environment(tmp_path):
    """A user's environment with nothing of Slugfest's in it."""
    unwanted = ("SLUGFEST_", "FORCE_COLOR", "TTY_", "COLUMNS", "PYTHONIOENCODING")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return kept | {"SLUGFEST_DATA": str(tmp_path / "data"), "XDG_STATE_HOME": str(tmp_path / "state")}


@pytest.fixture
def slugfest(tmp_path, environment):
    """Runs the real command to its end, and checks that it showed no traceback."""

    async def run(*arguments, stdin=b"", **variables):
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "slugfest_clients", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=environment | {"PYTHONUTF8": "1"} | variables,
            timeout=60,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
