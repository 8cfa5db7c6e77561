"""How the autopilot plays."""

from random import Random

import pytest

from slugfest_domain import autopilot
from slugfest_domain.autopilot.playout import play_out
from tests.support.fights import Fight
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
    always(duel(STRONG, "spd=1", "prop Car like=small car"), "power throw")
    always(duel("ps=20", setup="prop Lamp like=lamp post weight=400 damage=2D6x10 anchored=yes"), "tear down")


@pytest.mark.parametrize("keys", ["spd=200", "spd=1 cover=yes"])
def test_it_heaves_nothing_at_one_who_would_get_away(keys):
    assert not any(text.startswith("power throw") for text in choices(duel(STRONG, keys, "prop Car like=small car")))


def test_a_blast_is_aimed_at_a_fighter_and_not_at_their_gun():
    setup = """
        ability Grenade for Hero like=shoot damage=3D6 range=120 spread=12
        prop Cannon gun=yes damage=4D6x10
        give Cannon to Foe
    """
    fight = duel("ps=10 at=0,0", "at=60,0", setup)
    assert all(fight["Cannon"]["id"] not in text for text in choices(fight)), choices(fight)


ARMED = "prop Gun gun=yes damage=4D6\ngive Gun to Hero\n"


def test_a_gunner_with_an_empty_gun_keeps_the_action_to_reload_it():
    setup = ARMED + 'prop Rifle gun=yes damage="2D6 M.D." pool.ammo=1 uses=ammo:1\ngive Rifle to Foe'
    fight = duel("sdc=0 hp=10 armor_mdc=20", "auto=yes attacks=4 sdc=500", setup, "scale=sdc")
    fight.run("turn Foe\nFoe: shoot Hero with Rifle rolled strike=2\nturn Hero\nHero: shoot Foe rolled strike=8")
    always(fight, "take")


@pytest.mark.parametrize(("condition", "verb"), [("", "take"), ("condition dazed on Foe skip=yes rounds=1", "dodge")])
def test_one_who_gets_no_turns_spends_actions_on_defence(condition, verb):
    fight = duel("", "auto=yes attacks=4 sdc=5000", ARMED, "scale=sdc")
    always(fight.run(f"{condition}\nHero: shoot rolled strike=8"), verb)


def test_it_dodges_only_a_blow_that_matters():
    setup = "prop Gun gun=yes damage=2D6\ngive Gun to Hero"
    for pools, verb in (("sdc=5000", "take"), ("sdc=5", "dodge")):
        always(duel("", f"auto=yes {pools}", setup, "scale=sdc").run("shoot rolled strike=8"), verb)


GUNNER = """
    add Mack side=p attacks=7 strike=4 dodge=5 hp=30 sdc=42 armor_mdc=770 defend={order}
    ability Boom for Mack like=shoot damage="3D6x10 M.D."
    add Grunt x8 side=c attacks=4 armor_mdc=80
    ability C-12 for Grunt* like=shoot damage="4D6 M.D."
"""


def test_a_gunner_in_heavy_armor_fires_and_does_not_dodge_the_fight_away():
    def wins(order):
        state = Fight("rifts", GUNNER.format(order=order), 1).state
        return sum(play_out(state, Random(seed), 50).standing == ("p",) for seed in range(10))

    assert wins("ask") >= 5
    assert wins("dodge") <= 1


def test_a_strong_fighter_with_a_better_gun_shoots():
    always(duel(STRONG, setup="prop Rifle gun=yes damage=2D6x10\ngive Rifle to Hero"), "shoot")


def test_it_steps_up_with_a_blade_and_does_not_throw_it():
    fight = duel("spd=20 attacks=4 at=0,0", "at=30,0", "prop Sword kind=weapon damage=4D6 weight=3\ngive Sword to Hero")
    assert all(text.startswith("strike") and 'step="near"' in text for text in choices(fight)), choices(fight)


@pytest.mark.parametrize(
    ("keys", "friend", "counters"), [("auto=yes", True, True), ("", True, False), ("auto=yes", False, False)]
)
def test_only_the_autopilot_counters_a_shot_that_would_be_the_last_and_not_for_a_draw(keys, friend, counters):
    setup = "prop Gun gun=yes damage=10D6\ngive Gun to Hero\nprop Pistol gun=yes damage=4D6\ngive Pistol to Foe"
    fight = duel("sdc=10 hp=10", f"side=them attacks=4 sdc=0 hp=8 defend=best {keys}", setup, "scale=sdc")
    if friend:
        fight.run("add Friend side=them")
    story = "\n".join(fight.run("shoot Foe rolled strike=20 damage=12").lines)
    assert ("counter" in story) == counters, story
