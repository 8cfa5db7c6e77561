"""A fight with its GM on one node and a spectator on another, through the SDK."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from types import SimpleNamespace

from slugfest_clients.errors import Refused
from slugfest_clients.sdk import join
from slugfest_events import Journal, RedisStore
from tests.support.servers import eventually, running
from tests.support.tables import BRAWL, Table
from tests.support.wire import without_empties


@asynccontextmanager
async def fight_on_two_nodes(data, url, **settings):
    async with running(data, url, **settings) as one, running(data, url, **settings) as other:
        async with Table(one, BRAWL) as table:
            links = one.link(table.encounter, table.gm_token), other.link(table.encounter, table.spectator_token)
        async with join(links[0]) as gm, join(links[1]) as spectator:
            yield SimpleNamespace(gm=gm, spectator=spectator, encounter=table.encounter, nodes=(one, other), url=url)


async def insist(seat, text):
    """Sends one command id until the store is there to take it."""
    id = secrets.token_hex(8)
    async with asyncio.timeout(60):
        while True:
            try:
                return (await seat.command(text, id=id)).seq
            except Refused as refusal:
                assert refusal.code == "unavailable", refusal
                await asyncio.sleep(0.05)


def sdc_of(seat, name):
    return next(it["pools"]["sdc"] for it in seat.view["fighters"].values() if it["name"] == name)


async def assert_log_is(fight, commands):
    """The log holds the set-up and then just these, its chain folds, and both clients stand at its end."""
    async with await RedisStore.open(fight.url) as store:
        journal = await Journal.load(store, fight.encounter)
        assert [step.entry.text async for step in journal.steps(after=1)] == [*BRAWL, *commands]
    for seat in fight.gm, fight.spectator:
        await eventually(lambda seat=seat: seat.seq == journal.seq)
        assert without_empties(seat.view) == without_empties(await seat.view_at(journal.seq))
