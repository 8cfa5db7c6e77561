import json
import os
import signal
import socket
import subprocess

import pytest

from slugfest_clients.site import bundled_pages
from slugfest_server import Settings, StartupError, serving
from tests.scale.scraping import fetch, scrape
from tests.support.servers import ServerProcess, eventually, http_status, running
from tests.support.tables import BRAWL, Table


def worker_pids(server):
    lines = [json.loads(line) for line in server.log.splitlines()]
    return [line["pid"] for line in lines if line["event"] == "worker started"]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


async def shows(server, **figures):
    async def is_shown():
        return figures.items() <= (await scrape(server.port)).items()

    await eventually(is_shown)


async def test_workers_share_a_fight_and_each_is_replaced_when_it_dies(tmp_path, redis_url):
    async with (
        ServerProcess(tmp_path, redis_url, workers=2, log_format="json") as server,
        Table(server, BRAWL) as table,
    ):
        crowd = [await table.spectator() for _ in range(24)]
        seq = (await table.gm.command("say to all"))["seq"]
        for spectator in crowd:
            await spectator.catch_up(seq)
        await shows(server, connections=25, encounters=2, workers=2, command_seconds_count=5)

        await eventually(lambda: len(worker_pids(server)) == 2)
        for restarts, pid in enumerate(worker_pids(server), start=1):
            os.kill(pid, signal.SIGKILL)
            await eventually(lambda restarts=restarts: len(worker_pids(server)) == 2 + restarts)
        await shows(server, connections=0, workers=2, worker_restarts_total=2, command_seconds_count=5)

        gm = await table.join(table.gm_token)
        assert (await gm.command("say again"))["seq"] == seq + 1
        assert await server.kill(signal.SIGTERM) == 0
        assert await gm.close_code() == 1012
        assert not any(map(is_running, worker_pids(server)))


async def test_no_worker_outlives_a_killed_parent(tmp_path, redis_url):
    async with ServerProcess(tmp_path, redis_url, workers=2, log_format="json") as server, Table(server) as table:
        await eventually(lambda: len(worker_pids(server)) == 2)
        assert all(map(is_running, worker_pids(server)))
        await server.kill()
        assert await table.gm.close_code() == 1012
        await eventually(lambda: not any(map(is_running, worker_pids(server))))
        assert await http_status(server.port) is None


async def test_workers_serve_the_pages_with_one_host_key_and_keep_their_port_to_themselves(tmp_path, redis_url):
    async with serving(Settings(port=0, data=tmp_path, redis=redis_url, workers=2), pages=bundled_pages()) as server:
        assert (await fetch(server.port, "/"))[0].startswith("text/html")
        for _ in range(8):
            async with Table(server):
                pass
        with pytest.raises(StartupError, match=f"Port {server.port} is in use"):
            async with running(tmp_path, redis_url, workers=2, port=server.port):
                pass


async def test_workers_need_a_redis_that_answers(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        absent = f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        for url, reason in (None, "--workers needs Redis"), (absent, "Cannot reach Redis"):
            with pytest.raises(StartupError, match=reason):
                async with running(tmp_path, url, workers=2):
                    pass
