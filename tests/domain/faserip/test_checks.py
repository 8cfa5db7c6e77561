"""Slam, Stun and Kill; dying and waking."""

import pytest

from tests.domain.faserip.duels import armed, duel, finish_round


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        (1, "moved=10 +stunned"),
        (2, "moved=6 -stunned"),
        (35, "moved=6"),
        (36, "moved=1"),
        (65, "moved=1 -staggered"),
        (66, "moved=0 +staggered"),
        (94, "moved=0 +staggered"),
        (95, "moved=0 -staggered"),
    ],
)
def test_slam(roll, expected):
    duel().run(f"blunt Golem rolled strike=66 slam={roll} stun=36\n#= Golem health=970 {expected}")


def test_the_worst_slam_is_never_shorter_than_a_grand_slam():
    duel("strength=ShY").run("blunt Golem rolled strike=66 slam=1 stun=95\n#= Golem moved=14")


def test_a_staggered_fighter_recovers_next_round():
    fight = duel().run("blunt Golem rolled strike=66 slam=66\n#= encounter turn=Golem")
    finish_round(fight).expect("Golem -staggered")


@pytest.mark.parametrize(("worst_on", "roll", "moved"), [(0, 1, 6), (5, 5, 10), (5, 6, 6)])
def test_worst_on(worst_on, roll, moved):
    duel("", "", f"option worst_on={worst_on}").run(f"blunt Golem rolled strike=66 slam={roll}\n#= Golem moved={moved}")


def test_karma_lifts_a_roll_off_the_worst_result():
    duel(defend="ask").run("blunt Golem rolled strike=66\n+roll/sl karma=10 rolled slam=1\n#= Golem moved=6 karma=8")


@pytest.mark.parametrize(
    ("armor", "attackers", "defenders", "lands"),
    [
        (0, "", "", "2,0"),
        (0, "direction=north", "", "1,1"),
        (0, "direction=N", "direction=south", "1,1"),
        (0, "", "direction=south", "2,0"),
        (0, "direction=south-west", "", "0.29,-0.71"),
        (0, "direction=up", "", "1,0"),
        (30, "direction=north", "direction=west", "0,0"),
        (30, "direction=north", "", "2,0"),
        (30, "", "direction=down", "1,0"),
    ],
)
def test_the_attacker_picks_the_direction_only_if_damage_was_done(armor, attackers, defenders, lands):
    duel("at=0,0", f"at=1,0 armor={armor}", defend="ask").run(f"""
        blunt Golem {attackers} rolled strike=66
        +roll/sl {defenders} rolled slam=36
        #= Golem moved=1 position={lands}
    """)


@pytest.mark.parametrize(("roll", "rounds"), [(1, 30), (2, 3), (35, 3), (36, 1), (65, 1), (66, 0), (95, 0)])
def test_stun(roll, rounds):
    fight = duel().run(f"blunt Golem rolled strike=95 stun={roll} rounds=3")
    for _ in range(rounds + 1 if rounds else 0):
        fight.expect("Golem +stunned")
        fight.refuses("not_your_turn", "Golem: wait")
        finish_round(fight)
    fight.expect("Golem -stunned")


@pytest.mark.parametrize("rounds", [(2, 7), (7, 2)])
def test_overlapping_stuns_keep_the_later_end(rounds):
    fight = duel()
    for count in rounds:
        fight.do(f"Golem: +roll/st rolled stun=2 rounds={count}")
    assert fight["Golem"]["effects"]["stunned"]["last_round"] == 8


LOSS, SPARED = "endurance_rank=excellent +dying", "endurance_rank=remarkable -dying"


@pytest.mark.parametrize(
    ("command", "roll", "expected"),
    [
        ("energy Golem", 1, f"{LOSS} health=0 +unconscious -dead"),
        ("energy Golem", 2, f"{LOSS} health=990 -unconscious"),
        ("energy Golem", 35, LOSS),
        ("energy Golem", 36, SPARED),
        ("throw Tool at Golem", 36, SPARED),
        ("edged Golem", 36, LOSS),
        ("shoot Golem", 65, LOSS),
        ("shoot Golem", 66, SPARED),
        ("edged Golem", 95, SPARED),
    ],
)
def test_kill(command, roll, expected):
    fight = duel("", "", armed("damage=10 edged=yes gun=yes"))
    fight.run(f"{command} rolled strike=95 kill={roll}\n#= Golem {expected}")


def test_a_prompt_takes_only_its_own_check_and_may_chain():
    duel(defend="ask").run("""
        blunt Golem rolled strike=66
        #= encounter prompt=Golem options='slam check'
        #! not_your_turn Golem: +roll/st
        #! not_your_turn Titan: +roll/sl
        #! not_your_turn Golem: wait
        #! against_rules +roll/sl karma=19
        +roll/sl rolled slam=1
        #= encounter prompt=Golem options='stun check'
        take rolled stun=66
        #= encounter prompt= turn=Golem
    """)


