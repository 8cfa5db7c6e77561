"""What a sheet derives, and the punch tables."""

import pytest

from tests.support.fights import Fight
from tests.support.rifts import dice_rolled, duel


@pytest.mark.parametrize(
    ("strength", "ps", "weights", "carry", "lift"),
    [
        ("normal", 9, "heroes", 90, 180),
        ("normal", 16, "heroes", 160, 320),
        ("normal", 17, "heroes", 340, 680),
        ("augmented", 16, "heroes", 160, 320),
        ("augmented", 17, "heroes", 340, 680),
        ("robotic", 16, "heroes", 160, 320),
        ("robotic", 17, "heroes", 425, 425),
        ("extraordinary", 20, "heroes", 2000, 4000),
        ("superhuman", 17, "heroes", 3400, 5100),
        ("supernatural", 24, "heroes", 7200, 12000),
        ("supernatural", 17, "rifts", 340, 680),
        ("supernatural", 18, "rifts", 900, 1800),
    ],
)
def test_carry_and_lift(strength, ps, weights, carry, lift):
    fight = Fight("rifts", f"option weights={weights}\nadd Hero ps={ps} strength={strength}")
    fight.expect(f"Hero carry={carry} lift={lift}")


@pytest.mark.parametrize(("ps", "bonus"), [(3, 0), (15, 0), (16, 1), (40, 25)])
def test_damage_bonus(ps, bonus):
    Fight("rifts", f"add Hero ps={ps}").expect(f"Hero damage_bonus={bonus}")


def test_stated_values_win_and_hit_points_default_to_endurance():
    fight = Fight("rifts", "add Hero ps=30 pe=14 carry=5 lift=7 damage_bonus=2")
    fight.expect("Hero carry=5 lift=7 damage_bonus=2 hp=14")


# fmt: off
TABLES = {
    ("supernatural", "mega"): [
        (1, 15, "1D6", "4D6", "1D4 M.D."),
        (16, 20, "3D6", "1D6 M.D.", "2D6 M.D."),
        (21, 25, "4D6", "2D6 M.D.", "4D6 M.D."),
        (26, 30, "5D6", "3D6 M.D.", "6D6 M.D."),
        (31, 35, "5D6", "4D6 M.D.", "1D4x10 M.D."),
        (36, 40, "6D6", "5D6 M.D.", "1D6x10 M.D."),
        (41, 50, "1D6x10", "6D6 M.D.", "2D4x10 M.D."),
        (51, 60, "1D6 M.D.", "1D6x10 M.D.", "2D6x10 M.D."),
        (61, 70, "1D6 M.D.", "1D6x10+10 M.D.", "2D6x10+20 M.D."),
        (71, 80, "1D6 M.D.", "1D6x10+20 M.D.", "2D6x10+40 M.D."),
    ],
    ("robotic", "mega"): [
        (1, 15, "1D6", "2D6", "4D6"),
        (16, 20, "2D6", "1 M.D.", "1D6 M.D."),
        (21, 25, "6D6", "1D4 M.D.", "2D4 M.D."),
        (26, 30, "1D4 M.D.", "1D6 M.D.", "2D6 M.D."),
        (31, 35, "1D4 M.D.", "2D4 M.D.", "4D4 M.D."),
        (36, 40, "1D4 M.D.", "2D6 M.D.", "4D6 M.D."),
        (41, 50, "1D6 M.D.", "3D6 M.D.", "1D6x10 M.D."),
        (51, 99, "2D6 M.D.", "6D6 M.D.", "2D6x10 M.D."),
    ],
    ("augmented", "mega"): [
        (1, 23, None, "1D4", "1D4x2"),
        (24, 24, "1D4", "1D4", "1 M.D."),
        (25, 27, "1D4", "1D4", "1D4 M.D."),
        (28, 30, "1D4", "1D4", "1D6 M.D."),
        (31, 40, "1D4", "1D4", "2D4 M.D."),
        (41, 50, "1D4", "1D4 M.D.", "3D4 M.D."),
        (51, 99, "1D4", "1D8 M.D.", "4D4 M.D."),
    ],
    ("supernatural", "sdc"): [
        (1, 15, None, "1D6", "2D6"),
        (16, 20, None, "2D6", "4D6"),
        (21, 25, None, "3D6", "6D6"),
        (26, 30, None, "4D6", "1D4x10"),
        (31, 35, None, "5D6", "1D6x10"),
        (36, 40, None, "6D6", "2D4x10"),
        (41, 50, None, "1D6x10", "2D6x10"),
        (51, 60, None, "2D4x10", "3D6x10"),
        (61, 99, None, "2D6x10", "4D6x10"),
    ],
    ("robotic", "sdc"): [(1, 99, None, "1D4", "1D4x2")],
    ("augmented", "sdc"): [(1, 99, None, "1D4", "1D4x2")],
    ("superhuman", "mega"): [(1, 99, None, "1D4", "1D4x2")],
}
# fmt: on
ROWS = [(*table, ps, row[2:]) for table, rows in TABLES.items() for row in rows for ps in sorted(set(row[:2]))]


@pytest.mark.parametrize(("strength", "scale", "ps", "figures"), ROWS)
def test_punch_tables_at_both_ends_of_every_row(strength, scale, ps, figures):
    fight = duel(f"ps={ps} strength={strength}", options=f"scale={scale} defend=take")
    for verb, expected in zip(("restrained punch", "punch", "power punch"), figures, strict=True):
        if expected is None:
            fight.refuses("against_rules", verb)
        else:
            fight.do(f"{verb} rolled strike=10")
            assert dice_rolled(fight) == [expected]


@pytest.mark.parametrize(
    ("sheet", "verb", "expected"),
    [
        ("ps=20", "kick", "1D8"),
        ("ps=20", "power kick", "1D8x2"),
        ("ps=31 strength=supernatural", "headbutt", "1D4"),
        ("ps=31 strength=supernatural", "kick", "4D6 M.D."),
        ("ps=31 strength=supernatural", "power kick", "1D4x10 M.D."),
        ("ps=31 strength=supernatural punch=7D6md", "kick", "7D6 M.D."),
        ("punch=2D6", "power punch", "2D6x2"),
        ("punch=2D6", "kick", "1D8"),
        ("kick=3D4", "kick", "3D4"),
    ],
)
def test_kicks_headbutts_and_stated_dice(sheet, verb, expected):
    fight = duel(sheet, options="defend=take").run(f"{verb} rolled strike=10")
    assert dice_rolled(fight) == [expected]
