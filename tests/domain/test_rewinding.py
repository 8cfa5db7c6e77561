"""Which dice `amend` keeps, and how much `undo` takes when one exchange is inside another."""

from random import Random

import pytest
from msgspec.structs import replace

from slugfest_domain import Command, Refusal, decide
from tests.support.fights import PUBLIC, Fight


@pytest.fixture
def fight():
    return Fight(
        "rifts",
        """
        option scale=sdc
        add Brick ps=20 strength=extraordinary attacks=9 sdc=200 hp=50
        add Ann sdc=900 hp=20
        add Bob sdc=900 hp=20
        prop Rock weight=100
        start rolled initiative.Brick=15 initiative.Ann=10 initiative.Bob=5
        """,
    )


def test_damage_typed_for_a_miss_counts_when_amend_makes_it_a_hit(fight):
    fight.run("power slam Ann rolled strike=3 damage=30")
    assert "30" not in str(fight.last_report(PUBLIC).lines)
    fight.run("amend bonus=2\ntake\n#= Ann sdc=865")


def test_damage_that_waits_for_an_answer_goes_to_the_new_target(fight):
    fight.run("power slam Ann rolled strike=12 damage=30\namend target=Bob\ntake\n#= Bob sdc=865\n#= Ann sdc=900")


def test_dice_outlast_an_amendment_that_did_not_need_them(fight):
    fight.run("power slam Ann rolled strike=12\ntake")
    left = fight["Ann"]["pools"]["sdc"]
    fight.run(f"amend bonus=-9\n#= Ann sdc=900\namend bonus=0\ntake\n#= Ann sdc={left}")


def test_a_roll_typed_after_amend_replaces_the_kept_one(fight):
    fight.run("""
        power slam Ann rolled strike=12 damage=30
        dodge rolled dodge=2
        amend rolled damage=5
        dodge rolled dodge=11
        #= Ann sdc=890
        amend bonus=0
        dodge rolled dodge=12
        #= Ann sdc=900
        amend rolled strike=2
        #= encounter prompt=
    """)


@pytest.mark.parametrize(("drop", "holding"), [(60, ""), (61, "Pipe")])
def test_the_new_target_gets_the_old_ones_rolls(fight, drop, holding):
    fight.run(f"""
        prop Pipe x2 damage=1D8
        set Pipe 2 name=Pipe
        give Pipe 1 to Ann
        give Pipe to Bob
        power slam Ann rolled strike=12 drop={drop}
        take
        amend target=Bob
        take
        #= Bob holding={holding}
        #~ [{drop}, typed]
    """)


def test_an_improvised_attack_can_be_amended(fight):
    fight.do('improvise "kicks a = sign" at Ann damage="2D6" cost=2', fight.player("Brick"))
    fight.run("""
        approve rolled strike=4 damage=7
        #= Ann sdc=900
        amend target=Bob bonus=1
        #~ Brick: kicks a = sign
        take
        #= Bob sdc=888
        #= Brick actions_left=7
    """)


def test_a_counters_strike_is_not_taken_for_the_attackers(fight):
    fight.run("punch Ann rolled strike=12\ncounter punch rolled strike=2\namend bonus=1\n#~ with a strike of 13")


def test_an_answer_is_undone_with_the_attacks_made_in_its_opening(fight):
    before = fight.view()["fighters"]
    fight.run("""
        power throw Rock at Ann rolled strike=10 damage=20
        Bob: punch Brick rolled strike=10 damage=1
        Bob: punch Brick rolled strike=10 damage=2
        undo
        #= Brick sdc=199
        #= encounter prompt=Ann
        Bob: punch Brick rolled strike=10 damage=4
        Ann: take
        #= Ann sdc=880
        undo
        #= encounter prompt= turn=Brick
    """)
    assert next(event["struck"] for event in fight.events if event["type"] == "restored") == (8, 9, 12, 13)
    assert fight.view()["fighters"] == before
    fight.run("redo\n#= Ann sdc=880\n#= Brick sdc=195")


def test_undo_takes_back_a_waiting_step_that_this_version_cannot_read(fight):
    before = fight.state
    fight.run("punch Ann rolled strike=15")
    agenda = fight.state.agenda
    steps = tuple(replace(step, step="rifts.from_a_later_version") for step in agenda.steps)
    stuck = replace(fight.state, agenda=replace(agenda, steps=steps))
    with pytest.raises(Refusal, match="The GM can `undo` it"):
        decide(stuck, Command("take"), Random(0))
    undone = decide(stuck, Command("undo"), Random(0), past=before).state
    assert (undone.prompt, undone.agenda.steps, undone.turn) == (None, (), before.turn)
