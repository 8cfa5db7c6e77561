"""Fights to export, and ways to forge their files."""

import hashlib
import json
from pathlib import Path

from slugfest_clients.sdk import create_encounter, join
from tests.events.logs import resealed
from tests.support.servers import HOST_KEY

FIGHT = (
    "option scale=sdc defend=take",
    "add Brick ps=30 strength=superhuman attacks=6 strike=2 sdc=200 hp=50",
    "add Zoë ps=12 attacks=4 sdc=600 hp=20",
    "start rolled initiative.Brick=15 initiative.Zoë=10",
    "Brick: power slam Zoë rolled strike=12 damage=18",
    "say ¡Olé! “Ouch”",
)


async def staged(server, commands=FIGHT, ruleset="rifts"):
    encounter = await create_encounter(server.url, ruleset, key=HOST_KEY, title="Duel")
    async with join(encounter.gm) as gm:
        for command in commands:
            await gm.command(command)
    return encounter


async def history(link):
    async with join(link) as seat:
        return [update async for update in seat.history()]


def archive_of(entries):
    """An archive round these entries, by the recipe in the docs."""
    header = b'{"slugfest":"archive","version":1,"encounter":"e1","title":"Old","created":1}'
    end = {"entries": len(entries), "hash": json.loads(entries[-1])["hash"]}
    trailer = json.dumps({"slugfest": "end", **end, "header": hashlib.sha256(header).hexdigest()})
    return [header, *entries, trailer.encode()]


def forged(entries, **changes):
    """An archive of these entries and one more, whose chain is sound."""
    last = json.loads(entries[-1])
    fields = {"seq": last["seq"] + 1, "previous": last["hash"], "command_id": "forged"} | changes
    return archive_of([*entries, resealed(entries[-1], **fields)])


def recorded_entries():
    return (Path(__file__).parent.parent / "fixtures/format-1/rifts.jsonl").read_bytes().splitlines()
