"""Every row of every table, with the figures typed from the source text."""

import pytest

from tests.domain.vv.arena import arena, armed, needed, rolls

GIANT = "carry=1000000000 hth=1d10 at=0,0"


def assert_range(item, attack, inches, hero=GIANT):
    for distance, is_beyond in ((inches, False), (inches + 0.01, True)):
        fight = armed(item, hero=hero, goon=f"at={distance},0").run(attack)
        assert any("beyond its range" in line for line in fight.lines) == is_beyond


def test_the_fist():
    fight = arena().run("punch Goon rolled strike=8 hth=7\n#= Goon hp=493")
    assert (needed(fight), rolls(fight)) == (8, {"hth": "1d10"})


@pytest.mark.parametrize(
    ("preset", "to_hit", "damage"),
    [
        ("knife", 1, "1d2"),
        ("dagger", 1, "1d2"),
        ("club", 2, "1d4"),
        ("bludgeon", 2, "1d4"),
        ("sword", 2, "1d6"),
        ("big club", 3, "1d6"),
        ("hand axe", 1, "1d6"),
        ("hatchet", 1, "1d6"),
        ("battleaxe", 1, "1d8"),
        ("spear", 3, "1d4"),
    ],
)
def test_melee_weapons(preset, to_hit, damage):
    fight = armed(f"like={preset}").run("strike Goon with Item rolled strike=2 hth=7 damage=2\n#= Goon hp=491")
    assert (needed(fight), rolls(fight)) == (8 + to_hit, {"hth": "1d10", "damage": damage})


@pytest.mark.parametrize(
    ("preset", "to_hit", "damage", "agilities"),
    [
        ("pistol", 3, "1d8", 6),
        ("rifle", 4, "1d10", 10),
        ("energy pistol", 2, "1d10", 3),
        ("energy rifle", 3, "1d12", 5),
        ("shotgun", 2, "2d6", 1),
    ],
)
def test_guns(preset, to_hit, damage, agilities):
    fight = armed(f"like={preset}").run("shoot Goon with Item rolled strike=2 damage=5\n#= Goon hp=495")
    assert (needed(fight), rolls(fight)) == (8 + to_hit, {"damage": damage})
    assert_range(f"like={preset}", "shoot Goon with Item", 100 * agilities)


@pytest.mark.parametrize(
    ("preset", "attack", "to_hit", "damage", "inches"),
    [
        ("knife", "throw Item at Goon", 2, "1d2", 100),
        ("hand axe", "throw Item at Goon", 1, "1d6", 50),
        ("spear", "throw Item at Goon", 1, "1d4", 100),
        ("club", "throw Item at Goon", 1, "1d4", 50),  # The source lets a club be thrown, and gives it no row.
        ("boomerang", "throw Item at Goon", 2, "1", 100),
        ("boomerang", "throw Item at Goon return=no", 2, "1", 200),
        ("bolas", "throw Item at Goon", 3, "1d3", 100),
        ("bow", "shoot Goon with Item", 4, "1", 300),
        ("crossbow", "shoot Goon with Item", 5, "1d3", 400),
    ],
)
def test_muscle_powered_weapons(preset, attack, to_hit, damage, inches):
    fight = armed(f"like={preset}").run(f"{attack} rolled strike=2 hth=7 damage=1\n#= Goon hp=492")
    assert (needed(fight), rolls(fight)) == (8 + to_hit, {"hth": "1d10", "damage": damage})
    assert_range(f"like={preset}", attack, inches)


