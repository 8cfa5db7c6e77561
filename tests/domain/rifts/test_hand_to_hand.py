"""Paired weapons, the other moves of a trained fighter, and the house rules."""

import pytest

from tests.support.rifts import dice_rolled, duel

ASK = "scale=sdc"
BLADES = """
    prop Kris kind=weapon damage=1D6
    prop Sabre kind=weapon damage=1D8
    give Kris to Hero
    give Sabre to Hero
"""
GUN = "prop Gun kind=weapon gun=yes damage=2D6\ngive Gun to Hero"


@pytest.mark.parametrize(
    ("strike", "answer", "left"),
    [
        (12, "take", 35),
        (20, "take", 20),
        (12, "parry rolled parry=12", 41),
        (12, "parry rolled parry=11", 35),
        (12, "dodge rolled dodge=12", 50),
    ],
)
def test_paired_weapons(strike, answer, left):
    duel("paired=yes ps=17", "attacks=4 sdc=50", BLADES, ASK).run(f"""
        strike Foe with Kris second=Sabre rolled strike={strike} damage=4 second=7
        {answer}
        #= Foe sdc={left}
        #= Hero actions_left=59
    """)


@pytest.mark.parametrize("answer", ["parry", "entangle"])
@pytest.mark.parametrize(("pull", "left"), [(10, 42), (11, 46)])
def test_the_second_weapon_lands_as_it_was_meant_when_the_first_is_met(answer, pull, left):
    duel("paired=yes", "attacks=4 sdc=50 entangle=0", BLADES, ASK).run(f"""
        strike Foe with Kris second=Sabre pull=half rolled strike=12 second=8 pull={pull}
        {answer} rolled {answer}=12
        #= Foe sdc={left}
    """)


def test_a_pair_takes_training_and_two_weapons_in_hand():
    duel("", "", f"{BLADES}\n{GUN}\nprop Axe kind=weapon damage=1D6").run("""
        #! against_rules strike Foe with Kris second=Sabre
        set Hero paired=yes
        #! against_rules strike Foe with Kris second=Kris
        #! against_rules strike Foe with Kris second=Axe
        #! against_rules strike Foe with Kris second=Gun
        #! against_rules strike Foe with Kris second=Foe
    """)


def test_disarming():
    duel("", "attacks=4 sdc=50", "prop Axe kind=weapon damage=1D6\ngive Axe to Foe", ASK).run("""
        disarm Foe rolled strike=5
        parry rolled parry=4
        #= Foe holding= sdc=50
        #= Hero holding= actions_left=59
    """)


def test_a_body_flip():
    fight = duel("ps=18", "attacks=4 sdc=50 weight=360", options=ASK)
    fight.run("body flip Foe rolled strike=9 damage=5\ntake roll-with=yes rolled roll-with=9")
    assert dice_rolled(fight) == ["1D6"]
    fight.run("""
        #= Foe sdc=46 actions_left=2
        #= encounter +initiative_lost turn=Hero
        set Foe weight=361
        #! too_heavy body flip Foe
    """)


@pytest.mark.parametrize(
    ("sheet", "pull", "roll", "left"),
    [
        ("", "half", 11, 46),
        ("", "quarter", 11, 48),
        ("", "none", 11, 50),
        ("", "none", 10, 42),
        ("pull_punch=2", "none", 9, 50),
    ],
)
def test_a_pulled_blow(sheet, pull, roll, left):
    duel(sheet, "sdc=50").run(f"kick pull={pull} rolled strike=9 damage=8 pull={roll}").expect(f"Foe sdc={left}")


@pytest.mark.parametrize(
    ("blow", "damage", "outcome"),
    [("power slam", 15, "sdc=40 actions_left=2 moved=20"), ("body flip", 5, "sdc=45 actions_left=3")],
)
def test_a_pulled_knockdown_still_knocks_down(blow, damage, outcome):
    fight = duel("ps=20", "attacks=4 sdc=50").run(f"{blow} Foe pull=half rolled strike=9 damage={damage} pull=11")
    fight.expect(f"Foe {outcome}")


