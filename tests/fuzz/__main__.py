"""`python -m tests.fuzz [TARGET …] --seconds 60 --seed 0`: the long round. See docs/faults.md."""

import argparse
import itertools
import resource
import signal
import sys
import time
import traceback

from tests.fuzz.targets import TARGETS
from tests.fuzz.trials import Trials

CPU_SECONDS_FOR_A_SEED = 8
MOST_MEMORY = 2 * 2**30

parser = argparse.ArgumentParser("python -m tests.fuzz", description="Fuzzes the parsers, one seed after another.")
parser.add_argument("targets", nargs="*", help=f"any of {', '.join(TARGETS)}; all by default")
parser.add_argument("--seconds", type=float, default=60, help="for each target")
parser.add_argument("--seed", type=int, default=0, help="the first one")
options = parser.parse_args()


def give_up(*_):
    raise TimeoutError("This seed has taken too long.")


signal.signal(signal.SIGVTALRM, give_up)
resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
failures = set()
for name in options.targets or TARGETS:
    trials, deadline = Trials(), time.monotonic() + options.seconds
    for seed in itertools.count(options.seed):
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS_FOR_A_SEED)
        try:
            TARGETS[name](seed, trials)
        except Exception as error:
            trials["failed"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), place.filename, place.lineno)) not in failures:
                failures.add(kind)
                print(f"--- {name}, seed {seed}", "".join(traceback.format_exception(error, limit=-4)), sep="\n")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.monotonic() > deadline:
            break
    print(f"{name}, seeds {options.seed} to {seed}: {dict(trials)}; slowest %.2f s: %s" % trials.slowest, flush=True)
sys.exit(bool(failures))
