"""Plays fights under a seeded schedule of faults, and then audits them."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from traceback import format_exception

from slugfest_domain import installed_rulesets
from tests.faults.audit import Problem, audit
from tests.faults.by_post import PostalTable
from tests.faults.deployment import Site
from tests.faults.playing import Table
from tests.faults.sabotage import FAULTS, LANES, Saboteur, schedule
from tests.support.servers import eventually

SECONDS_FOR_A_FAULT = 180
COMMANDS_BETWEEN_FAULTS = 5
LEAD = 0.01
MUST_HAPPEN = ("deadlines kept", "fights that went on with next", "portraits", "portraits carried by next")


@dataclass
class Outcome:
    faults: Counter = field(default_factory=Counter)
    figures: Counter = field(default_factory=Counter)
    refusals: Counter = field(default_factory=Counter)
    problems: list = field(default_factory=list)

    @property
    def gaps(self):
        """What never happened, so that the run says nothing about it."""
        return [name for name in MUST_HAPPEN if not self.figures[name]]


async def run(folder, faults, seed, *, nodes=3, kinds=None, plant=None, store="single", games=None, on_fault=None):
    rng, outcome = Random(seed), Outcome()
    plan = schedule(faults, rng, kinds or FAULTS[store])
    async with Site(folder, nodes, plant, store) as site:
        await site.start()
        is_plain = plant in ("assumes_failure", "assumes_success")
        games = games or sorted(installed_rulesets())
        tables = [Table(site, ruleset, Random(rng.random()), is_plain=is_plain) for ruleset in games]
        by_post = [] if is_plain else [PostalTable(site), PostalTable(site)]
        lanes = [[name for name in plan if name in lane] for lane in LANES[store]]
        try:
            await _play(site, tables, by_post, lanes, rng, outcome, on_fault or (lambda name: None))
        except* Exception as failures:
            outcome.problems += [
                Problem("play stopped", "".join(format_exception(failure))) for failure in failures.exceptions
            ]
        _audit(site, [record for table in (*tables, *by_post) for record in table.records], outcome)
    return outcome


async def _play(site, tables, by_post, lanes, rng, outcome, on_fault):
    def acknowledged():
        return sum(table.replies["accepted"] for table in tables)

    async def play_resumes(goal):
        site.pace.quicken()
        await eventually(lambda: acknowledged() >= goal)

    async def not_ahead(names):
        """Left to itself, the lane of quick faults would be done before most of the others had begun."""

        def share_done(lane):
            return sum(outcome.faults[name] for name in set(lane)) / len(lane)

        while share_done(names) > min(share_done(lane) for lane in lanes if lane) + LEAD:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def strike(names, saboteur):
        for name in names:
            await not_ahead(names)
            async with asyncio.timeout(SECONDS_FOR_A_FAULT):
                site.pace.quicken()
                await getattr(saboteur, name)()
                outcome.faults[name] += 1
                on_fault(name)
                await play_resumes(acknowledged() + COMMANDS_BETWEEN_FAULTS)
        outcome.figures["stalled readers cut off"] += saboteur.readers_dropped

    closing = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        for table in (*tables, *by_post):
            group.create_task(table.play(closing))
        await eventually(lambda: all(table.gm for table in tables))
        await asyncio.wait([group.create_task(strike(n, Saboteur(site, tables, Random(rng.random())))) for n in lanes])
        closing.set()


def _audit(site, records, outcome):
    store = site.store
    store.crash()  # What counts is what survives one more.
    for record in records:
        lines = store.lines(record.encounter)
        problems = audit(record, lines, has_picture=store.has_picture, may_rewind=store.may_rewind)
        place = f"{record.ruleset} {record.encounter}"
        outcome.problems += [Problem(kind, f"{place}: {detail}") for kind, detail in problems]
        outcome.refusals.update(sent.refusal for sent in record.sent if sent.refusal)
        outcome.figures.update(
            {
                "fights": 1,
                "fights by post": int(record.is_by_post),
                "fights that went on with next": int(record.next is not None),
                "entries": len(lines),
                "acknowledged": len(record.acknowledged),
                "deadlines kept": sum(b'"seat":"deadline"' in line for line in lines),
                "portraits": sum(map(bool, record.portraits)),
                "portraits with no reply": record.portraits.count(None),
                "portraits carried by next": sum(b'"portrait":"' in line for line in lines[:1]),
                "clients": len(record.witnesses),
                "clients rewound": sum(witness.was_rewound for witness in record.witnesses),
            }
        )
    for node in site.nodes:
        outcome.figures["outcomes unknown to a node"] += node.log.count("cannot tell whether a write was stored")
        if (start := node.log.find("Traceback")) >= 0:
            outcome.problems.append(Problem("traceback", node.log[max(0, start - 200) : start + 4000]))
