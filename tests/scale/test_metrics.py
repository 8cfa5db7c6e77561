from pathlib import Path

from slugfest_server.metrics import meter
from tests.scale.scraping import fetch, scrape
from tests.support.servers import eventually, running
from tests.support.tables import BRAWL, Table


async def test_metrics_count_what_happens_and_name_nothing_that_users_chose(tmp_path, redis_url, shared_redis):
    async with running(tmp_path, redis_url, max_connections=2) as server:
        before = await scrape(server.port)
        async with Table(server, BRAWL) as table:
            await table.spectator()
            assert await (await table.connect()).close_code() == 1013
            await table.gm.ask("command", text="damage Nobody 1")
            await table.gm.ask("Brick")
            await table.gm.need("command", text="help")
            shared_redis.call("XDEL", f"slugfest:{{{table.encounter}}}:log", "5-0")
            assert await table.stored_seq() == 4
            after = await scrape(server.port)
            _, text = await fetch(server.port, "/metrics")
        await eventually(lambda: server.connections == 0)
        assert (await scrape(server.port))["connections"] == 0

    assert after.keys() == before.keys()
    grown = {name: after[name] - before[name] for name in after if after[name] != before[name]}
    assert grown["command_seconds_count"] == grown["command_seconds_bucket +Inf"] == len(BRAWL)
    assert grown["command_seconds_sum"] > 0 and grown["cpu_seconds_total"] > 0
    assert {name: more for name, more in grown.items() if "seconds" not in name} == {
        "connections": 2,
        "encounters": 1,
        "refusals_total unknown_name": 1,
        "refusals_total bad_command": 1,
        "rewinds_total": 1,
        "turned_away_total": 1,
    }
    assert not [it for it in (table.encounter, table.gm_token, server.host_key, "Brick", "redis") if it in text]


def test_the_docs_name_every_metric():
    docs = (Path(__file__).parents[2] / "docs" / "operations.md").read_text(encoding="utf-8")
    assert not [family.name for family in meter.collect() if f"`{family.name}" not in docs]