@pytest.mark.parametrize(("parry", "outcome"), [(12, "holding=Rock sdc=50"), (11, "holding= sdc=44")])
def test_catching(parry, outcome):
    duel("ps=20", "attacks=4 sdc=50", "prop Rock weight=100\ngive Rock to Hero", ASK).run(f"""
        throw Rock at Foe rolled strike=12 damage=6
        set Foe ps=9
        #! too_heavy catch
        set Foe ps=10
        catch rolled parry={parry}
        #= Foe {outcome} actions_left=3
    """)


def test_a_power_throw_can_be_caught_and_a_punch_cannot():
    duel("ps=20 strength=superhuman", "attacks=4", "prop Rock weight=100", ASK).run("""
        punch rolled strike=9
        #! against_rules catch
        take
        turn Hero
        power throw Rock at Foe rolled strike=9
        catch rolled parry=9
        #= Foe holding=Rock
    """)


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [("dodge", "sdc=46 actions_left=4"), ("dodge paid=yes", "sdc=50 actions_left=3")],
)
def test_a_paid_dodge_has_the_full_bonus(answer, outcome):
    fight = duel("", "attacks=4 sdc=50 auto_dodge=1 dodge=6", options=ASK)
    fight.run(f"punch rolled strike=12 damage=4\n{answer} rolled dodge=6").expect(f"Foe {outcome}")


@pytest.mark.parametrize(("order", "strike", "left"), [("best", 19, 3), ("best", 8, 4), ("dodge", 19, 4)])
def test_only_the_best_defence_pays_for_a_dodge(order, strike, left):
    fight = duel("at=0,0", f"attacks=4 sdc=0 hp=8 auto_dodge=0 dodge=10 defend={order} at=99,0", GUN)
    fight.run(f"shoot rolled strike={strike}").expect(f"Foe actions_left={left}")


def test_entangling():
    duel("", "attacks=4 sdc=50 entangle=2", options=ASK).run("""
        punch rolled strike=12
        entangle rolled entangle=10
        #= Hero +entangled
        #= Foe sdc=50 actions_left=3
        Foe: wait
        #! against_rules punch
        #! against_rules move to=1,1
        untangle rolled dodge=11 entangle=10
        #= Hero +entangled
        Foe: wait
        untangle rolled dodge=12 entangle=10
        #= Hero -entangled actions_left=57
        undo
        damage Foe 60
        #= Hero -entangled
        turn Hero
        punch Foe
    """)


def test_only_the_trained_entangle():
    duel("", "attacks=4", options=ASK).run("punch rolled strike=12\n#! against_rules entangle")


def test_a_leap_kick():
    duel().refuses("against_rules", "leap kick Foe")
    fight = duel("leap_kick=yes ps=17", "sdc=50").run("leap kick Foe rolled strike=9 damage=20")
    assert dice_rolled(fight) == ["3D8"]
    fight.run("#= Foe sdc=28\n#= Hero actions_left=58")


def test_a_knockout_leaves_one_action_and_no_bonuses():
    duel("knockout=18", "attacks=4 strike=9").run("""
        punch knockout=yes rolled strike=17
        #= Foe -reeling
        turn Hero
        punch knockout=yes rolled strike=18 stun=2
        #= Foe +reeling actions_left=1
        Foe: punch Hero rolled strike=4
        #= Hero sdc=1000
        new round
        #= Foe +reeling actions_left=1
        new round
        #= Foe -reeling actions_left=4
    """)


@pytest.mark.parametrize(
    ("foe", "strike", "pools"),
    [
        ("", 19, "sdc=50 hp=22"),
        ("", 20, "sdc=50 hp=22"),
        ("", 18, "sdc=46 hp=30"),
        ("armor=9 ar=5", 19, "sdc=46 hp=30"),
    ],
)
def test_a_death_blow(foe, strike, pools):
    fight = duel("death_blow=19", f"sdc=50 hp=30 {foe}").run(f"punch death_blow=yes rolled strike={strike} damage=4")
    fight.run(f"#= Foe {pools}\n#= Hero actions_left=58")


