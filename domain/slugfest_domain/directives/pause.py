"""Whether a fight would go on with nobody touching it."""

from slugfest_domain.engine.sheets.common_keys import TIMER
from slugfest_domain.engine.sheets.deadline import DEADLINE
from slugfest_domain.model.state import Encounter


def needs_pausing(state: Encounter) -> bool:
    """Where nothing plays by itself, a pause would only puzzle the table."""
    is_timed = TIMER.value_in(state.options) or DEADLINE.value_in(state.options)
    plays_by_itself = is_timed or any(entity.auto for entity in state.things.values())
    return bool(plays_by_itself) and not state.paused
