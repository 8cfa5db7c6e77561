"""Vehicles with sections and a hit location chart."""

import pytest

from tests.domain.rdr.arena import TANK, against, conditions, rolls
from tests.support.fights import Fight


@pytest.mark.parametrize("aimed_at", ["Tank", "Turret", "Driver"])
@pytest.mark.parametrize(
    ("location", "turret", "loader", "hull", "driver"),
    [(1, 6, 28, 50, 30), (8, 6, 28, 50, 30), (9, 20, 30, 36, 28), (20, 20, 30, 36, 28)],
)
def test_a_hit_lands_by_the_chart_whatever_was_aimed_at(aimed_at, location, turret, loader, hull, driver):
    against(TANK).run(f"""
        attack {aimed_at} with Cannon rolled strike=16 location={location} damage=14
        #= Turret hp={turret}
        #= Loader hp={loader}
        #= Hull hp={hull}
        #= Driver hp={driver}
    """)


@pytest.mark.parametrize(
    ("location", "out"),
    [(4, set()), (5, {"Howitzer damaged"}), (12, {"Howitzer damaged"}), (13, {"Tank movement-out"})],
)
def test_a_glance_rolls_location_less_the_margin(location, out):
    fight = against(TANK).run(f"attack Tank with Cannon rolled strike=12 location={location}")
    assert conditions(fight) == out
    assert rolls(fight) == ["strike", "location"]


def test_glances_put_functions_out_in_order_and_damage_only_the_section():
    fight = against(TANK).run("""
        attack Tank with Hellgun rolled strike=15 location=1 damage=11
        #= Turret hp=20
        attack Tank with Hellgun rolled strike=15 location=2 damage=11
        #= Turret hp=15
        #= Tank -sensors-out
        attack Tank with Hellgun rolled strike=15 location=2 damage=11
        attack Tank with Hellgun rolled strike=15 location=2 damage=11
        #= Turret hp=5
        #= Loader hp=30
    """)
    assert conditions(fight) == {"Howitzer damaged", "Tank sensors-out"}


def test_a_section_at_0_loses_all_its_functions_and_shelters_nobody():
    fight = against(TANK).run("""
        attack Tank with Cannon rolled strike=16 location=1 damage=60
        #= Turret hp=0
        #= Hull hp=50
        #= Loader hp=26
        attack Tank with Cannon rolled strike=16 location=1 damage=3
        #= Loader hp=20
    """)
    assert conditions(fight) == {"Turret disabled", "Howitzer damaged", "Tank sensors-out"}
    fight.run("""
        attack Tank with Cannon rolled strike=16 location=9 damage=50
        #= Tank +disabled +movement-out
    """)


def test_crew_use_their_own_sections_weapons_and_ride_together():
    against(f"{TANK}\nadd Chief in=Tank side=Horde at=0,0", "Horde").run("""
        #! against_rules attack Driver
        Loader: attack Gunner with Howitzer rolled strike=10 damage=6
        #! against_rules Driver: attack Gunner with Howitzer
        Driver: move to=30,40
        #= Tank position=30,40
        #= Loader position=30,40
        Chief: attack Gunner with Howitzer rolled strike=10 damage=7
        #= Gunner hp=87
    """)


def test_with_movement_out_it_still_shoots_and_enemies_cannot_board():
    against(TANK).run("""
        #! against_rules enter Hull
        attack Tank rolled strike=15 location=20
        wait
        #! against_rules move to=1,0
        attack with Howitzer
    """)


@pytest.mark.parametrize(
    ("second", "fault"),
    [("location=10-20", "no section has 9."), ("location=8-20", "more than one has 8."), ("", "Hull has no location")],
)
def test_the_chart_is_checked_at_the_start(second, fault):
    fight = Fight("rdr", "add Ann\nprop Tank kind=vehicle\nprop Turret part_of=Tank location=1-8")
    fight.do(f"prop Hull part_of=Tank {second}")
    assert fault in fight.refuses("against_rules", "start")


def test_a_location_may_be_one_number():
    Fight("rdr", "add Ann\nprop Van kind=vehicle\nprop Body part_of=Van location=1–19").run("""
        prop Tyre part_of=Van location=20
        start
        #= Tyre location=20
    """)


@pytest.mark.parametrize("location", ["0-8", "9-21", "8-1", "front", "1-2-3"])
def test_a_location_off_the_die_is_refused(location):
    Fight("rdr", "prop Tank kind=vehicle").refuses("bad_command", f"prop Hull part_of=Tank location={location}")
