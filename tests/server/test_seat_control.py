"""Managing seats, presence, and the seats of a chain of encounters, on two nodes."""

import asyncio
import json
import time

import pytest

from slugfest_events import RedisStore
from tests.support.servers import HOST_KEY, running
from tests.support.tables import BRAWL, Table

# With so slow a heartbeat, only a ring can bring the news in time.
RINGS_ONLY = {"presence_seconds": 0.01, "heartbeat_seconds": 600}


@pytest.fixture
async def server(tmp_path, redis_url):
    async with running(tmp_path, redis_url, **RINGS_ONLY) as server:
        yield server


@pytest.fixture
async def other_node(tmp_path, redis_url):
    async with running(tmp_path, redis_url, **RINGS_ONLY) as server:
        yield server


async def attempt(table, encounter, token):
    return await (await table.connect()).ask("join", encounter=encounter, token=token)


async def test_a_seat_is_listed_reassigned_and_revoked_across_nodes(table, other_node):
    invited = await table.gm.need("invite", role="player", controls=["Brick"], label="Sam")
    player = await table.join(invited["token"], other_node)
    await table.gm.notice("presence", lambda it: len(it["seats"]) == 2)
    listed = {"seat": invited["seat"], "role": "player", "controls": [player.fighter("Brick")], "label": "Sam"}
    assert listed | {"connections": 1} in (await table.gm.need("seats"))["seats"]

    await table.gm.need("assign", seat=invited["seat"], controls=["Thug"])
    assert (await player.receive())["controls"] == [player.fighter("Thug")]
    assert [it["name"] for it in player.view["fighters"].values() if "pools" in it] == ["Thug"]
    assert (await player.ask("command", text="Brick: wait"))["code"] == "not_allowed"

    await table.gm.need("revoke", seat=invited["seat"])
    assert await player.close_code() == 1008
    assert (await attempt(table, table.encounter, invited["token"]))["code"] == "not_allowed"


async def test_a_lost_ring_is_made_good_by_the_heartbeat(tmp_path, redis_url):
    async with running(tmp_path, redis_url, heartbeat_seconds=0.05) as server, Table(server) as table:
        invited = await table.gm.need("invite", role="player")
        player = await table.join(invited["token"])
        async with await RedisStore.open(redis_url) as store:
            await store.revoke_seat(table.encounter, invited["seat"])
        assert await player.close_code() == 1008


async def test_the_spectators_link_is_replaced_and_a_gms_recovered(table, other_node):
    watcher = await table.spectator(other_node)
    seats = {seat["role"]: seat["seat"] for seat in (await table.gm.need("seats"))["seats"]}
    for kind in ("assign", "revoke", "relink", "seats"):
        assert (await watcher.ask(kind, seat=seats["gm"]))["code"] == "not_allowed"
    assert (await table.gm.ask("revoke", seat=seats["gm"]))["code"] == "not_allowed"
    assert (await table.gm.ask("revoke", seat="nobody"))["code"] == "unknown_name"
    fresh = await table.gm.need("relink", seat=seats["spectator"])
    assert await watcher.close_code() == 1008
    assert (await attempt(table, table.encounter, fresh["token"]))["role"] == "spectator"

    host = await table.connect(other_node)
    assert (await host.ask("recover", encounter=table.encounter, key="wrong"))["code"] == "not_allowed"
    recovered = await host.need("recover", encounter=table.encounter, key=HOST_KEY, revoke=True)
    assert await table.gm.close_code() == 1008
    assert (await attempt(table, table.encounter, recovered["token"]))["role"] == "gm"


async def test_presence_counts_every_node_and_betrays_no_hidden_fighter(table, other_node):
    await table.gm.command("add Lurker hidden=yes")
    invited = await table.gm.need("invite", role="player", controls=["Lurker"], label="Lurker's player")
    await table.join(invited["token"], other_node)
    await table.player("Brick", "Lurker", server=other_node)
    watcher, leaver = await table.spectator(), await table.spectator(other_node)
    await table.gm.notice("presence", lambda it: (len(it["seats"]), it["viewers"]) == (3, 2))
    leaver.drop()
    seen = await watcher.notice("presence", lambda it: (len(it["seats"]), it["viewers"]) == (2, 1))
    assert [seat["controls"] for seat in seen["seats"]] == [[], [watcher.fighter("Brick")]]
    for secret in ("Lurker", json.dumps(table.gm.fighter("Lurker")), invited["seat"]):
        assert secret not in "".join(watcher.frames)


async def test_a_ping_reaches_the_other_nodes_once(table, other_node):
    watcher = await table.spectator(other_node)
    await table.gm.command("say Over here")
    await watcher.receive()  # Its node is listening by now.
    for x in (1, 2):
        await table.gm.need("ping", at=[x, 0])
    await watcher.notice("ping", lambda it: it["at"] == [2, 0])
    assert [ping["at"] for ping in watcher.notices["ping"]] == [[1, 0], [2, 0]]


async def test_a_crowd_makes_few_pushes(tmp_path):
    began = time.monotonic()
    async with running(tmp_path, presence_seconds=0.5) as server, Table(server) as table:
        await asyncio.gather(*(table.spectator() for _ in range(100)))
        await table.gm.notice("presence", lambda it: it["viewers"] == 100)
        # One on joining, one from the first update of presence, and then one for each pause at most.
        assert len(table.gm.notices["presence"]) <= 2 + (time.monotonic() - began) / 0.5


async def test_a_node_that_falls_silent_drops_out_of_the_attendance(redis_url):
    async with await RedisStore.open(redis_url) as one, await RedisStore.open(redis_url) as other:
        await one.attend("fight", {"a": 2}, 60)
        assert await other.attend("fight", {"b": 1}, 60) == {"a": 2}
        await one.attend("fight", {"a": 2}, 0.01)
        await asyncio.sleep(0.05)
        assert await other.attend("fight", {"b": 1}, 60) == {}


async def test_a_chain_of_encounters_has_one_set_of_seats(tmp_path, either_store):
    async with running(tmp_path, either_store, **RINGS_ONLY) as server, Table(server, BRAWL) as table:
        early = await table.gm.need("invite", role="player", controls=["Brick"])
        lingerer, chain, gm = await table.join(early["token"]), [table.encounter], table.gm
        for _ in range(2):
            table.encounter = (await gm.command("next"))["patch"]["next"]
            chain.append(table.encounter)
            gm = await table.join(table.gm_token)
        late = await gm.need("invite", role="player", controls=["Thug"])
        assert (await attempt(table, chain[-1], early["token"]))["controls"] == [gm.fighter("Brick")]
        await gm.need("revoke", seat=early["seat"])
        assert await lingerer.close_code() == 1008
        for encounter, following in zip(chain, [*chain[1:], None], strict=True):
            assert (await attempt(table, encounter, early["token"]))["code"] == "not_allowed"
            assert (await attempt(table, encounter, late["token"]))["view"].get("next") == following


async def test_next_on_two_nodes_at_once_opens_one_encounter(table, other_node):
    tabs = [table.gm, await table.join(table.gm_token, other_node)]
    replies = await asyncio.gather(*(tab.ask("command", text="next") for tab in tabs))
    assert sorted(reply["type"] for reply in replies) == ["accepted", "rejected"]
    assert len((await table.gm.need("encounters", key=HOST_KEY))["encounters"]) == 2


async def test_a_script_is_one_entry_and_one_undo(table):
    before = table.gm.seq
    assert (await table.gm.need("command", text="add Cat\nadd Dog", script=True))["seq"] == before + 1
    await table.gm.command("undo")
    assert len(table.gm.view["fighters"]) == 2
