"""`python -m tests.faults --faults 200 --seed 1`. See docs/faults.md."""

import argparse
import asyncio
import itertools
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.faults.harness import run
from tests.faults.plants import PLANTS
from tests.faults.stores import STORES

parser = argparse.ArgumentParser("python -m tests.faults", description="Plays fights under faults, and audits them.")
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--nodes", type=int, default=3)
parser.add_argument("--store", choices=STORES, default="single")
parser.add_argument("--plant", choices=PLANTS, help="a bug to patch into the nodes, which the audit should find")
options = parser.parse_args()

folder, began = Path(tempfile.mkdtemp(prefix="slugfest-faults-")), time.monotonic()
numbers = itertools.count(1)


def report(name):
    print(f"{time.monotonic() - began:5.0f} s  {next(numbers)} of {options.faults}: {name}", file=sys.stderr)


setup = {"nodes": options.nodes, "plant": options.plant, "store": options.store}
outcome = asyncio.run(run(folder, options.faults, options.seed, on_fault=report, **setup))

print(f"Seed {options.seed}, {options.nodes} nodes, {options.store}, {time.monotonic() - began:.0f} s")
for title, counts in (("Faults", outcome.faults), ("Refusals", outcome.refusals), ("Audited", outcome.figures)):
    print(f"{title}: {', '.join(f'{name} {count:,}' for name, count in sorted(counts.items()))}")
for kind, detail in outcome.problems:
    print(f"{kind}: {detail}")
if outcome.problems:
    sys.exit(f"{len(outcome.problems)} problems. Redis's files and the nodes' logs are in {folder}")
shutil.rmtree(folder)
if outcome.gaps and not options.plant:
    sys.exit(f"No problem, but the run had no {' and no '.join(outcome.gaps)}. Ask for more faults.")
print(f"{outcome.faults.total()} faults, and no problem.")
