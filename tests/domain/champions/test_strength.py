"""The sheet, the Strength chart, throws and jumps."""

import pytest

from tests.support.fights import PUBLIC, Fight


def fight(script):
    return Fight("champions", script)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "pd=2 ed=2 cv=3 rec=4 spd=2 body=10 end=20 stun=20 rpd=0 red=0 int=10 ego=10 pre=10 com=10 weight=100"),
        ("con=22", "ed=4"),
        ("con=23", "ed=5 end=46"),
        ("str=13 con=13", "pd=3 rec=6 stun=24"),
        ("str=12 con=12", "pd=2 rec=4 stun=22"),
        ("str=25 con=25 body=11", "stun=37"),
        ("dex=19", "cv=6 spd=2.9"),
        ("dex=20", "cv=7 spd=3"),
        ("str=-20", "pd=0 damage_dice=0 jump=0 killing_dice=0 stun=5"),
        ("str=12", "damage_dice=2 jump=2"),
        ("str=13", "damage_dice=3 jump=3"),
        ("str=19", "killing_dice=0"),
        ("str=20", "killing_dice=1"),
        ("str=39", "killing_dice=1"),
        ("str=50", "damage_dice=10 killing_dice=2"),
        ("str=70", "jump=14"),
        ("str=125", "damage_dice=25 jump=25 killing_dice=6"),
        ("pd=20 ed=15 cv=9 rec=11 spd=5.5 end=7 stun=8", "pd=20 ed=15 cv=9 rec=11 spd=5.5 end=7 stun=8"),
    ],
)
def test_figured_values(keys, expected):
    fight(f"add Ann {keys}\n#= Ann {expected}")


@pytest.mark.parametrize(
    ("strength", "kilograms"),
    [
        *[(-20, 1.6), (-15, 3.1), (-10, 6.3), (-5, 12.5), (-1, 21.8), (0, 25), (1, 29), (5, 50), (10, 100), (12, 132)],
        *[(15, 200), (18, 303), (20, 400), (45, 12_800), (100, 26_214_400), (105, 52_428_800), (101, 30_112_438)],
        (300, 28_823_037_615_171_174_400),
    ],
)
def test_lift(strength, kilograms):
    assert fight(f"add Ann str={strength}")["Ann"]["derived"]["lift"] == kilograms


@pytest.mark.parametrize(
    ("load", "needed"),
    [
        *[("like=football", -20), ('like="shot put"', -10), ("weight=100", 10), ("like=motorcycle", 20)],
        *[("like=car", 30), ('like="jet fighter"', 45), ('like="battle cruiser"', 100)],
        *[("like=girder", 25), ('like="manhole cover"', 5), ("weight=107", 10), ("weight=108", 11), ("weight=0", -73)],
    ],
)
def test_the_strength_that_just_lifts_a_thing_cannot_throw_it(load, needed):
    fight(f"""
        add Weak str={needed - 1} dex=12
        add Able str={needed} dex=11
        prop Load {load}
        start
        #! too_heavy pick up Load
        #~ takes STR {needed} to lift
        wait
        pick up Load
        wait
        #! out_of_range Able: throw Load
    """)


@pytest.mark.parametrize(
    ("keys", "load", "forward", "up"),
    [
        ("str=0", "like=football", 40, 20),
        ("str=0", 'like="shot put"', 20, 10),
        ("str=11", "weight=100 balanced=yes", 2, 1),
        ("str=30", "like=girder", 10, 5),
        ("str=30", 'like="manhole cover"', 50, 25),
        ("str=35", "like=car", 2, 1),
        ("str=36", "like=car", 2, 1),
        ("str=37", "like=car", 3, 1),
        ("str=38", "like=car", 3, 2),
        ("str=130", 'like="battle cruiser"', 12, 6),
        ("lift=25600", "like=car", 8, 4),
    ],
)
def test_throwing_distance(keys, load, forward, up):
    fight(f"""
        add Ann {keys} end=100 at=1,1
        prop Load {load}
        give Load to Ann
        start
        throw Load
        #= Load moved={forward} position={1 + forward},1 holder=
        #! against_rules throw Load
        give Load to Ann
        throw Load direction=up
        #= Load moved={up} position=1,1 holder=
    """)


def test_a_thrown_thing_does_the_throwers_dice_within_its_range():
    fight("""
        option defend=take
        add Ann str=20 dex=18 at=0,0
        add Near body=20 at=6,0
        add Far dex=9 at=11,0
        prop Knife weight=50 damage=1D6 killing=yes
        give Knife to Ann
        start
        #! out_of_range throw Knife at Far
        throw Knife at Near rolled strike=12 damage=3,3,3,3 knockback=12
        #= Near stun=20 body=18
        #= Knife moved=6 position=6,0
        #= Ann end=16 holding=
    """)


def test_a_grabbed_fighter_is_thrown_as_100_unbalanced_kilograms():
    fight("""
        option defend=take
        add Ann str=30 dex=18
        add Bob
        start
        grab Bob rolled strike=13
        #= Ann holding=Bob end=14
        #= Bob stun=20
        #! against_rules Bob: move to=1,1
        escape rolled escape.Bob=6,6 escape.Ann=1,1,2,2,2,2
        #= Ann holding=Bob
        #! against_rules grab Bob
        throw Bob
        #= Bob moved=8 stun=20 holder= +prone
        #! against_rules Bob: escape
    """)


def test_more_body_than_the_holder_breaks_a_grab():
    fight(
        "add Ann\nadd Bob dex=11\nstart\ngive Bob to Ann\nescape rolled escape.Bob=6,2 escape.Ann=5,5\n#= Bob holder="
    )


def test_a_thrown_fighter_shares_the_blow():
    fight("""
        option defend=take
        add Ann str=15 dex=18
        add Bob
        prop Wall body=2 def=1
        give Bob to Ann
        start
        throw Bob at Wall rolled strike=17 damage=4,4,4
        #= Bob stun=10 body=9
        #= Wall body=0 +destroyed
    """)


def test_jumps_and_moves():
    fight("""
        add Ann str=70 end=100 at=0,0
        start
        jump
        #= Ann moved=14 position=14,0
        jump direction=up
        #= Ann moved=7 position=14,0
        #! out_of_range jump to=14,15
        jump to=14,14
        #! out_of_range move to=14,21
        move to=14,20
        #= Ann moved=6 position=14,20
    """)


def test_a_refusal_does_not_give_away_a_closed_sheet():
    scene = fight("add Ann dex=11\nadd Bob weight=777\ngive Bob to Ann\nstart")
    assert "777" in scene.refuses("too_heavy", "throw Bob")
    assert "777" not in scene.refuses("too_heavy", "throw Bob", scene.player("Ann"))
    assert "777" not in str(scene.view(PUBLIC))
