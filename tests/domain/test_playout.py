"""A simulation takes short cuts, and must come out as the same fight would at a table."""

from pathlib import Path
from random import Random

import pytest

from slugfest_domain import autopilot, decide, standing_sides
from slugfest_domain.autopilot.playout import play_out
from slugfest_domain.autopilot.policy import on_autopilot
from tests.support.autopilot import first_moves
from tests.support.fights import Fight, encounters_in

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", ["rifts-pumping-station", "champions-mind-games", "faserip-rooftop", "vv-laboratory"])
def test_a_playout_throws_the_same_dice_as_the_commands_would(name):
    ((ruleset, script),) = encounters_in((EXAMPLES / f"{name}.fight").read_text(encoding="utf-8"))
    state, quick, slow = on_autopilot(Fight(ruleset, script, 1).state), Random(2), Random(2)
    ending = play_out(state, quick, 50)
    while state.round <= 50 and (command := autopilot(state, slow)):
        state = decide(state, command, slow).state
    assert ending.standing == tuple(standing_sides(state))
    assert quick.getstate() == slow.getstate()


@pytest.mark.parametrize("ruleset", ["vv", "rdr"])
def test_the_autopilot_finishes_off_one_who_is_nearly_down(ruleset):
    (command,) = first_moves(ruleset, "add Ann side=a\nadd Bob side=b hp=90\nadd Cy side=b hp=90\ndamage Cy 89 pool=hp")
    assert command.split()[1] == "Cy"
