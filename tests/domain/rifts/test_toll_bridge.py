"""The example in which a mixed party fights troopers, a flying suit and a robot."""

from pathlib import Path
from random import Random

from slugfest_domain import legal_moves, standing_sides
from slugfest_domain.menu.offers import Query, offers
from tests.support.fights import GM, Fight, encounters_in
from tests.support.random_fights import autopilot_commands

EXAMPLE = Path(__file__).parents[3] / "examples" / "rifts-toll-bridge.fight"


def toll_bridge(seed):
    ((ruleset, script),) = encounters_in(EXAMPLE.read_text(encoding="utf-8"))
    return Fight(ruleset, script, seed)


def test_it_plays_to_the_end_on_moves_alone():
    table, verbs = toll_bridge(1).table, set()
    for command in autopilot_commands(table, rounds=30):
        verbs.add(command.text.split()[1])
        table.submit(command.text, moment=command.moment)
    assert len(standing_sides(table.state)) == 1
    assert {"shoot", "use"} <= verbs
    assert not verbs & {"set", "override", "improvise"}


def test_everybody_can_do_what_they_are_there_for():
    toll_bridge(1).run("""
        turn Odile
        Odile: shoot Tollkeeper part=arm aim=yes rolled strike=12 damage=9 dodge=1
        #= "Arm Cannon" +useless
        turn Quill
        strike Trooper 1 with Left second=Right step=near rolled strike=15 damage=7 second=8 parry=1 dodge=1
        #= "Trooper 1" armor_mdc=35
        turn Marrow
        Marrow: use Amber Mail on Wren
        turn Marrow
        Marrow: use Sky Nail on Lieutenant Voss rolled damage=20
        #= Shrike mdc=170
        turn Wren
        Wren: use Lock Limbs on Trooper 3 rolled check=14
        #= "Trooper 3" +locked
        turn Sergeant Hale
        Sergeant Hale: shoot Ser Tamsin with Missile Box volley=4 rolled strike=12 damage=3
        Ser Tamsin: shoot down rolled intercept=7 chain=90
        #= "Ser Tamsin" armor_mdc=0 inner_mdc=40
    """)


def test_a_gunfighters_weapons_are_among_the_likeliest_moves():
    fight = toll_bridge(1).run("turn Quill")
    likely = {move["verb"] for move in offers(fight.state, Query(fight["Quill"]["id"])) if move.get("likely")}
    assert {"shoot", "strike"} <= likely and "headbutt" not in likely


def test_whatever_is_offered_is_accepted_and_replays():
    fight, rng = toll_bridge(5), Random(5)
    for _ in range(20):
        offers = [entry for menu in legal_moves(fight.state, GM).values() for entry in menu if entry["available"]]
        fight.do(rng.choice(rng.choice(offers)["choices"])["command"])
