"""Compares the autopilot, side by side in each example, with every fixed standing order and with random moves."""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, stdev

from msgspec.structs import replace

from slugfest_clients.scripts import ScriptedFight, read_script
from slugfest_clients.simulation import cast_of, set_scene
from slugfest_domain.autopilot.choice import Choice
from slugfest_domain.autopilot.playout import play_out
from slugfest_domain.autopilot.policy import choose, standing_sides
from slugfest_domain.engine.moves.legal import legal_acts, repertoire
from slugfest_domain.engine.moves.move import Timing
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.model.state import Encounter, Entity
from slugfest_domain.registry import ruleset_named

EXAMPLES = Path(__file__).parents[1] / "examples"
MOST_ROUNDS = 30
BEST, RANDOM = "best", "random"

Wins = dict[str, list[bool]]
"""By policy: whether a side won each fight."""


def side_of(fighter: Entity) -> str:
    return fighter.side or fighter.name


def at_random(side: str, scene: Scene) -> Choice | None:
    """On this side's turns: any move that can be made, with any of its legal acts."""
    fighter = scene.find(scene.state.turn)
    if scene.prompt or fighter is None or side_of(fighter.entity) != side or len(standing_sides(scene.state)) < 2:
        return choose(scene)
    # An attack that does not end the turn, as in RDR, is not timed as `TURN`.
    moves = [(move, base) for move, base in repertoire(scene, fighter) if move.attack or move.timing is Timing.TURN]
    scene.rng.shuffle(moves)
    for move, base in moves:
        if acts := list(legal_acts(scene, move, base)):
            return Choice(move, scene.rng.choice(acts))
    return None


def with_orders(state: Encounter, side: str, order: str) -> Encounter:
    """That side has the order, and the others defend as best they can."""
    fighters = (each for each in state.things.values() if each.category == "fighter")
    ordered = {each.id: replace(each, defend=order if side_of(each) == side else BEST) for each in fighters}
    return replace(state, things=state.things | ordered)


def fixed_orders(game: str) -> list[str]:
    """None for a game that has no defence to choose, since `take` is then the same as `best`."""
    orders = [each for each in ruleset_named(game).defend_key.form.choices if each not in ("ask", BEST)]
    return orders if orders != ["take"] else []


def fights(scene: ScriptedFight, seed: int, number: int, policies: list[str]) -> Iterator[tuple[str, str, bool]]:
    """One fight on autopilot, and one for each side and policy. They all start from the same dice."""
    table = set_scene(scene, seed, number)
    dice = table.rng.getstate()

    def winners(side: str, policy: str) -> tuple[str, ...]:
        table.rng.setstate(dice)
        state = with_orders(table.state, side, BEST if policy == RANDOM else policy)
        chooser = partial(at_random, side) if policy == RANDOM else choose
        return play_out(state, table.rng, MOST_ROUNDS, chooser).standing

    on_autopilot = winners("", BEST)
    for side in standing_sides(table.state):
        yield side, BEST, on_autopilot == (side,)
        for policy in policies:
            yield side, policy, winners(side, policy) == (side,)


def wins_by_side(scene: ScriptedFight, seed: int, count: int, random_count: int) -> dict[str, Wins]:
    wins: dict[str, Wins] = defaultdict(lambda: defaultdict(list))
    for number in range(count):
        policies = fixed_orders(scene.ruleset) + ([RANDOM] if number < random_count else [])
        for side, policy, won in fights(scene, seed, number, policies):
            wins[side][policy].append(won)
    return wins


def paired(wins: Wins, policy: str) -> list[tuple[bool, bool]]:
    """Each of the policy's fights, after the autopilot's from the same dice."""
    return list(zip(wins[BEST], wins.get(policy, ()), strict=False))


def lead(pairs: list[tuple[bool, bool]]) -> str:
    """The difference in points, with its 95% margin."""
    gaps = [ours - theirs for ours, theirs in pairs]
    margin = 1.96 * stdev(gaps) / math.sqrt(len(gaps))
    # With few fights, no difference may have shown up at all.
    return f"{100 * fmean(gaps):+.0f} ± {100 * min(1, max(margin, 3 / len(gaps))):.0f}"


def row(example: str, side: str, wins: Wins) -> str:
    fixed = (order for order in wins if order not in (BEST, RANDOM))
    against = ["none", ""]
    if rival := max(fixed, key=lambda order: sum(wins[order]), default=None):
        against = [f"`{rival}` {fmean(wins[rival]):.0%}", lead(paired(wins, rival))]
    random = f"{fmean(wins[RANDOM]):.0%}", lead(paired(wins, RANDOM))
    return f"| {' | '.join([example, side, f'{fmean(wins[BEST]):.0%}', *against, *random])} |"


def pooled(sides: list[Wins]) -> Iterator[str]:
    yield f"\nPooled over all {len(sides)} sides, against the policies that each side's game has:"
    for policy in dict.fromkeys(policy for wins in sides for policy in wins if policy != BEST):
        pairs = [pair for wins in sides for pair in paired(wins, policy)]
        ours, theirs = zip(*pairs, strict=True)
        yield f"{policy}: {fmean(ours):.0%} against {fmean(theirs):.0%}, a lead of {lead(pairs)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.autopilot", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="scenes (every example)")
    parser.add_argument("-n", "--fights", type=int, default=200, help="for each side and policy (200)")
    parser.add_argument("--random-fights", type=int, metavar="N", help="only the first N are also played at random")
    parser.add_argument("--seed", type=int, default=1, help="of the dice (1)")
    options = parser.parse_args()
    count = options.fights
    random_count = count if options.random_fights is None else options.random_fights
    if min(count, random_count) < 2:
        parser.error("a margin of error takes at least 2 fights")
    if random_count > count:
        parser.error("--random-fights cannot be more than --fights")
    scenes = [(path.stem, read_script(path)[0]) for path in options.files or sorted(EXAMPLES.glob("*.fight"))]
    for _, scene in scenes:
        cast_of(scene, options.seed)  # It refuses a scene with no fight in it.
    print("| Example | Side | Autopilot | Strongest fixed order | Lead | Random moves | Lead |")
    print("|---" * 7 + "|", flush=True)
    sides = []
    for example, scene in scenes:
        for side, wins in wins_by_side(scene, options.seed, count, random_count).items():
            print(row(example, side, wins), flush=True)
            sides.append(wins)
    print(*pooled(sides), sep="\n")
    print(f"Seed {options.seed}: {count} fights for each side and order, and {random_count} with random moves.")


if __name__ == "__main__":
    main()
