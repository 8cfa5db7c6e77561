"""Plays fights under a seeded schedule of faults, and then audits them."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from slugfest_domain import installed_rulesets
from tests.faults.audit import Problem, audit, stored_lines
from tests.faults.deployment import Site
from tests.faults.playing import Table
from tests.faults.sabotage import FAULTS, LANES, Saboteur, schedule
from tests.support.servers import eventually

SECONDS_FOR_A_FAULT = 60
COMMANDS_BETWEEN_FAULTS = 5


@dataclass
class Outcome:
    faults: Counter = field(default_factory=Counter)
    figures: Counter = field(default_factory=Counter)
    refusals: Counter = field(default_factory=Counter)
    problems: list = field(default_factory=list)


async def run(folder, faults, seed, *, nodes=3, kinds=FAULTS, plant=None):
    rng, outcome = Random(seed), Outcome()
    plan = schedule(faults, rng, kinds)
    async with Site(folder, nodes, plant) as site:
        await site.start()
        tables = [Table(site, ruleset, Random(rng.random())) for ruleset in sorted(installed_rulesets())]
        try:
            await _play(site, tables, plan, rng, outcome)
        except* Exception as failures:
            outcome.problems += [Problem("play stopped", repr(failure)) for failure in failures.exceptions]
        _audit(site, [record for table in tables for record in table.records], outcome)
    return outcome


async def _play(site, tables, plan, rng, outcome):
    def acknowledged():
        return sum(len(record.acknowledged) for table in tables for record in table.records)

    async def play_resumes(goal):
        await eventually(lambda: acknowledged() >= goal)

    async def strike(names, saboteur):
        for name in names:
            async with asyncio.timeout(SECONDS_FOR_A_FAULT):
                await getattr(saboteur, name)()
                outcome.faults[name] += 1
                await play_resumes(acknowledged() + COMMANDS_BETWEEN_FAULTS)
        outcome.figures["stalled readers cut off"] += saboteur.readers_dropped

    closing = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play(closing))
        await eventually(lambda: all(table.gm for table in tables))
        lanes = [[name for name in plan if name in lane] for lane in LANES]
        await asyncio.wait([group.create_task(strike(n, Saboteur(site, tables, Random(rng.random())))) for n in lanes])
        closing.set()


def _audit(site, records, outcome):
    # What counts is what Redis has on disk.
    site.redis.kill()
    with site.redis.start().client() as client:
        for record in records:
            lines = stored_lines(client, record.encounter)
            place = f"{record.ruleset} {record.encounter}"
            outcome.problems += [Problem(kind, f"{place}: {detail}") for kind, detail in audit(record, lines)]
            outcome.refusals.update(sent.refusal for sent in record.sent if sent.refusal)
            outcome.figures.update(
                fights=1, entries=len(lines), acknowledged=len(record.acknowledged), clients=len(record.witnesses)
            )
    for node in site.nodes:
        outcome.figures["outcomes unknown to a node"] += node.log.count("cannot tell whether a write was stored")
        if (start := node.log.find("Traceback")) >= 0:
            outcome.problems.append(Problem("traceback", node.log[max(0, start - 200) : start + 4000]))
