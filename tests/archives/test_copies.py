"""Forks, imports, backups and deletion, on both stores."""

import asyncio
import base64
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
import redis

from slugfest_clients import sdk
from slugfest_clients.sdk import BadFile, Refused, join
from tests.archives.tools import FIGHT, archive_of, forged, history, staged
from tests.support.servers import HOST_KEY, eventually, running
from tests.support.wire import Wire

LONG = [*FIGHT, *(f"say {number}" for number in range(110))]


@pytest.fixture
def stored(tmp_path, either_store):
    """Counts what the store holds, behind the server's back."""

    def count():
        if either_store:
            with redis.Redis.from_url(either_store) as client:
                return len([key for key in client.scan_iter() if not key.endswith(b":presence")])
        with closing(sqlite3.connect(tmp_path / "data/slugfest.db")) as db:
            tables = ("encounters", "entries", "snapshots", "seats", "drafts")
            return sum(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)

    return count


async def listed(server):
    return [summary.encounter for summary in await sdk.list_encounters(server.url, key=HOST_KEY)]


async def refusal(call):
    with pytest.raises(Refused) as caught:
        await call
    return caught.value


async def delete(server, encounter):
    await sdk.delete_encounter(server.url, encounter, key=HOST_KEY, confirm=encounter)


async def test_only_the_gm_forks_or_gets_the_archive_and_it_holds_no_token(server):
    fight = await staged(server)
    assert (await refusal(sdk.fork_encounter(fight.spectator))).code == "not_allowed"
    assert (await refusal(sdk.export_text(fight.spectator, "archive"))).code == "not_allowed"
    assert "ends at 7" in (await refusal(sdk.fork_encounter(fight.gm, at=8))).message
    archive = await sdk.export_text(fight.gm, "archive")
    assert "¡Olé!" in archive
    assert fight.gm.token not in archive
    assert "token" not in archive


async def test_old_tokens_open_a_fork_only_if_it_keeps_the_seats(server):
    fight = await staged(server)
    private, shared = await sdk.fork_encounter(fight.gm), await sdk.fork_encounter(fight.gm, at=5, keep_seats=True)
    assert (await refusal(history(replace(fight.spectator, encounter=private.gm.encounter)))).code == "not_allowed"
    assert len(await history(replace(fight.spectator, encounter=shared.gm.encounter))) == 5
    titles = {summary.encounter: summary.title for summary in await sdk.list_encounters(server.url, key=HOST_KEY)}
    assert titles[shared.gm.encounter] == "Duel (fork at 5)"


async def test_a_copy_of_a_continued_fight_gets_a_sequel_of_its_own(server, tmp_path):
    fight = await staged(server, [*FIGHT, "next"])
    await sdk.export_encounter(fight.gm, tmp_path / "a")
    for copy in (
        await sdk.fork_encounter(fight.gm),
        await sdk.import_encounter(server.url, tmp_path / "a", key=HOST_KEY),
    ):
        async with join(copy.gm) as gm:
            assert (gm.seq, gm.view.get("next")) == (9, None)
            await gm.command("next")
        sequel = (await history(copy.gm))[-1].patch["next"]
        assert await history(replace(copy.gm, encounter=sequel))


async def test_a_bad_archive_leaves_nothing(server, tmp_path, stored):
    fight = await staged(server, LONG)
    lines = (await sdk.export_text(fight.gm, "archive")).encode().splitlines()
    before = stored()
    bad = {
        "cut off after entry 117": lines[:-1],
        "Entry 117 cannot be read": [*lines[:-2], lines[-2].replace(b"say", b"pay"), lines[-1]],
        "Entry 118 cannot be read: its events": forged(lines[1:-1], events=[{"type": "removed", "who": "x"}]),
        "transcript": (await sdk.export_text(fight.spectator, "transcript")).encode().splitlines(),
        "no header": lines[1:-1],
    }
    for words, content in bad.items():
        (tmp_path / "bad").write_bytes(b"\n".join(content))
        assert words in (await refusal(sdk.import_encounter(server.url, tmp_path / "bad", key=HOST_KEY))).message
    assert stored() == before


async def test_an_unfinished_upload_is_never_seen_and_goes_with_its_connection(server, tmp_path, stored):
    fight = await staged(server, LONG)
    await sdk.back_up(server.url, tmp_path / "all", key=HOST_KEY)
    await delete(server, fight.gm.encounter)
    assert stored() == 0
    data = b"".join((tmp_path / "all").read_bytes().splitlines(keepends=True)[1:-1])
    async with await Wire.open(server.ws_url) as wire:
        size = (await wire.need("import", key=HOST_KEY, restore=True))["chunk_bytes"]
        for start in range(0, len(data), size):
            await wire.need("upload", data=base64.b64encode(data[start : start + size]).decode())
        assert stored() > 0
        assert await listed(server) == []
        assert (await refusal(history(fight.gm))).code == "not_allowed"
    await eventually(lambda: stored() == 0)


