"""The first seeds of every fuzzer. `python -m tests.fuzz` goes on from there."""

import pytest

from slugfest_events.projections.statistics import Tally
from slugfest_events.projections.transcript import Seen
from tests.fuzz.commands import GAMES
from tests.fuzz.targets import TARGETS
from tests.fuzz.trials import Trials

# A seed's remainder chooses the game.
SEEDS = dict.fromkeys(["commands", "keys", "moves", "archives"], len(GAMES)) | {"stat-blocks": 8}


@pytest.mark.parametrize("target", TARGETS)
def test_every_input_is_refused_cleanly_or_is_fit_to_use(target):
    trials = Trials()
    for seed in range(SEEDS.get(target, 3)):
        TARGETS[target](seed, trials)
    assert trials["accepted"] > 5
    assert trials["refused"] > 2


def test_a_forged_roll_that_its_dice_cannot_show_is_left_out_of_luck():
    rolls = [{"type": "rolled", "name": "strike", "who": "f1", "dice": "1D20", "natural": n} for n in (20, 10**400)]
    tally = Tally(set())
    tally.add(Seen(1, "", rolls, [], {"fighters": {"f1": {"name": "Brick"}}}))
    assert [fighter.rolls for fighter in tally.fighters()] == [1]
