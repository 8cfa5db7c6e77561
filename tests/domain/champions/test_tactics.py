"""What the autopilot and the order `best` choose."""

import pytest

from tests.support.autopilot import first_moves
from tests.support.fights import Fight

BRICK = "str=50 dex=18 con=25 spd=4 pd=20"


def answer(ann, bob, attack):
    """Cy keeps the segment open."""
    fight = Fight("champions", f"add Ann side=a {ann}\nadd Bob side=b {bob} defend=best\nadd Cy side=b spd=2\nstart")
    fight.run(f"turn Ann\nAnn: {attack} Bob rolled strike=18 block=3")
    (bob,) = (each for each in fight.state.things.values() if each.name == "Bob")
    return next((stance for stance in ("dodging", "blocking") if stance in bob.conditions), "takes it")


@pytest.mark.parametrize(
    ("ann", "bob", "expected"),
    [
        (BRICK, f"{BRICK} ocv=3", "dodging"),
        (BRICK, f"{BRICK} ocv=9", "blocking"),
        ("str=15 dex=18 spd=4", BRICK, "takes it"),  # It would hardly get through.
        (f"{BRICK} ocv=20", BRICK, "takes it"),  # It would hit all the same.
        (f"{BRICK} ocv=0", f"{BRICK} dcv=8", "takes it"),  # It will miss as it is.
    ],
)
def test_a_phase_is_given_up_only_for_a_defence_that_spares_more(ann, bob, expected):
    assert answer(ann, bob, "haymaker") == expected


def test_a_fighter_who_cannot_hurt_the_attacker_meets_a_blow_that_a_stronger_one_would_take():
    ann, bob = "str=35 dex=18 spd=4 pd=20", "dex=18 con=30 spd=4 pd=20 stun=60 end=100"
    assert answer(ann, f"{bob} str=5", "punch") != "takes it"
    assert answer(ann, f"{bob} str=90", "punch") == "takes it"


def test_it_pushes_to_get_through_a_defence_but_only_with_end_to_spare():
    scene = "add Ann side=a str=20 dex=20 end={}\nadd Bob side=b dex=15 pd=20 stun=40"
    assert any("push=10" in text for text in first_moves("champions", scene.format(50)))
    assert not any("push" in text for text in first_moves("champions", scene.format(15)))


def test_it_steps_up_to_an_opponent_who_is_near_and_charges_one_who_is_not():
    scene = f"add Ann side=a {BRICK} at=0,0\nadd Bob side=b {BRICK} at={{}},0"
    assert all("step=near" in text for text in first_moves("champions", scene.format(3)))
    assert first_moves("champions", scene.format(7)) == {"move through Bob velocity=6"}


def test_a_power_that_ignores_defences_is_for_the_well_armored():
    gas = "ability Gas for Ann like=shoot damage=4D6 ignores=armor\nability Bolt for Ann like=shoot damage=8D6"
    assert first_moves("champions", f"add Ann side=a\n{gas}\nadd Bob side=b pd=30") == {"use Gas on Bob"}
    assert first_moves("champions", f"add Ann side=a\n{gas}\nadd Bob side=b pd=2") == {"use Bolt on Bob"}
