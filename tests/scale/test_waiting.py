import os
import re
import signal
import subprocess
import warnings

import pytest

from slugfest_events import OutcomeUnknown, RedisStore, RedisWait
from slugfest_server import Settings, StartupError
from tests.events.logs import make_log, said
from tests.scale.groups import Pair
from tests.support.redis import DURABLE, RedisServer, require_redis
from tests.support.servers import eventually, http_status, running
from tests.support.tables import Table

NEEDS_NEWER = r"has no WAITAOF, which needs Redis 7\.2 or later"


def newest_redis():
    return os.environ.get("NEWER_REDIS_SERVER") or require_redis()


def has_waitaof(program):
    version = re.search(r"v=(\d+)\.(\d+)", subprocess.check_output([program, "--version"], text=True))
    return tuple(map(int, version.groups())) >= (7, 2)


async def start(data, url, **settings):
    async with running(data, url, **settings):
        pass


@pytest.fixture
def pair(tmp_path_factory):
    """The newest Redis at hand, where WAIT passes at once on a connection that has written nothing."""
    with Pair(tmp_path_factory.mktemp("pair"), newest_redis()) as pair:
        yield pair.start(*DURABLE)


async def test_a_command_is_not_acknowledged_on_any_node_until_a_replica_has_it(pair, tmp_path):
    settings = {"redis_wait": "wait", "redis_wait_seconds": 0.2}
    async with (
        running(tmp_path, pair.url, redis_wait="wait", redis_wait_seconds=20) as patient,
        running(tmp_path, pair.url, **settings) as one,
        running(tmp_path, pair.url, **settings) as other,
        Table(patient) as table,
    ):
        log = f"slugfest:{{{table.encounter}}}:log"
        await table.gm.command("say one")
        assert pair.replica.call("XLEN", log) == 2

        pair.replica.process.send_signal(signal.SIGSTOP)
        # Sent again, the first is a repeated append and the second a refusal that its id overrules.
        for id, text in ("a", "say two"), ("b", "add Brick"):
            for node in one, other:
                gm = await table.join(table.gm_token, node)
                await gm.send("command", id, text=text)
                assert await gm.close_code() == 1013
                assert not [frame for frame in gm.frames if '"accepted"' in frame or '"rejected"' in frame]

        pair.replica.process.send_signal(signal.SIGCONT)
        assert (await table.gm.need("command", "a", text="say two"))["seq"] == 3
        assert (await table.gm.need("command", "b", text="add Brick"))["seq"] == 4
        assert pair.replica.call("XLEN", log) == pair.primary.call("XLEN", log) == 4

        assert await http_status(one.port) == 200
        pair.cut_replication()
        assert await http_status(one.port) == 503


async def test_waitaof_wants_the_replicas_disk_and_not_just_its_memory(pair, tmp_path):
    if not has_waitaof(pair.program):
        warnings.warn("WAITAOF WAS NOT RUN, only its refusal. Set NEWER_REDIS_SERVER to Redis 7.2+.", stacklevel=1)
        with pytest.raises(StartupError, match=NEEDS_NEWER):
            await start(tmp_path, pair.url, redis_wait="waitaof")
        return
    async with running(tmp_path, pair.url, redis_wait="waitaof", redis_wait_seconds=20) as server, Table(server) as t:
        await t.gm.command("say safe")
        assert b"cmdstat_waitaof" in pair.primary.call("INFO", "commandstats")
        await eventually(lambda: pair.replica.call("XLEN", f"slugfest:{{{t.encounter}}}:log") == 2)

    pair.replica.call("CONFIG", "SET", "appendonly", "no")
    async with (
        await RedisStore.open(pair.url, wait=RedisWait(seconds=20)) as in_memory,
        await RedisStore.open(pair.url, wait=RedisWait(on_disk=True, replicas=0, seconds=20)) as on_one_disk,
        await RedisStore.open(pair.url, wait=RedisWait(on_disk=True, seconds=0.2)) as on_two_disks,
    ):
        [first] = await make_log(in_memory)
        second = said(first.entry.head)
        for _ in range(2):
            with pytest.raises(OutcomeUnknown, match=r"WAITAOF failed .* 0 of 1 replicas confirmed"):
                await on_two_disks.append("e1", second)
        assert await on_one_disk.append("e1", second) == ("repeated", 2)

    pair.primary.call("CONFIG", "SET", "appendonly", "no")
    with pytest.raises(StartupError, match="appendonly is disabled"):
        await start(tmp_path, pair.url, redis_wait="waitaof")


async def test_a_redis_without_waitaof_is_refused_at_start_up(tmp_path):
    server = RedisServer(
        tmp_path, *(("--rename-command", "WAITAOF", "") if has_waitaof(require_redis()) else ())
    ).start()
    try:
        with pytest.raises(StartupError, match=NEEDS_NEWER):
            await start(tmp_path, server.url, redis_wait="waitaof")
    finally:
        server.kill()


async def test_too_few_replicas_are_warned_of(tmp_path, redis_url):
    async with running(tmp_path, redis_url, redis_wait="wait", redis_wait_replicas=2) as server:
        [warning] = server.warnings
        assert "has 0 of the 2 replicas that WAIT asks for" in warning


async def test_waiting_that_makes_no_sense_is_refused(tmp_path):
    with pytest.raises(StartupError, match="SLUGFEST_REDIS_WAIT needs Redis"):
        await start(tmp_path, None, redis_wait="wait")
    with pytest.raises(StartupError, match="one of off, wait, waitaof"):
        Settings(redis_wait="yes")
    with pytest.raises(StartupError, match="at least 1, or 0 with `waitaof`"):
        Settings(redis_wait="wait", redis_wait_replicas=0)
