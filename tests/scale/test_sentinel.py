import asyncio

import pytest

from slugfest_events import RedisStore, StoreUnavailable
from tests.events.logs import make_log
from tests.scale.groups import PASSWORD, SENTINEL_PASSWORD, Watched
from tests.scale.playing import assert_log_is, fight_on_two_nodes, insist, sdc_of
from tests.support.servers import eventually


@pytest.fixture
def group(tmp_path_factory):
    with Watched(tmp_path_factory.mktemp("sentinel")) as group:
        yield group.start()


async def test_a_primary_killed_in_mid_fight_is_replaced_with_its_prompt_still_open(group, tmp_path):
    async with fight_on_two_nodes(tmp_path, group.url, redis_wait="wait", redis_wait_seconds=20) as fight:
        commands = ["Brick: punch Thug rolled strike=15", "Thug: take", "damage Brick 7"]
        await insist(fight.gm, commands[0])
        assert "prompt" in fight.gm.view
        group.kill_primary()
        answering = asyncio.create_task(insist(fight.gm, commands[1]))
        await asyncio.to_thread(group.await_promotion)
        assert not answering.done()  # WAIT cannot pass until the new primary has a replica of its own.
        group.add("--replicaof", "127.0.0.1", str(group.replica.port))
        await answering
        await insist(fight.gm, commands[2])
        await assert_log_is(fight, commands)
        assert sdc_of(fight.gm, "Brick") == 193


async def test_nodes_and_clients_notice_what_a_failover_lost(group, tmp_path):
    async with fight_on_two_nodes(tmp_path, group.url) as fight:
        kept = await insist(fight.gm, "damage Brick 1")
        await asyncio.to_thread(group.synchronise)
        group.cut_replication()
        lost = await insist(fight.gm, "damage Brick 50")
        await eventually(lambda: fight.spectator.seq == lost)

        group.depose_primary()  # It stays up, and would go on taking writes.
        await eventually(lambda: fight.gm.seq == fight.spectator.seq == kept)
        assert sdc_of(fight.gm, "Brick") == 199
        assert await insist(fight.gm, "damage Brick 2") == lost
        await assert_log_is(fight, ["damage Brick 1", "damage Brick 2"])
        await eventually(lambda: group.replica.call("PUBSUB", "NUMSUB", f"slugfest:appended:{fight.encounter}")[1] == 2)


async def test_a_dead_sentinel_is_passed_over_and_mistakes_are_explained(group):
    dead = group.add_sentinel("other")
    dead.kill()
    async with await RedisStore.open(group.url_through(dead, group.sentinel)) as store:
        await make_log(store, length=2)
        assert b"db2:keys" in group.primary.call("INFO", "keyspace")
        assert "Redis 'fights' behind the Sentinels at 127.0.0.1:" in store.description
        mistakes = {
            group.url.replace("/fights/", "/brawls/"): "No such master",
            group.url.replace(SENTINEL_PASSWORD, "guess"): "no Sentinel names its primary.*password",
            group.url.replace(":sword", ":cat"): "password",
            group.url.replace("ssl_ca_certs", "client_name"): "certificate verify failed",
            group.url_of("rediss", [group.sentinel]).replace("sword%2Ffish%40sea", SENTINEL_PASSWORD): "is a Sentinel",
        }
        for url, reason in mistakes.items():
            with pytest.raises(StoreUnavailable, match=reason) as caught:
                await RedisStore.open(url)
            assert not any(secret in str(caught.value) for secret in (PASSWORD[-8:], SENTINEL_PASSWORD, "guess"))

        group.sentinel.call("ACL", "SETUSER", "asker", "on", ">pw", "+ping", "+sentinel")
        group.primary.call("CONFIG", "SET", "tls-auth-clients", "yes")
        as_asker = group.url.replace(SENTINEL_PASSWORD, "pw&sentinel_username=asker")
        await (await RedisStore.open(f"{as_asker}&ssl_certfile={group.certificate}")).close()
        with pytest.raises(StoreUnavailable, match="Cannot reach"):
            await RedisStore.open(as_asker)

        group.sentinel.kill()
        await make_log(store, "without-sentinels", length=2)


@pytest.mark.parametrize(
    ("url", "example"),
    [
        ("redis+sentinel://:secret@127.0.0.1:1", "sentinel"),
        ("redis+sentinel://:secret@127.0.0.1:1/name/zero", "sentinel"),
        ("redis+sentinel://:secret@127.0.0.1:1,/name", "sentinel"),
        ("redis+cluster://:secret@127.0.0.1:1/3", "cluster"),
        ("redis+cluster://:secret@127.0.0.1:port", "cluster"),
        ("rediss+cluster://:secret@127.0.0.1:1?what=1", "cluster"),
    ],
)
async def test_a_malformed_url_gets_an_example_of_its_kind(url, example):
    with pytest.raises(StoreUnavailable, match=rf"^That is not a Redis URL. One looks like redis\+{example}://one"):
        await RedisStore.open(url)