@pytest.mark.parametrize("declared", ["knockout", "death_blow"])
def test_a_knockout_and_a_death_blow_must_be_learned(declared):
    duel().refuses("against_rules", f"punch {declared}=yes")


# House rules


@pytest.mark.parametrize(
    ("option", "feet", "lowest_dodge"),
    [
        ("", 10, 19),
        ("", 50, 14),
        ("", 51, 9),
        ("dodge_point_blank=2", 10, 11),
        ("dodge_close=0", 50, 9),
        ("dodge_far=8", 51, 17),
    ],
)
def test_the_penalties_to_dodge_gunfire(option, feet, lowest_dodge):
    duel("at=0,0", f"attacks=4 sdc=50 at={feet},0", GUN, f"{ASK} {option}").run(f"""
        shoot rolled strike=9 damage=5
        dodge rolled dodge={lowest_dodge}
        #= Foe sdc=50
        turn Hero
        shoot rolled strike=9 damage=5
        dodge rolled dodge={lowest_dodge - 1}
        #= Foe sdc=45
    """)


@pytest.mark.parametrize(
    ("option", "command", "outcome"),
    [
        ("critical_multiplier=3", "punch Foe rolled strike=20 damage=1", "Foe sdc=32"),
        ("critical_multiplier=1.5", "punch Foe rolled strike=20 damage=2", "Foe sdc=40"),
        ("", "throw Dart at Foe rolled strike=9 damage=4", "Foe sdc=46"),
        ("thrown_damage=bonus", "throw Dart at Foe rolled strike=9 damage=4", "Foe sdc=41"),
        ("thrown_damage=weight", "throw Dart at Foe rolled strike=9 damage=6", "Foe sdc=44"),
        ("", "shoot Axe with Gun rolled strike=12", "Foe holding="),
        ("shot_disarms=no", "shoot Axe with Gun rolled strike=12", "Foe holding=Axe"),
        ("called_shot=15", "shoot Axe with Gun rolled strike=14", "Foe holding=Axe"),
        ("called_shot=15", "shoot Foe with Gun part=horn rolled strike=14 damage=2", "Foe sdc=48 horn=9"),
    ],
)
def test_house_rules_of_attack(option, command, outcome):
    setup = f"{GUN}\nprop Dart like=dart\ngive Dart to Hero\nprop Axe kind=weapon\ngive Axe to Foe"
    duel("ps=20", "sdc=50 part.horn=9", setup, f"defend=take {option}").run(command).expect(outcome)


@pytest.mark.parametrize(("harms", "left"), [("yes", 7), ("no", 12)])
def test_whether_a_parry_harms_the_weapon(harms, left):
    setup = "prop Blade like=vibro-blade\ngive Blade to Foe"
    fight = duel("punch=5md", "attacks=4", setup, f"parry_harms_weapon={harms}")
    fight.run("punch rolled strike=9\nparry with Blade rolled parry=9").expect(f"Blade mdc={left}")


@pytest.mark.parametrize(
    ("option", "sheet", "mark"),
    [
        ("", "ps=39 strength=supernatural", "+held"),
        ("break_hold=1.5", "ps=30", "-held"),
        ("break_hold=1.5", "ps=29", "+held"),
        ("hold_strength=yes", "ps=10 strength=supernatural", "-held"),
        ("hold_strength=yes", "ps=13 strength=superhuman", "+held"),
        ("hold_strength=yes", "ps=20 strength=extraordinary", "-held"),
    ],
)
def test_the_strength_that_breaks_a_hold(option, sheet, mark):
    fight = duel("ps=20", f"attacks=4 {sheet}", options=f"defend=take {option}")
    fight.run("grab Foe rolled strike=9\nFoe: break free").expect(f"Foe {mark}")
