"""No command within the limits is unbounded work. `python -m tests.fuzz.heavy` gives the times."""

import pytest

from slugfest_domain import Refusal, Table, legal_moves
from tests.support.fights import GM


@pytest.fixture(scope="module")
def full_encounter():
    table = Table("rifts", seed=1)
    table.submit("add Brick ps=40 strength=supernatural attacks=8 sdc=500 at=0,0")
    table.submit("add Mook x498 side=mob sdc=20 at=60,0\nadd Nearest side=mob sdc=20 at=1,0", script=True)
    table.submit("prop Crate x1999 weight=10 at=9,9\nprop Pipe weight=10\ngive Pipe to Brick", script=True)
    table.submit("start")
    table.submit("turn Brick")
    return table.decisions


@pytest.fixture
def table(full_encounter):
    table = Table("rifts", seed=1)
    table.decisions = list(full_encounter)
    return table


@pytest.mark.parametrize("line", ["option dice=table", "condition dazed on mob", "ability Ray for mob"])
def test_a_script_of_lines_that_are_each_allowed_can_be_too_much(table, line):
    table.submit(line)
    before = table.state
    with pytest.raises(Refusal, match="too much for one command") as refused:
        table.submit(f"{line}\n" * 200, script=True)
    assert refused.value.code == "too_large"
    assert table.state is before


def test_the_dice_of_one_command_add_up():
    with pytest.raises(Refusal, match="too much for one command"):
        Table("rifts").submit("add Mook x500 sdc=1000D6")


def test_one_fighter_can_leave_a_full_encounter_behind(table):
    following = table.submit("next fighters=Brick").successor.opening.state
    assert sorted(entity.name for entity in following.things.values()) == ["Brick", "Pipe"]


def test_a_full_encounter_offers_a_bounded_menu_with_what_is_nearest_or_held(table):
    (moves,) = legal_moves(table.state, GM).values()
    ids = {entity.name: id for id, entity in table.state.things.items()}
    throw = next(move for move in moves if move["verb"] == "power throw")
    assert ids["Nearest"] in throw["targets"]
    assert ids["Pipe"] in throw["items"]
    assert sum(len(move.get("choices", ())) for move in moves) < 20_000


def test_a_games_own_searches_count_too():
    table = Table("rdr")
    table.submit("prop Tank kind=vehicle")
    table.submit("prop Turret x20 part_of=Tank")
    with pytest.raises(Refusal, match="too much for one command"):
        table.submit("prop Hatch x1900 part_of=Tank")
