"""A scene for the FASERIP tests."""

from tests.support.fights import Fight


def duel(titan="", golem="", *setup, defend="take"):
    """Titan acts, then Golem, then Extra, who keeps the round open. Remarkable: green 36, yellow 66, red 95."""
    usual = dict.fromkeys(("fighting", "agility", "strength", "endurance"), "30") | {"health": "1000"}

    def sheet(stated):
        keys = usual | dict(pair.split("=") for pair in stated.split())
        return " ".join(f"{key}={value}" for key, value in keys.items())

    lines = [f"option defend={defend}", f"add Titan {sheet(titan)}", f"add Golem {sheet(golem)}", "add Extra", *setup]
    return Fight("faserip", "\n".join([*lines, f"start rolled {SAME_ORDER}"]))


SAME_ORDER = "initiative.Titan=10 initiative.Golem=5 initiative.Extra=1"


def armed(keys, holder="Titan"):
    return f"prop Tool {keys}\ngive Tool to {holder}"


def finish_round(fight, rolls=""):
    """Everybody still to act waits. The rolls are for the round's end."""
    current = fight.state.round
    while fight.state.round == current:
        fight.do(f"wait rolled {SAME_ORDER} {rolls}")
    return fight
