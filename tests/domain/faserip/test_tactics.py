"""What the autopilot chooses."""

import pytest

from tests.support.autopilot import first_moves

ANN = "add Ann side=a strength=Ex endurance=Rm at=0,0"
LANCE = 'ability Lance for Ann like="force blast" damage=Excellent range=8'


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("add Bob side=b at=1,0", "blunt Bob"),
        ("add Bob side=b at=2,0", "blunt Bob step=near"),
        ("add Bob side=b at=3,0", "charge Bob areas=3"),
        ("add Bob side=b at=1,0\nadd Cy side=b at=0,3", "blunt Bob"),
        ("add Bob side=b armor=22 at=1,0\nset Ann armor=22", "charge Bob areas=1"),
        (f"add Bob side=b at=3,0\n{LANCE}", "use Lance on Bob"),
        (f"add Bob side=b armor=Am at=1,0\n{LANCE} ignores=armor", "use Lance on Bob"),
    ],
)
def test_it_charges_only_when_no_step_or_shot_will_do(more, expected):
    assert first_moves("faserip", f"{ANN} fighting=Ex\n{more}") == {expected}


@pytest.mark.parametrize(("fighting", "several"), [("Gd", ""), ("In", " attacks=2"), ("Un", " attacks=3")])
def test_it_tries_for_as_many_attacks_as_pay(fighting, several):
    assert first_moves("faserip", f"{ANN} fighting={fighting}\nadd Bob side=b at=1,0") == {f"blunt Bob{several}"}
