"""How the autopilot plays."""

from random import Random

import pytest

from slugfest_domain import autopilot
from tests.support.rifts import duel

STRONG = "ps=30 strength=superhuman"


def choices(fight):
    """The commands that it gives over many seeds, without their actor."""
    return {autopilot(fight.state, Random(seed), everybody=True).text.split(": ", 1)[1] for seed in range(10)}


def always(fight, *verbs):
    assert all(text.startswith(verbs) for text in choices(fight)), choices(fight)


POWER = ("power", "toss", "two-handed", "one-handed")
PLAIN = ("punch", "kick", "headbutt")


@pytest.mark.parametrize(
    ("temper", "first", "later"), [("rampage", POWER, POWER), ("brawl", POWER, PLAIN), ("deliberate", PLAIN, PLAIN)]
)
def test_temper_decides_how_many_power_attacks(temper, first, later):
    fight = duel(f"ps=40 punch=4D6 temper={temper}")
    always(fight, *first)
    always(fight.run("power kick"), *later)


@pytest.mark.parametrize(
    ("name", "keys", "verb"),
    [("Pipe", "kind=weapon", "strike"), ("Rifle", "kind=weapon", "shoot"), ("It", "like=triax pistol", "shoot")],
)
def test_it_tells_a_gun_from_a_pipe(name, keys, verb):
    always(duel(setup=f"prop {name} {keys} damage=5D6\ngive {name} to Hero"), verb)


def test_a_caster_of_normal_strength_casts_and_does_not_slam():
    always(duel("ps=10", setup="ability Bolt for Hero like=shoot damage=5D6"), "use")


def test_it_takes_back_what_was_knocked_from_its_hand():
    fight = duel("attacks=4", "attacks=6", "prop Pipe kind=weapon damage=1D8\ngive Pipe to Foe")
    always(fight.run("power slam rolled strike=10 drop=1"), "pick up")


def test_it_closes_the_distance_by_the_quickest_way():
    always(duel("attacks=3 at=0,0", "at=200,0"), "move")
    always(duel("ps=60 strength=supernatural attacks=3 spd=2 at=0,0", "at=200,0"), "jump")


def test_it_uses_the_scenery():
    always(duel(STRONG, setup="prop Car like=small car"), "power throw")
    always(duel("ps=20", setup="prop Lamp like=lamp post weight=400 damage=2D6x10 anchored=yes"), "tear down")


def test_it_dodges_only_a_blow_that_matters():
    setup = "prop Gun gun=yes damage=2D6\ngive Gun to Hero"
    for pools, verb in (("sdc=5000", "take"), ("sdc=5", "dodge")):
        always(duel("", f"auto=yes {pools}", setup, "scale=sdc").run("shoot rolled strike=8"), verb)
