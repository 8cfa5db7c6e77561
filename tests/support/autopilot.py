"""What the autopilot does in a small scene."""

import re
from random import Random

from slugfest_domain import autopilot
from tests.support.fights import Fight


def first_moves(ruleset, script, who="Ann"):
    """The commands that it gives on that fighter's turn, under several seeds, with names in place of ids."""
    state = Fight(ruleset, f"{script}\nstart\nturn {who}").state
    texts = {autopilot(state, Random(seed), everybody=True).text.partition(": ")[2] for seed in range(8)}
    return {re.sub(r"@(\w+)", lambda found: state.things[found[1]].name, text).replace('"', "") for text in texts}
