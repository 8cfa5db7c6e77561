"""`simulate` against the first release, whose cost is kept in units of a fixed piece of Python."""

import time
from fractions import Fraction

from benchmarks.rig import Figures, Rig, Row, Sides
from benchmarks.verdicts import Check, ratio
from slugfest_clients.scripts import read_script
from slugfest_clients.scripts.examples import locate
from slugfest_clients.simulation import set_scene
from slugfest_domain.autopilot.playout import play_out

FIGHTS = 20
RELEASED_YARDSTICKS = 73
"""What a fight cost at commit be867f9, on Python 3.11. Measure it again if `yardstick` or the scene changes."""


def yardstick(number: int) -> None:
    """Calls, dicts, generators and fractions, which is what the rules spend their time on."""
    sheet = {f"key {each}": each for each in range(20)}
    for turn in range(number, number + 2000):
        sheet = {**sheet, "turn": turn}
        if sum(value for value in sheet.values() if value % 3) > Fraction(turn, 7) + 1:
            sheet["text"] = len(f"{turn:,} of {len(sheet)}")


async def prepare(rig: Rig) -> Sides:
    scene, count = read_script(locate("rifts-pumping-station"))[0], rig.scaled(FIGHTS)

    def fight(number: int) -> None:
        table = set_scene(scene, 1, number)
        play_out(table.state, table.rng, 50)

    async def side() -> Figures:
        """The two take turns, since a busy machine's speed changes from one second to the next."""
        spent = {"fight_ms": 0.0, "yardstick_ms": 0.0}
        for number in range(count):
            for name, work in zip(spent, (fight, yardstick), strict=True):
                started = time.process_time()
                work(number)
                spent[name] += (time.process_time() - started) / count * 1000
        return spent

    fight(FIGHTS)
    return {"Slugfest": side}


def judge(found: dict[str, Figures]) -> list[Check]:
    ours = found["Slugfest"]
    released = RELEASED_YARDSTICKS * ours["yardstick_ms"]
    return [ratio("CPU for a fight at commit be867f9, to now", released, ours["fight_ms"], " ms", "at least", 4)]


SIMULATE = Row("simulate", "`simulate` on the pumping station", prepare, judge)
