"""Floods, oversized input and connections that never join are turned away, and another table plays on meanwhile."""

import asyncio
from collections import Counter
from contextlib import suppress

import pytest

from slugfest_events import Journal
from tests.support.servers import eventually, running, skip_ahead
from tests.support.tables import BRAWL, Table

BURST = 50
FLOOD = 2000
JOIN_SECONDS = 15
QUIET_MOVE = "roll 2D6"

on_sqlite = pytest.mark.parametrize("redis_url", [None], ids=["sqlite"])


@pytest.fixture
async def server(tmp_path, redis_url):
    async with running(tmp_path, redis_url, burst=BURST, rate=0.001, join_seconds=JOIN_SECONDS) as server:
        yield server


@pytest.fixture
async def rough(server):
    async with Table(server, BRAWL) as table:
        yield table


@pytest.fixture
async def play_on(server):
    """Gives a command at a quiet table, and sees it reach a spectator as the very next entry."""
    async with Table(server, BRAWL) as quiet:
        spectator = await quiet.spectator()

        async def play_on():
            seq = spectator.seq
            await quiet.gm.command(QUIET_MOVE)
            assert (await spectator.receive())["seq"] == seq + 1

        yield play_on


@pytest.mark.parametrize(
    ("kind", "fields", "code", "accepted"),
    [
        ("command", {"text": "say spam"}, "rate_limited", BURST),
        ("command", {"text": "say " + "a" * 2000}, "too_large", 0),
        ("history", {"after": 0}, "rate_limited", 0),
        ("nonsense", {}, "bad_command", 0),
    ],
)
async def test_a_flood_is_refused_and_does_not_queue_ahead_of_another_table(
    rough, play_on, monkeypatch, kind, fields, code, accepted
):
    flooder, seq, replies = await rough.player("Brick"), await rough.stored_seq(), Counter()
    submit, replies_ahead = Journal.submit, []

    def note_the_quiet_move(journal, command, **sender):
        if command.text == QUIET_MOVE:  # Counted before the store is asked: a slow disk could outlast any flood.
            replies_ahead.append(replies.total())
        return submit(journal, command, **sender)

    monkeypatch.setattr(Journal, "submit", note_the_quiet_move)

    async def flood():
        for _ in range(FLOOD):
            await flooder.send(kind, **fields)

    async def count_replies():
        while replies.total() < FLOOD:
            if "id" in (reply := await flooder.receive()):
                replies[reply.get("code")] += 1

    async with asyncio.TaskGroup() as group:
        group.create_task(flood())
        group.create_task(count_replies())
        while not replies[code]:  # noqa: ASYNC110  Polling on a clock could miss the whole flood.
            await asyncio.sleep(0)
        await play_on()
    assert max(replies_ahead) < FLOOD
    assert replies[code] >= FLOOD - BURST
    assert await rough.stored_seq() == seq + accepted


async def test_an_oversized_frame_is_refused_from_its_header_alone(rough, play_on):
    wire = await rough.player("Brick")
    wire.socket.transport.write(b"\x81\xff" + (2**40).to_bytes(8) + b"mask")
    await play_on()
    assert await wire.close_code() == 1009
    await play_on()


async def test_an_endless_message_in_small_frames_is_refused(rough, play_on):
    wire = await rough.player("Brick")
    piece = b"\xfe" + (1000).to_bytes(2) + bytes(4) + b"a" * 1000
    wire.socket.transport.write(b"\x01" + piece + (b"\x00" + piece) * 70)
    await play_on()
    assert await wire.close_code() == 1009


@on_sqlite
async def test_connections_that_never_join_are_closed(server, rough, play_on):
    seated = server.connections
    loiterers = [await rough.connect() for _ in range(30)]
    await play_on()
    skip_ahead(JOIN_SECONDS)
    assert {await wire.close_code() for wire in loiterers} == {1008}
    await eventually(lambda: server.connections == seated)
    await play_on()


@on_sqlite
@pytest.mark.parametrize("sent", [b"", b"GET /ws HTTP/1.1\r\nHost: 127.0", b"GET /" + b"a" * 100_000], ids=len)
async def test_a_handshake_that_never_ends_is_closed(server, play_on, sent):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(sent)
    await play_on()
    skip_ahead(JOIN_SECONDS)
    async with asyncio.timeout(20):
        with suppress(ConnectionResetError):
            assert b" 101 " not in await reader.read()
    writer.close()
    await play_on()
