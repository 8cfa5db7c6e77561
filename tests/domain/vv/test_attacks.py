"""The roll to hit, range, automatic fire, boomerangs, bolas and velocity."""

import pytest

from tests.domain.vv.arena import arena, armed, needed
from tests.support.fights import PUBLIC

HERE = "at=0,0"


@pytest.mark.parametrize(
    ("hero", "attack", "hp"),
    [
        ("accuracy=2", "modifier=-1 rolled strike=9", 495),
        ("accuracy=2", "modifier=-1 rolled strike=10", 500),
        ("skill=-5", "rolled strike=1", 495),
        ("skill=30", "rolled strike=19", 495),
        ("skill=30", "rolled strike=20", 500),
        ("damage_bonus=3", "rolled strike=2", 492),
        ("damage_bonus=-9", "rolled strike=2", 500),
    ],
)
def test_a_punch_of_5(hero, attack, hp):
    arena(hero=hero).run(f"punch Goon {attack} hth=5\n#= Goon hp={hp}")


@pytest.mark.parametrize(
    ("item", "attack", "strike", "hp"),
    [
        ("like=shotgun", "shoot Goon with Item", 2, 500),
        ("like=shotgun", "shoot Goon with Item", 1, 497),
        ("like=spear", "throw Item at Goon", 9, 500),
        ("like=spear", "throw Item at Goon", 8, 499),
        ("like=spear", "throw Item at Goon", 1, 492),
        ("like=spear weight=61", "throw Item at Goon", 8, 497),
        ("like=crossbow", "shoot Goon with Item", 8, 499),
        ("like=crossbow", "shoot Goon with Item", 1, 492),
        ("weight=121", "throw Item at Goon", 9, 500),
        ("weight=121", "throw Item at Goon", 8, 497),
    ],
)
def test_beyond_range(item, attack, strike, hp):
    fight = armed(item, hero="at=0,0 carry=100000 hth=1d10", goon="at=401,0")
    fight.run(f"{attack} rolled strike={strike} hth=5 damage=3\n#= Goon hp={hp}")


def test_a_distance_can_be_stated_without_positions():
    armed("like=shotgun").run("shoot Goon distance=101 rolled strike=2\n#= Goon hp=500")


@pytest.mark.parametrize("preset", ["sword", "big club", "battleaxe"])
@pytest.mark.parametrize(
    ("hero", "goon", "hp"),
    [
        ("", "at=1,0", 499),
        ("", "", 499),
        ("skilled_thrower=yes", "at=50,0", 492),
        ("skilled_thrower=yes", "at=51,0", 499),
    ],
)
def test_other_melee_weapons_need_a_skilled_thrower(preset, hero, goon, hp):
    fight = armed(f"like={preset}", hero=f"{HERE} {hero}", goon=goon)
    fight.run(f"throw Item at Goon rolled strike=8 hth=5 damage=3\n#= Goon hp={hp}\n#= Hero holding=")


@pytest.mark.parametrize(("item", "inches"), [("weight=250", 4), ("weight=2", 100), ("like=hand grenade", 100)])
def test_a_throw_carries_as_far_as_carry_over_weight(item, inches):
    fight = armed(item, hero=HERE).run(f"#! out_of_range throw Item to={inches + 0.01},0")
    fight.run(f"throw Item to={inches},0\n#= Item moved={inches} position={inches},0")


def test_a_plain_throw_goes_as_far_as_it_can():
    armed("weight=250").run("throw Item\n#= Item moved=4\n#= Hero holding=")


def test_an_object_must_be_within_carry():
    armed("weight=1000.5", "prop Safe weight=1000", "prop Vault weight=1001").run("""
        #! too_heavy strike Goon with Item
        #! too_heavy throw Item at Goon
        #! too_heavy pick up Vault
        #! against_rules strike Goon with Safe
        pick up Safe
        strike Goon with Safe
    """)


def test_a_gun_swung_is_a_brawling_weapon_and_a_sword_cannot_be_fired():
    armed("like=rifle").run("strike Goon with Item rolled strike=8 hth=5\n#= Goon hp=494")
    armed("like=sword").refuses("against_rules", "shoot Goon with Item")


def test_a_weapon_of_the_gms_own():
    fight = armed("damage=3d6 range=30 to_hit=2", hero=HERE, goon="at=30,0")
    fight.run("shoot Goon rolled strike=10 damage=4\n#= Goon hp=496")