async def test_the_size_limit_holds_whatever_size_is_announced(tmp_path):
    async with running(tmp_path, max_archive_bytes=10) as server, await Wire.open(server.ws_url) as wire:
        assert (await wire.ask("import", key=HOST_KEY, size=11))["code"] == "too_large"
        await wire.need("import", key=HOST_KEY, size=10)
        await wire.need("upload", data=base64.b64encode(b" " * 10).decode())
        assert (await wire.ask("upload", data="IA=="))["code"] == "too_large"
        assert (await wire.ask("upload", data="IA=="))["code"] == "not_allowed"


async def test_a_download_waits_out_the_rate_limit(tmp_path):
    async with running(tmp_path, max_download_bytes=200, burst=10, rate=200) as server:
        lines = (await sdk.export_text((await staged(server)).gm, "archive")).encode().splitlines()
        (tmp_path / "a").write_bytes(b"\n".join(archive_of(lines[1:-1])))
        assert sdk.verify_archive(tmp_path / "a").entries == 7


async def test_a_backup_brings_back_a_campaign_with_its_seats(server, tmp_path):
    async with running(tmp_path / "old") as old:
        fight, other = await staged(old, LONG), await staged(old)
        async with join(fight.gm) as gm:
            player = await gm.invite("player", ["Brick"])
            await gm.command("next")
        sequel = replace(player, encounter=(await history(player))[-1].patch["next"])
        links = [fight.gm, other.spectator, player, sequel]
        histories = [await history(link) for link in links]
        catalogue = await sdk.list_encounters(old.url, key=HOST_KEY)
        assert len((await sdk.back_up(old.url, tmp_path / "all", key=HOST_KEY)).encounters) == 3

    lines = (tmp_path / "all").read_bytes().splitlines()
    for damaged in lines[:-1], lines[:-4] + lines[-1:], [line.replace(b'"player"', b'"gm"') for line in lines]:
        (tmp_path / "bad").write_bytes(b"\n".join(damaged))
        with pytest.raises(BadFile):
            await sdk.restore(server.url, tmp_path / "bad", key=HOST_KEY)
    assert await listed(server) == []

    assert len((await sdk.restore(server.url, tmp_path / "all", key=HOST_KEY)).encounters) == 3
    assert await sdk.list_encounters(server.url, key=HOST_KEY) == catalogue
    assert [await history(replace(link, server=server.url)) for link in links] == histories
    again = await sdk.restore(server.url, tmp_path / "all", key=HOST_KEY)
    assert (again.encounters, len(again.skipped)) == ([], 3)


async def test_a_campaigns_seats_last_as_long_as_any_of_its_encounters(server, tmp_path, stored):
    fight = await staged(server, [*FIGHT, "next"])
    sequel = replace(fight.gm, encounter=(await history(fight.gm))[-1].patch["next"])
    await sdk.back_up(server.url, tmp_path / "all", key=HOST_KEY)
    await delete(server, fight.gm.encounter)
    async with await Wire.open(server.ws_url) as gm:
        await gm.need("join", encounter=sequel.encounter, token=sequel.token)
        (watcher,) = [seat["seat"] for seat in (await gm.need("seats"))["seats"] if seat["role"] == "spectator"]
        await gm.need("revoke", seat=watcher)

    await sdk.restore(server.url, tmp_path / "all", key=HOST_KEY)
    assert await history(fight.gm)
    assert (await refusal(history(fight.spectator))).code == "not_allowed"
    await delete(server, fight.gm.encounter)
    await delete(server, sequel.encounter)
    assert stored() == 0


async def test_a_damaged_encounter_does_not_spoil_the_backup(one_server, tmp_path):
    damaged, whole = await staged(one_server), await staged(one_server)
    with closing(sqlite3.connect(tmp_path / "data/slugfest.db")) as db, db:
        db.execute("UPDATE entries SET entry = x'ff00' WHERE encounter = ? AND seq = 3", [damaged.gm.encounter])
    moved = await sdk.back_up(one_server.url, tmp_path / "all", key=HOST_KEY)
    assert moved.encounters == [whole.gm.encounter]
    assert moved.skipped[damaged.gm.encounter].startswith("Entry 3")
    assert sdk.verify_archive(tmp_path / "all") == sdk.Verified("backup", 1, 7)


async def test_delete_needs_the_key_and_a_confirmation_and_disconnects_the_table(server):
    doomed, kept = await staged(server), await staged(server)
    id = doomed.gm.encounter
    assert (await refusal(sdk.delete_encounter(server.url, id, key="guess", confirm=id))).code == "not_allowed"
    assert (await refusal(sdk.delete_encounter(server.url, id, key=HOST_KEY, confirm="yes"))).code == "bad_command"
    async with join(doomed.spectator) as watcher, asyncio.timeout(20):
        await delete(server, id)
        assert (await refusal(watcher.wait_for(99))).code == "not_allowed"
    assert await listed(server) == [kept.gm.encounter]
    assert len(await history(kept.gm)) == 7
    assert (await refusal(delete(server, id))).code == "unknown_name"
