"""Odds are worked out in other processes, which never hold up a table or outlive the server."""

import asyncio
import os
import signal
import subprocess

import pytest
from pytest import approx

from tests.support.servers import ServerProcess, eventually, running
from tests.support.tables import BRAWL, Table

ODDS = "quick odds Brick: punch Thug rolled strike=20 damage=3"


def processes():
    """The parent and command line of each living process."""
    listing = subprocess.run(["ps", "-Awwo", "pid=,ppid=,stat=,args="], capture_output=True, text=True, check=True)
    rows = (line.split(maxsplit=3) for line in listing.stdout.splitlines())
    return {int(row[0]): (int(row[1]), row[-1]) for row in rows if not row[2].startswith("Z")}


def workers_of(pid):
    return [id for id, (parent, args) in processes().items() if parent == pid and "odds_worker" in args]


async def test_odds_come_from_a_worker_that_starts_when_needed_and_store_nothing(tmp_path):
    async with running(tmp_path) as server, Table(server, BRAWL) as table:
        seq = await table.stored_seq()
        assert not workers_of(os.getpid())
        player = await table.player("Brick")
        mine, gms = await player.need("command", text=ODDS), await table.gm.need("command", text=ODDS)
        assert mine["data"]["hit"] == gms["data"]["hit"] == approx(19 / 20)
        assert "fell" in gms["data"] and "fell" not in mine["data"]
        assert (await player.ask("command", text="odds punch Nobody"))["code"] == "unknown_name"
        assert await table.stored_seq() == seq and len(workers_of(os.getpid())) == 1
    assert not workers_of(os.getpid())


async def test_play_goes_on_while_odds_wait_and_a_full_queue_is_refused(tmp_path):
    async with running(tmp_path, odds_workers=1, odds_queue=1) as server, Table(server, BRAWL) as table:
        await table.gm.need("command", text=ODDS)
        players = [await table.player("Brick") for _ in range(3)]
        (worker,) = workers_of(os.getpid())
        os.kill(worker, signal.SIGSTOP)
        asking = [asyncio.create_task(player.ask("command", text=ODDS)) for player in players]
        (first,), waiting = await asyncio.wait(asking, return_when=asyncio.FIRST_COMPLETED)
        assert first.result()["code"] == "unavailable" and "busy" in first.result()["message"]
        assert (await table.gm.need("command", text="say Meanwhile."))["type"] == "accepted"
        assert not any(task.done() for task in waiting)
        os.kill(worker, signal.SIGCONT)
        assert [reply["type"] for reply in await asyncio.gather(*waiting)] == ["answer", "answer"]


async def test_a_worker_that_dies_is_replaced(tmp_path):
    async with running(tmp_path) as server, Table(server, BRAWL) as table:
        first = await table.gm.need("command", text=ODDS)
        os.kill(*workers_of(os.getpid()), signal.SIGKILL)
        await eventually(lambda: not workers_of(os.getpid()))
        replies = [await table.gm.ask("command", text=ODDS) for _ in range(2)]
        assert replies[0].get("code", "unavailable") == "unavailable" and replies[1]["data"] == first["data"]


async def test_odds_that_take_too_long_are_given_up(tmp_path):
    async with running(tmp_path, odds_seconds=0.001) as server, Table(server, BRAWL) as table:
        assert "took more than" in (await table.gm.ask("command", text=ODDS))["message"]
        await eventually(lambda: not workers_of(os.getpid()))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_no_worker_outlives_the_server(tmp_path, how):
    async with ServerProcess(tmp_path) as server, Table(server, BRAWL) as table:
        await table.gm.need("command", text=ODDS)
        (worker,) = workers_of(server.pid)
        await server.kill(how)
        await eventually(lambda: worker not in processes())
        assert "Traceback" not in server.log