def test_the_damage_bonus_is_left_out_where_an_object_does_its_own_damage_only():
    armed("weight=100", hero="damage_bonus=5").run("""
        strike Goon rolled strike=2 hth=1 damage=3
        #= Goon hp=491
        throw Item at Goon rolled strike=2 damage=3
        #= Goon hp=488
    """)


@pytest.mark.parametrize(
    ("item", "attack"),
    [
        ("like=rifle", "shoot Goon with Item"),
        ("like=bow", "shoot Goon with Item"),
        ("like=spear", "throw Item at Goon"),
        ("like=hand grenade", "throw Item at Goon"),
        ("weight=100", "strike Goon with Item"),
        ("weight=100", "punch Goon"),
    ],
)
def test_velocity_is_refused_on_other_weapons(item, attack):
    armed(item).run(f"#! against_rules {attack} velocity=100\n#! against_rules {attack} mph=100")


def test_a_ram_closes_the_distance_and_adds_velocity_to_hth():
    arena(hero=HERE, goon="at=150,0").run("""
        #! out_of_range ram Goon
        #! bad_command ram Goon velocity=200 mph=3
        ram Goon velocity=200 rolled strike=8 hth=5 velocity=9
        #= Goon hp=486
        #= Hero position=148,0
    """)


def test_a_burst_replaces_the_modifier_and_is_one_blow():
    fight = armed("like=rifle automatic=yes", hero="damage_bonus=1", defend="ask")
    assert needed(fight.run("shoot Goon rolled strike=20")) == 12
    assert needed(fight.run("shoot Goon shots=1 rolled strike=20")) == 8
    assert needed(fight.run("shoot Goon shots=3 rolled strike=10 damage=10,3,2")) == 10
    fight.run("take rolled knockout=100\n#= Goon hp=490 moved=6")


def test_a_burst_in_which_every_shot_goes_wide_misses():
    fight = armed("like=rifle automatic=yes", hero="damage_bonus=5")
    fight.run("shoot Goon shots=3 rolled strike=2 damage=1,2,2\n#= Goon hp=500\n#~ It misses")


@pytest.mark.parametrize("typed", ["12,2,5", "6,6,1,1,2,3"])
def test_a_burst_of_two_dice_a_shot_is_typed_by_shot_or_by_face(typed):
    armed("like=shotgun automatic=yes").run(f"shoot Goon shots=3 rolled strike=2 damage={typed}\n#= Goon hp=487")


def test_bad_bursts():
    armed("like=rifle").refuses("against_rules", "shoot Goon shots=2")
    armed("like=rifle automatic=yes damage=20d6").refuses("too_large", "shoot Goon shots=51")
    armed("like=shotgun automatic=yes").refuses("bad_roll", "shoot Goon shots=2 rolled strike=2 damage=1,7")
    for typed in ("11,1,1", "12", "1,2"):
        armed("like=rifle automatic=yes").refuses("bad_roll", f"shoot Goon shots=3 rolled strike=2 damage={typed}")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("strike=2 damage=9,2,1 incidental=5,6", "1 Incidental Effect "),
        ("strike=20 incidental=1,5,100", "2 Incidental Effects"),
    ],
)
def test_each_stray_shot_may_have_an_incidental_effect_for_the_gm(typed, told):
    fight = armed("like=rifle automatic=yes").run(f"shoot Goon shots=3 rolled {typed}\n#~ {told}")
    assert not any("Effect" in line for line in fight.last_report(PUBLIC).lines)


@pytest.mark.parametrize(
    ("throw", "expected"),
    [
        ("rolled strike=20 catch=15", "holder=Hero"),
        ("rolled strike=2 catch=15", "holder=Hero"),
        ("rolled strike=2 catch=16", "holder= position=0,0"),
        ("return=no rolled catch=1", "holder= position=9,0"),
    ],
)
def test_a_boomerang_is_caught_at_or_under_agility(throw, expected):
    fight = armed("like=boomerang", hero="agility=15 at=0,0", goon="at=9,0")
    fight.run(f"throw Item at Goon {throw}\n#= Item {expected}")


@pytest.mark.parametrize(("rule", "strike", "mark"), [("plain", 2, "-"), ("ensnare", 2, "+"), ("ensnare", 12, "-")])
def test_bolas_ensnare_only_by_the_house_rule(rule, strike, mark):
    armed("like=bolas", f"option bolas={rule}").run(
        f"throw Item at Goon rolled strike={strike}\n#= Goon {mark}ensnared"
    )
