"""The first seeds of every fuzzer. `python -m tests.fuzz` goes on from there."""

import pytest

from tests.fuzz.commands import GAMES
from tests.fuzz.targets import TARGETS
from tests.fuzz.trials import Trials

# A seed's remainder chooses the game.
SEEDS = {"commands": len(GAMES), "keys": len(GAMES), "archives": len(GAMES)}


@pytest.mark.parametrize("target", TARGETS)
def test_every_input_is_refused_cleanly_or_is_fit_to_use(target):
    trials = Trials()
    for seed in range(SEEDS.get(target, 3)):
        TARGETS[target](seed, trials)
    assert trials["accepted"] > 5
    assert trials["refused"] > 2
