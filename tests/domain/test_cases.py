"""Every worked fight in tests/cases."""

from pathlib import Path

import pytest

from tests.support.fights import Fight, encounters_in

CASES = [
    pytest.param(ruleset, script, id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parent.parent / "cases").glob("*.fight"))
    for number, (ruleset, script) in enumerate(encounters_in(path.read_text(encoding="utf-8")), 1)
]


@pytest.mark.parametrize(("ruleset", "script"), CASES)
def test_worked_fight(ruleset, script):
    assert "#=" in script or "#!" in script
    Fight(ruleset, script)
