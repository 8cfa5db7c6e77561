"""Random scenes for any ruleset, and the autopilot fights that they lead to.

A game's own scene maker is `random_scene(rng)` in tests/domain/ID/scenes.py: it returns the lines before `start`.
Run many fights with `python -m tests.support.random_fights ID COUNT`.
"""

import sys
from collections import Counter
from importlib import import_module
from random import Random

from slugfest_domain import Table, autopilot, standing_sides
from tests.support.fights import Fight

MOST_COMMANDS_IN_A_ROUND = 2_000


def random_fight(ruleset, seed):
    lines = import_module(f"tests.domain.{ruleset}.scenes").random_scene(Random(seed))
    return Fight(ruleset, "\n".join([*lines, "start"]), seed)


def autopilot_commands(table: Table, rounds):
    """Yields each command for the caller to submit, until one side is left or the round limit is passed."""
    in_round = Counter()
    while table.state.round <= rounds and (command := autopilot(table.state, table.rng, everybody=True)):
        in_round[table.state.round] += 1
        assert in_round[table.state.round] < MOST_COMMANDS_IN_A_ROUND, f"The round never ends: {command.text}"
        yield command
    assert table.state.round > rounds or (table.state.prompt is None and len(standing_sides(table.state)) < 2)


def main(ruleset, count):
    endings, moves = Counter(), Counter()
    for seed in range(count):
        table = random_fight(ruleset, seed).table
        try:
            for command in autopilot_commands(table, rounds=30):
                decision = table.submit(command.text, moment=command.moment)
                moves.update(getattr(event, "move", None) for event in decision.events)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        endings["finished" if len(standing_sides(table.state)) < 2 else "reached the round limit"] += 1
    del moves[None]
    print(dict(endings), dict(moves.most_common()), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
