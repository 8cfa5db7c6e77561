"""The GM's corrections, and abilities, in the 12-segment turn."""

import pytest

from tests.domain.champions.clock import phases
from tests.support.fights import Fight

TRIO = "option defend=take\nadd Ann dex=13 spd=2\nadd Bob dex=12 spd=2\nadd Cal dex=11 spd=2\n"


def fight(script):
    return Fight("champions", TRIO + script)


@pytest.mark.parametrize("ruling", ["remove {}", "set {} hidden=yes", "damage {} 99"])
@pytest.mark.parametrize(
    ("gone", "expected"),
    [
        ("Ann", [(1, 12, "Bob"), (1, 12, "Cal"), (2, 6, "Bob"), (2, 6, "Cal")]),
        ("Bob", [(1, 12, "Cal"), (2, 6, "Ann"), (2, 6, "Cal"), (2, 12, "Ann")]),
        ("Cal", [(1, 12, "Bob"), (2, 6, "Ann"), (2, 6, "Bob"), (2, 12, "Ann")]),
    ],
)
def test_losing_a_fighter_skips_and_repeats_nobody(ruling, gone, expected):
    assert phases(fight(f"start\nwait\n{ruling.format(gone)}"), 4) == expected


def test_a_turn_out_of_order_is_not_repeated():
    scene = fight("start\nturn Cal")
    assert phases(scene, 4) == [(1, 12, "Cal"), (1, 12, "Ann"), (1, 12, "Bob"), (2, 6, "Ann")]


def test_a_new_dex_or_spd_counts_at_once():
    scene = fight("start\nwait\nwait\nwait\nwait\nset Ann spd=4\nset Cal dex=20")
    assert [turn[1:] for turn in phases(scene, 6)] == [
        *[(6, "Bob"), (6, "Cal"), (9, "Ann")],
        *[(12, "Cal"), (12, "Ann"), (12, "Bob")],
    ]


def test_a_phase_missed_while_out_is_not_made_up():
    scene = fight("start\nwait\nwait\nwait\ndamage Cal 20\nwait\nwait\nheal Cal 1")
    assert phases(scene, 4) == [(2, 12, "Ann"), (2, 12, "Bob"), (2, 12, "Cal"), (3, 6, "Ann")]


def test_damage_and_healing_by_the_gm():
    fight("""
        damage Bob 25
        #= Bob stun=-5 body=10 +unconscious -stunned
        damage Bob 19 pool=body
        #= Bob body=-9 +dying -dead
        damage Bob 1 pool=body
        #= Bob +dead
        heal Bob 36
        #= Bob stun=20 body=1 -dead -dying -unconscious
    """)


def test_a_recovery_does_not_wake_one_whom_the_gm_put_out():
    fight("set Cal +unconscious\nstart\nwait\nwait\n#= encounter round=2\n#= Cal +unconscious")


def test_an_ability_pays_its_own_end_and_none_for_strength():
    fight("""
        set Bob ed=5
        ability Blast for Ann like=shoot damage=3D6 energy=yes range=20 strike=1 uses=end:7
        start
        use Blast on Bob half=Cal rolled strike=12 damage=6,5,4 knockback=12
        #= Ann end=13
        #= Bob stun=10 body=10
        #= Cal stun=14 body=10
    """)


def test_an_abilitys_dice_replace_the_manoeuvres():
    fight("""
        ability Claws for Ann like=haymaker damage=1D6 killing=yes
        start
        use Claws on Cal rolled strike=3 damage=3 multiplier=3 knockback=18
        #= Ann end=20
        #= Cal stun=14 body=7
    """)


def test_a_shield_takes_stun_and_body_in_proportion():
    fight("""
        set Cal pd=0
        condition screen on Cal shield=6
        start
        punch Cal rolled strike=3 damage=6,6 knockback=12
        #= Cal stun=14 body=8
    """)


def test_an_overridden_throw_of_too_much_goes_nowhere():
    fight("prop Ship like=car\ngive Ship to Ann\nstart\noverride throw Ship\n#= Ship moved=0 holder=")


def test_undo_gives_back_a_phase_spent_on_a_dodge():
    scene = fight("set Bob defend=ask\nstart")
    before = scene.view()
    scene.run("punch Bob\ndodge\nundo")
    assert (scene.view()["fighters"], scene.view()["segment"]) == (before["fighters"], before["segment"])
