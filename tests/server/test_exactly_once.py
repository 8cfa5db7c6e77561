"""Races, retries and joins while the log grows, on one node and across two."""

import asyncio

import pytest

from tests.support.servers import running
from tests.support.tables import Table
from tests.support.wire import without_empties


@pytest.fixture(params=["one node", "two nodes"])
def second(request, server, other_node):
    """The node that the second party connects to."""
    return server if request.param == "one node" else other_node


async def test_of_two_players_racing_for_one_turn_exactly_one_wins(table, second):
    rivals = [await table.player("Brick"), await table.player("Brick", server=second)]
    for actions_left in (5, 4, 3, 2):
        before = table.gm.seq
        replies = await asyncio.gather(*(rival.ask("command", text="Brick: wait") for rival in rivals))
        assert sorted(reply.get("code", "accepted") for reply in replies) == ["accepted", "not_your_turn"]
        assert (await table.gm.command("Thug: wait"))["seq"] == before + 2
        assert table.gm.view["fighters"][table.gm.fighter("Brick")]["actions_left"] == actions_left


async def test_a_double_tap_acts_once_even_when_the_turn_stays(server, second):
    async with Table(server, ["add Solo attacks=4", "start"]) as table:
        tabs = [table.gm, await table.join(table.gm_token, second)]
        replies = await asyncio.gather(*(tab.ask("command", text="wait", moment=tab.view["moment"]) for tab in tabs))
        assert sorted(reply.get("code", "accepted") for reply in replies) == ["accepted", "stale"]


async def test_a_repeated_id_is_applied_once(table, second):
    token = await table.invite("Brick")
    tabs = [await table.join(token), await table.join(token, second)]
    seq = table.gm.seq + 1
    replies = await asyncio.gather(*(tab.ask("command", "tap", text="Brick: wait") for tab in tabs))
    # By now it is Thug's turn, so only the id can make this one accepted.
    replies.append(await (await table.join(token, second)).ask("command", "tap", text="Brick: wait"))
    assert replies == [{"type": "accepted", "id": "tap", "seq": seq}] * 3
    assert (await tabs[1].ask("command", "tap", text="say something else"))["code"] == "bad_command"
    assert await table.stored_seq() == seq


async def test_ids_belong_to_their_seat(table):
    first = await table.gm.command("say hello", "same")
    second = await (await table.player("Brick")).command("say hello", "same")
    assert second["seq"] == first["seq"] + 1


async def test_a_refused_id_can_be_used_again(table):
    assert (await table.gm.ask("command", "again", text="Thug: wait"))["code"] == "not_your_turn"
    await table.gm.command("Brick: wait")
    assert (await table.gm.ask("command", "again", text="Thug: wait"))["type"] == "accepted"


async def test_a_repeated_id_outranks_the_rate_limit(tmp_path, either_store):
    async with running(tmp_path, either_store, burst=2, rate=0.001) as server, Table(server) as table:
        first = await table.gm.need("command", "first", text="say one")
        await table.gm.command("say two")
        assert (await table.gm.ask("command", text="say three"))["code"] == "rate_limited"
        assert await table.gm.ask("command", "first", text="say one") == first


async def test_requests_run_in_the_order_sent(table):
    before = table.gm.seq
    ids = [await table.gm.send("command", text=f"say {number}") for number in range(20)]
    assert [(await table.gm.reply_to(id))["seq"] for id in ids] == list(range(before + 1, before + 21))


async def test_joining_in_mid_append_leaves_no_gap(table, second):
    stayed, latecomers = await table.spectator(), []

    async def arrive():
        for _ in range(12):
            latecomers.append(await table.spectator(second))

    arrivals = asyncio.create_task(arrive())
    for number in range(250):
        await table.gm.command(f"prop Crate {number} weight=10")
        if arrivals.done():
            break
    await arrivals
    assert len({wire.seq for wire in latecomers}) > 1, "nobody joined while the log grew"
    last = (await table.gm.command("Brick: wait"))["seq"]
    await stayed.catch_up(last)
    for wire in latecomers:
        await wire.catch_up(last)
        assert without_empties(wire.view) == without_empties(stayed.view)
        assert wire.updates == stayed.updates[-len(wire.updates) :]


async def test_any_node_reflects_all_that_was_acknowledged(table, other_node, monkeypatch):
    # With no notices from Redis, the far node knows only what it asks for.
    monkeypatch.setattr("slugfest_events.RedisStore.follow", lambda *_: lambda: None)
    far = await table.join(table.gm_token, other_node)
    for number in range(5):
        seq = (await table.gm.command(f"add Mook {number}"))["seq"]
        assert (await far.need("view"))["seq"] == seq
        seq = (await table.gm.command(f"add Goon {number}"))["seq"]
        assert (await far.history(seq - 1))[0]["seq"] == seq
        await table.gm.command(f"add Ally {number}")
        await far.need("invite", role="player", controls=[f"Ally {number}"])
        seq = (await table.gm.command("say hello"))["seq"]
        assert (await table.spectator(other_node)).seq == seq


async def test_writers_on_two_nodes_make_one_log(table, other_node):
    near, far = await table.player("Brick"), await table.player("Thug", server=other_node)

    async def chat(wire):
        return [(await wire.command(f"say line {number}"))["seq"] for number in range(25)]

    before = table.gm.seq
    near_seqs, far_seqs = await asyncio.gather(chat(near), chat(far))
    assert sorted(near_seqs + far_seqs) == list(range(before + 1, before + 51))
    await table.gm.catch_up(before + 50)
