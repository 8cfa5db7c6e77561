"""Seeded fights of commands chosen blindly, most of which are refused.

`Fight.do` checks after each command that the stored events fold to the live state and that the patches add up.
"""

from copy import deepcopy
from random import Random

import pytest

from slugfest_domain import Encounter, Refusal, advance
from tests.support.fights import GM, PUBLIC, Fight

NAMES = ["Ann", "Bob", "Cal", "Dee"]
STRENGTHS = ["normal", "extraordinary", "superhuman", "supernatural", "augmented", "robotic"]
COMMANDS = [
    *["punch {}", "kick {}", "power punch {}", "power slam {}", "strike {} with Pipe", "shoot {}", "wait"] * 2,
    *["parry", "dodge", "take", "take roll-with=yes", "dodge roll-with=yes", "counter punch"] * 2,
    *["pick up Pipe", "drop Pipe", "give Pipe to {}", "move to=3,4", "temper brawl", "{}: hide", "{}: wait"],
    *["{}: defend best", "{}: defend ask", "say hi", "roll 2d6", "punch {} rolled strike=20 damage=4"],
]


def random_fighter(rng, name):
    pools = rng.choice(["sdc=4D6x10 hp=30", "mdc=3D6x10", "sdc=40 armor=30 ar=12", "hp=20 armor_mdc=40"])
    place = rng.choice(["", f"at={rng.randint(0, 9)},{rng.randint(0, 9)}"])
    body = f"ps={rng.randint(3, 65)} strength={rng.choice(STRENGTHS)} weight={rng.choice([150, 450])}"
    return f"add {name} {body} attacks={rng.randint(1, 7)} {pools} {place}"


@pytest.mark.parametrize("seed", range(12))
def test_random_fight(seed):
    rng = Random(seed)
    setup = [f"option scale={rng.choice(['sdc', 'mega'])}", *(random_fighter(rng, name) for name in NAMES)]
    fight = Fight("rifts", "\n".join([*setup, "prop Pipe damage=2D6", "start"]), seed)
    senders = [GM] * 8 + [PUBLIC, *map(fight.player, NAMES)]
    accepted = refused = 0
    for _ in range(150):
        before, copy = fight.state, deepcopy(fight.state)
        try:
            fight.do(rng.choice(COMMANDS).format(rng.choice(NAMES)), rng.choice(senders))
            accepted += 1
        except Refusal:
            refused += 1
            assert fight.state is before
        assert before == copy
        for fighter in fight.view()["fighters"].values():
            assert fighter["actions_left"] >= 0
            assert 0 <= fighter["actions_owed"] <= fighter["sheet"]["attacks"]
    folded = Encounter()
    for decision in fight.table.decisions:
        folded = advance(folded, decision.events)
    assert folded == fight.state
    assert min(accepted, refused) > 10
