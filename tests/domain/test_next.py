"""What the following encounter does not inherit."""

import pytest

from tests.support.fights import Fight


def following(fight):
    sequel = Fight(fight.state.ruleset)
    sequel.table.decisions = [fight.do("next").successor.opening]
    return sequel


@pytest.mark.parametrize(
    ("ruleset", "sheet", "move", "who", "condition"),
    [
        ("rifts", "ps=30 attacks=8", "power hold Bob rolled strike=15\ntake", "Bob", "held"),
        ("rifts", "ps=30", "grab Bob rolled strike=15\ntake", "Bob", "held"),
        ("rifts", "strength=superhuman", "power throw Rock at Bob", "Ann", "exposed"),
        ("rifts", "", "hide", "Ann", "hiding"),
        ("faserip", "", "grapple Bob rolled strike=81", "Bob", "grappled"),
        ("faserip", "", "grapple Bob rolled strike=100", "Bob", "held"),
        ("faserip", "", "dodge rolled dodge=100", "Ann", "dodging"),
        ("faserip", "", "block", "Ann", "blocking"),
        ("champions", "dex=11", "dodge", "Ann", "dodging"),
        ("vv", "", "evade", "Ann", "evading"),
    ],
)
def test_a_hold_or_a_stance_ends_with_the_fight_unless_the_gm_set_it(ruleset, sheet, move, who, condition):
    fight = Fight(ruleset, f"add Ann {sheet}\nadd Bob\nadd Cal\nprop Rock\nstart\nturn Ann\n{move}")
    fight.run(f"#= {who} +{condition}\nset Cal +{condition}")
    following(fight).run(f"#= {who} -{condition}\n#= Cal +{condition}")
