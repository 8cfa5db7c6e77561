"""What is held is shown where its holder is. `Fight` checks that each command's patches add up to the view."""

from contextlib import suppress
from random import Random

import pytest

from slugfest_domain import Refusal
from tests.support.fights import PUBLIC, Fight

CHAIN = """
    add Giant at=1,2
    add Thug at=3,4
    prop Pipe at=5,6
    ability Ray for Giant like=punch
    give Pipe to Thug
    override Giant: grab Thug rolled strike=19
"""


@pytest.fixture
def fight():
    return Fight("rifts", "option defend=take\nadd Bystander\nstart" + CHAIN)


def places(fight, audience):
    seen = fight.view(audience)
    things = [*seen["fighters"].values(), *seen.get("props", {}).values(), *seen.get("abilities", {}).values()]
    return {thing["name"]: thing["position"] for thing in things if "position" in thing}


def test_a_load_goes_with_its_bearer_and_stays_where_it_is_dropped(fight):
    assert places(fight, PUBLIC) == {"Giant": [1, 2], "Thug": [1, 2], "Pipe": [1, 2]}
    fight.do("set Giant at=7,8")
    assert places(fight, fight.player("Giant")) == {"Giant": [7, 8], "Thug": [7, 8], "Pipe": [7, 8]}
    assert fight.last_report(PUBLIC).patch["props"] == {fight["Pipe"]["id"]: {"position": [7, 8]}}
    fight.run("override Thug: drop Pipe\nset Giant at=9,9")
    assert places(fight, PUBLIC) == {"Giant": [9, 9], "Thug": [9, 9], "Pipe": [7, 8]}


def test_a_holder_with_no_position_gives_none(fight):
    fight.do("give Pipe to Bystander")
    assert "position" not in fight["Pipe"]


def test_a_load_does_not_betray_a_hidden_bearer(fight):
    fight.run("""
        set Giant hidden=yes
        override Giant: grab Thug rolled strike=19
        #= Thug holder=Giant
        set Giant at=77,88
    """)
    for outsider in PUBLIC, fight.player("Thug"):
        assert places(fight, outsider) == {}
        assert fight.last_report(outsider).patch.keys() <= {"moment"}
    assert places(fight, fight.player("Giant")) == {"Giant": [77, 88], "Thug": [77, 88], "Pipe": [77, 88]}


@pytest.mark.parametrize("seed", range(3))
def test_whatever_changes_hands_a_held_thing_is_where_its_holder_is_seen(fight, seed):
    rng, held = Random(seed), set()
    for step in range(150):
        one, other = rng.sample(["Giant", "Thug", "Bystander"], 2)
        commands = [f"set {one} at={step},0", f"set {one} hidden={rng.choice(['yes', 'no', 'no'])}", "undo"]
        commands += [f"give Pipe to {one}", f"override {one}: drop Pipe", f"override {one}: grab {other}"]
        with suppress(Refusal):
            fight.do(rng.choice(commands))
        seen = fight.view(PUBLIC)
        things = seen.get("fighters", {}) | seen.get("props", {})
        for id, thing in things.items():
            if holder := fight.state.things[id].holder:
                assert thing.get("position") == things.get(holder, {}).get("position")
                held.add(thing["name"])
    assert len(held) > 1
