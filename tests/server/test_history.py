"""The past: `view` at an entry, and `history` in pages."""

import functools

from tests.support.servers import running
from tests.support.tables import Table
from tests.support.wire import merge_patch, without_empties


async def test_patches_from_the_start_add_up_to_the_view_at_each_entry(table):
    await table.gm.command("Brick: punch rolled strike=15")
    for wire in (table.gm, await table.spectator()):
        patches = [update["patch"] for update in await wire.history()]
        assert len(patches) == table.gm.seq
        for seq in range(1, len(patches) + 1):
            reply = await wire.need("view", at=seq)
            assert reply["seq"] == seq
            assert without_empties(reply["view"]) == without_empties(functools.reduce(merge_patch, patches[:seq], {}))


async def test_the_ends_of_the_log(table):
    gm = table.gm
    assert (await gm.need("view", at=0))["seq"] == 0
    assert (await gm.ask("view", at=gm.seq + 1))["code"] == "bad_command"
    for after in (gm.seq, gm.seq + 5):
        page = await gm.need("history", after=after)
        assert (page["updates"], page["more"]) == ([], False)


async def test_limit(table):
    page = await table.gm.need("history", after=1, limit=2)
    assert ([update["seq"] for update in page["updates"]], page["more"]) == ([2, 3], True)
    assert (await table.gm.need("history", after=table.gm.seq - 2, limit=2))["more"] is False


async def test_a_tip_that_is_not_the_entrys_is_stale(table):
    gm = table.gm
    earlier, latest = gm.updates[-2:]
    assert (await gm.need("history", after=earlier["seq"], tip=earlier["tip"]))["updates"] == [latest]
    assert (await gm.ask("history", after=earlier["seq"], tip=latest["tip"]))["code"] == "stale"
    assert (await gm.ask("history", after=latest["seq"] + 1, tip=latest["tip"]))["code"] == "stale"


async def test_pages_keep_to_their_size_but_are_never_empty(tmp_path):
    async with running(tmp_path, max_history_bytes=2000) as server, Table(server) as table:
        for _ in range(12):
            await table.gm.command("say " + "é" * 100)
        await table.gm.command("say " + "é" * 1900)
        table.gm.frames.clear()
        assert await table.gm.history(1) == table.gm.updates
        *pages, oversized = (len(frame.encode()) for frame in table.gm.frames if '"type":"history"' in frame)
        assert 1 < len(pages) < 12
        assert max(pages) <= 2000 < oversized


async def test_help_is_answered_and_not_stored(table):
    reply = await (await table.player("Brick")).need("command", text="help")
    assert reply["type"] == "answer"
    assert any("power slam" in line for line in reply["lines"])
    assert await table.stored_seq() == table.gm.seq