@pytest.mark.parametrize(
    ("preset", "to_hit", "damage", "steady", "radius", "lightest", "heaviest"),
    [
        ("hand grenade", 2, "1d10", "1d10", 2, 2, 3),
        ("small bomb", 3, "1d12", "1d12", 3, 3, 5),
        ("medium bomb", 4, "1d20", "1d20", 5, 5, 10),
        ("large bomb", 5, "2d20", "2d20", 8, 10, 20),
        ("small nuclear bomb", 10, "1d100", "3d20+40", 12, 20, 50),
        ("medium nuclear bomb", 15, "2d100", "6d20+80", 2640 // 5, 50, 100),
    ],
)
def test_explosives(preset, to_hit, damage, steady, radius, lightest, heaviest):
    for nukes, dice in (("standard", damage), ("steady", steady)):
        scene = (f"option nukes={nukes}", f"prop Bomb like={preset} at=0,0", f"add Far hp=500 at={radius + 0.01},0")
        fight = arena(*scene, goon=f"at={radius},0")
        assert lightest <= fight["Bomb"]["sheet"]["weight"] <= heaviest
        fight.run("detonate Bomb rolled dud=6 strike.Goon=2 strike.Far=1\n#= Far hp=500")
        assert (needed(fight), rolls(fight)) == (8 + to_hit, {"damage": dice})
        assert fight["Goon"]["pools"]["hp"] < 500


@pytest.mark.parametrize(("nukes", "dice", "left"), [("standard", "4d100", 496), ("steady", "3d100+100", 396)])
def test_the_large_nuclear_bomb_hits_everything(nukes, dice, left):
    scene = (f"option nukes={nukes}", "prop Bomb like=large nuclear bomb at=0,0", "add Nowhere hp=500")
    fight = arena(*scene, goon="at=900000,0").run("detonate Bomb rolled dud=6 strike.Goon=20 damage=4")
    fight.run(f"#= Goon hp={left}\n#= Nowhere hp={left}")
    assert rolls(fight) == {"damage": dice}
    assert fight["Bomb"]["sheet"]["weight"] > 100


@pytest.mark.parametrize(
    ("lightest", "heaviest", "to_hit", "damage", "agilities"),
    [
        (1, 30, 0, "1", 1),
        (31, 60, 0, "1d2", 2),
        (61, 120, 1, "1d3", 3),
        (121, 240, 1, "1d4", 4),
        (241, 480, 2, "1d6", 5),
        (481, 960, 2, "1d8", 6),
        (961, 1920, 3, "1d10", 7),
        (1921, 3840, 3, "1d12", 8),
        (3841, 7680, 4, "2d8", 9),
        (7681, 15360, 4, "2d10", 10),
        (15361, 30720, 5, "3d10", 11),
        (30721, 61440, 5, "4d10", 12),
        (61441, 122880, 6, "5d10", 13),
        (122881, 245760, 6, "6d10", 14),
        (245761, 491520, 7, "7d10", 15),
        (491521, 983040, 7, "8d10", 16),
        (983041, 1966080, 8, "9d10", 17),  # The table goes on by its own rule.
        (1966081, 3932160, 8, "10d10", 18),
    ],
)
def test_brawling_weapons(lightest, heaviest, to_hit, damage, agilities):
    hero = "carry=100000000000 hth=1d10"
    for weight in (lightest, heaviest):
        fight = armed(f"weight={weight}", hero=hero).run("strike Goon with Item rolled strike=2")
        assert (needed(fight), rolls(fight)) == (8 + to_hit, {"hth": "1d10", "damage": damage})
        fight.run("throw Item at Goon rolled strike=2")
        assert (needed(fight), rolls(fight)) == (8 + to_hit, {"damage": damage})
    assert_range(f"weight={heaviest}", "throw Item at Goon", 100 * agilities, f"{hero} at=0,0")


@pytest.mark.parametrize(
    ("slowest", "fastest", "bonus"),
    [
        (0, 30, None),
        (31, 60, "1d4"),
        (61, 120, "1d8"),
        (121, 240, "2d8"),
        (241, 480, "2d10"),
        (481, 960, "3d10"),
        (961, 1920, "4d10"),
        (1921, 3840, "5d10"),
        (3841, 7680, "6d10"),
        (7681, 15360, "7d10"),
        (15361, 30720, "8d10"),
        (30721, 61440, "9d10"),
        (61441, 122880, "10d10"),
        (122881, 245760, "11d10"),
        (245761, 491520, "12d10"),
        (491521, 983040, "13d10"),
        (983041, 1966080, "14d10"),  # The table goes on by its own rule.
    ],
)
def test_velocity(slowest, fastest, bonus):
    fight = armed("weight=20")
    assert rolls(fight.run(f"ram Goon velocity={slowest} rolled strike=2")).get("velocity") == bonus
    assert rolls(fight.run(f"throw Item at Goon velocity={fastest} rolled strike=2")).get("velocity") == bonus


@pytest.mark.parametrize(("mph", "bonus"), [("6.8", None), ("6.82", "1d4"), ("54", "2d8"), ("55", "2d10")])
def test_a_mile_an_hour_is_4_4_inches_a_turn(mph, bonus):
    assert rolls(arena().run(f"ram Goon mph={mph} rolled strike=2")).get("velocity") == bonus
