"""The command line, run as a user would."""

import asyncio
import json

from tests.archives.tools import history, staged
from tests.support.servers import HOST_KEY


async def test_a_fight_is_saved_checked_replayed_and_imported(one_server, slugfest, tmp_path):
    fight = await staged(one_server)
    host = {"SLUGFEST_SERVER": one_server.url, "SLUGFEST_HOST_KEY": HOST_KEY}
    await asyncio.gather(slugfest("export", fight.gm, "gm.jsonl"), slugfest("export", fight.spectator, "seen.jsonl"))
    text = (tmp_path / "gm.jsonl").read_text(encoding="utf-8")
    (tmp_path / "saved.jsonl").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    again, verified, archive, live, transcript, watched, imported, refused = await asyncio.gather(
        slugfest("export", fight.gm, "gm.jsonl"),
        slugfest("verify", "saved.jsonl"),
        slugfest("replay", "saved.jsonl"),
        slugfest("replay", fight.gm),
        slugfest("replay", "seen.jsonl"),
        slugfest("replay", fight.spectator),
        slugfest("import", "saved.jsonl", "--json", **host),
        slugfest("import", "seen.jsonl", **host),
    )
    assert (again.returncode, "--force" in again.stderr) == (1, True)
    assert verified.stdout == "The archive is sound: 7 entries.\n"
    assert live.stdout == archive.stdout != transcript.stdout == watched.stdout
    assert await history(json.loads(imported.stdout)["gm"]) == await history(fight.gm)
    assert (refused.returncode, "is a transcript" in refused.stderr) == (1, True)


async def test_an_encounter_is_deleted_only_after_a_yes_and_a_backup_brings_it_back(one_server, slugfest):
    fight = await staged(one_server)
    host = {"SLUGFEST_SERVER": one_server.url, "SLUGFEST_HOST_KEY": HOST_KEY}
    assert (await slugfest("delete", fight.gm.encounter, **host)).returncode == 1
    assert (await slugfest("backup", "all", **host)).stdout == "Saved 1 encounter in all.\n"
    assert (await slugfest("delete", fight.gm.encounter, stdin=b"yes\n", **host)).returncode == 0
    assert (await slugfest("restore", "all", **host)).stdout == "Restored 1 encounter.\n"
    fork, recap, stats = await asyncio.gather(
        slugfest("fork", fight.gm, "--at", 3, "--json"), slugfest("recap", fight.gm), slugfest("stats", fight.gm)
    )
    assert len(await history(json.loads(fork.stdout)["gm"])) == 3
    assert recap.stdout.startswith("# Duel\n")
    assert '"Brick","",33,0,1,1,1.0,0,33,' in stats.stdout