def test_checks_on_the_spot_cost_nothing_and_leave_the_turn_alone():
    duel().run("""
        Golem: +roll/sl strength=Un rolled slam=2
        #= Golem moved=10 actions_left=1
        Golem: +roll/ki rolled kill=36
        #= Golem -dying
        Golem: +roll/ki edged=yes rolled kill=36
        #= Golem +dying
        Golem: +roll/st karma=10 rolled stun=26
        #= Golem +stunned karma=8
        #= encounter turn=Titan
    """)


@pytest.mark.parametrize(("command", "expected"), [("edged Golem", LOSS), ("blunt Golem", SPARED)])
def test_health_stops_at_0_with_a_kill_check(command, expected):
    fight = duel("", "health=7", armed("like=knife"))
    fight.run(f"{command} rolled strike=36 kill=36\n#= Golem health=0 +unconscious {expected}")


def test_a_killing_blow_that_also_fells_the_target_calls_for_one_check():
    duel("", "health=7", armed("like=knife"), defend="ask").run("""
        edged Golem rolled strike=95
        #= encounter prompt=Golem
        +roll/ki rolled kill=1
        #= Golem endurance_rank=excellent
        #= encounter prompt= turn=Extra
    """)


def test_a_slam_that_fells_the_target_comes_before_the_kill_check():
    duel("", "health=7", defend="ask").run("""
        blunt Golem rolled strike=66
        +roll/sl rolled slam=36
        #= encounter options='kill check'
        +roll/ki rolled kill=66
        blunt Golem rolled strike=51
        #= encounter prompt=
    """)


def dying(keys=""):
    return duel("", keys).run("Golem: +roll/ki rolled kill=2\n#= Golem +dying\n#! not_your_turn Golem: wait")


def test_dying_takes_a_rank_at_the_end_of_each_later_round():
    fight = dying("endurance=Typical")
    for rank in ("poor", "feeble", "shift 0"):
        finish_round(fight).expect(f'Golem endurance_rank="{rank}" -dead')
    finish_round(fight).run("#= Golem +dead -dying\n#! against_rules aid Golem\n#! against_rules Golem: +roll/ki")


def test_a_loss_lowers_a_stated_rank_and_a_class_rank():
    dying("endurance_rank=Good").expect("Golem endurance_rank=typical")
    duel("", "endurance=1000").run("Golem: +roll/ki rolled kill=1\n#= Golem endurance_rank='shift z'")


def test_later_checks_use_the_lowered_rank():
    dying().run("Golem: +roll/sl rolled slam=40\n#= Golem moved=3")


def test_aid_stops_the_loss_but_restores_nothing():
    fight = dying().run("#! against_rules aid Extra\naid Golem\n#= Golem -dying\n#= encounter turn=Golem")
    finish_round(finish_round(fight)).expect("Golem endurance_rank=excellent")


def test_50_karma_holds_it_off_for_a_round():
    fight = dying("karma=99").run("Golem: hold on\n#= Golem karma=49\n#! against_rules Titan: hold on")
    finish_round(finish_round(fight)).expect("Golem endurance_rank=excellent +dying")
    fight.refuses("against_rules", "Golem: hold on")
    finish_round(fight).expect("Golem endurance_rank=good")


def knocked_out(kill):
    return duel("strength=100", "health=90 endurance=28").run(f"blunt Golem rolled strike=36 kill={kill} rounds=2")


def test_a_fighter_wakes_on_green_with_health_equal_to_endurance():
    fight = knocked_out(kill=66)
    for _ in range(2):
        finish_round(fight, "wake=100").expect("Golem +unconscious")
    finish_round(fight, "wake=35 rounds=1").expect("Golem +unconscious")
    finish_round(fight, "wake=36").expect("Golem -unconscious health=28")


def test_the_dying_do_not_wake_until_aided():
    fight = knocked_out(kill=2)
    for _ in range(3):
        finish_round(fight, "wake=100").expect("Golem +unconscious")
    finish_round(fight.run("aid Golem"), "wake=51").expect("Golem -unconscious health=6")


def test_a_blow_that_fells_still_slams_and_the_prompt_says_why_it_asks():
    fight = duel("", "health=5", defend="ask").run("blunt Golem rolled strike=66\n#= Golem +unconscious")
    assert "is out cold, but the blow may still send them flying" in fight.state.prompt.text
    fight.run("Golem: slam check rolled slam=36\n#= Golem moved=1")
    assert "Kill check" in fight.state.prompt.text
