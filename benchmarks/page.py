"""Results in words. `python -m benchmarks.page` rewrites the figures in docs/performance.md from the JSON."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from benchmarks.results import RESULTS, Result, Results
from benchmarks.rows import ROWS
from benchmarks.rows.crowd import RATE, SPECTATORS
from benchmarks.verdicts import Check, short

PAGE = Path("docs/performance.md")
COLUMNS = {"per_second": "a second", "p50_ms": "p50, ms", "p99_ms": "p99, ms", "server_cpu_us": "server CPU each, µs"}
LOADS = {"server_busy": "server busy", "generator_busy": "generator busy"}
STADIUM = 100_000


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def cells(check: Check) -> list[str]:
    measured = short(check.value) + check.unit + (f" ({check.basis})" if check.basis else "")
    return [check.what, measured, f"{check.bound} {short(check.limit)}{check.unit}", verdict(check.is_met)]


def shares(result: Result) -> str:
    return ", ".join(f"{stage} {share:.0%}" for stage, share in result.profile.items() if share >= 0.005)


def describe(result: Result) -> str:
    """One row, for a terminal."""
    lines = [f"{result.work}: {verdict(result.met)}"]
    lines += ["{}: {}; target {}: {}".format(*cells(check)) for check in result.checks]
    for side, figures in result.medians.items():
        lines.append(f"[{side}] " + "  ".join(f"{name} {short(value)}" for name, value in figures.items()))
    if result.profile:
        lines.append(f"Profile: {shares(result)}")
    return "\n  ".join(lines)


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def verdicts(results: Results) -> str:
    def lines() -> Iterator[list[str]]:
        for row in ROWS:
            for number, check in enumerate(results.rows[row.name].checks):
                yield ["" if number else f"{row.work} (`{row.name}`)", *cells(check)]

    software = ", ".join(f"{name} {version}" for name, version in results.software.items())
    how = f"The median of {results.runs} interleaved runs, with `--seconds {results.seconds:g}`, on {results.machine}"
    return table(["work", "figure", "measured", "target", "verdict"], lines()) + f"\n\n{how}.\n{software}."


def loads(results: Results) -> str:
    def lines() -> Iterator[list[str]]:
        for row in ROWS:
            for side, figures in results.rows[row.name].medians.items():
                if figures.keys() >= LOADS.keys():
                    busy = [f"{figures[name]:.0%}" for name in LOADS]
                    yield [f"`{row.name}`", side, *(short(figures[name]) for name in COLUMNS), *busy]

    return table(["row", "side", *COLUMNS.values(), *LOADS.values()], lines())


def profiles(results: Results) -> str:
    missed = [(name, result) for name, result in results.rows.items() if not result.met]
    lines = ([f"`{name}`", shares(result) or "No profile could be taken"] for name, result in missed)
    return table(["missed row", "shares of the server's time"], lines) if missed else "No row is missed."


def estimate(results: Results) -> str:
    crowd, processes = results.rows["crowd"].medians["watched"], STADIUM // SPECTATORS
    megabits = STADIUM * RATE * results.rows["single"].medians["Slugfest"]["update_bytes"] * 8 / 1e6
    idle_mib = results.rows["idle"].medians["empty"]["memory_mib"]
    gibibytes = (STADIUM * crowd["kib_each"] / 1024 + processes * idle_mib) / 1024
    return table(
        [f"for {STADIUM:,} spectators at {RATE} updates a second", "estimate"],
        [
            [f"Server processes, at {SPECTATORS:,} spectators and one core each", str(processes)],
            ["CPU in use, in cores", f"{processes * crowd['server_busy']:.1f}"],
            ["Memory, without the kernel's socket buffers", f"{gibibytes:.1f} GiB"],
            ["Outbound traffic, without TCP and TLS", f"{short(megabits)} Mbit/s"],
        ],
    )


def rewritten(page: str, results: Results) -> str:
    """The page, with new text between each pair of markers."""
    for section in (verdicts, loads, profiles, estimate):
        opening, closing = f"<!-- {section.__name__} -->", f"<!-- /{section.__name__} -->"
        before, _, after = re.split(f"{opening}|{closing}", page)
        page = f"{before}{opening}\n\n{section(results)}\n\n{closing}{after}"
    return page


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.page", description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, default=RESULTS)
    path = parser.parse_args().results
    try:
        results = msgspec.json.decode(path.read_bytes(), type=Results)
    except (OSError, msgspec.DecodeError) as error:
        sys.exit(f"Cannot read {path}: {error}. `make bench` writes it.")
    if results.scale < 1 or any(row.name not in results.rows for row in ROWS):
        sys.exit(f"{path} does not hold every row at full scale. Run `make bench` without --only or --scale.")
    PAGE.write_text(rewritten(PAGE.read_text(), results))
    print(f"Rewrote {PAGE}")


if __name__ == "__main__":
    main()
