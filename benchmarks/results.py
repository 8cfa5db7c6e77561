"""What a run of the benchmark writes down."""

import json
import os
import platform
import re
import subprocess
from pathlib import Path

from msgspec import Struct

from benchmarks.rig import PEERS, Figures
from benchmarks.verdicts import Check

RESULTS = Path("build/benchmarks/results.json")


class Result(Struct):
    """`profile` has each stage's share of the server's time, and is taken only for a row that is missed."""

    work: str
    met: bool
    checks: list[Check]
    medians: dict[str, Figures]
    runs: dict[str, list[Figures]]
    profile: dict[str, float]


class Results(Struct):
    machine: str
    software: dict[str, str]
    runs: int
    seconds: float
    scale: float
    rows: dict[str, Result]


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{os.cpu_count()} cores ({model[1] if model else platform.machine()})"


def software() -> dict[str, str]:
    def version(program: str) -> str:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout
        return re.findall(r"\d+\.\d+\.\d+", said)[0]

    kernel = ".".join(platform.release().split(".")[:2])
    found = {platform.system(): kernel, "Python": platform.python_version()}
    found |= {"Redis": version("redis-server"), "Node": version("node")}
    for peer in json.loads((PEERS / "package.json").read_text())["dependencies"]:
        found[peer] = json.loads((PEERS / "node_modules" / peer / "package.json").read_text())["version"]
    return found
