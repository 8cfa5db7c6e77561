"""A player's own fighters as a file, which any server can add to an encounter of the same game."""

from msgspec.structs import replace

from slugfest_domain.decision import Command
from slugfest_domain.directives.next_encounter import own_part
from slugfest_domain.model.limits import Limits
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Encounter
from slugfest_domain.model.visibility import Audience
from slugfest_domain.templates.scripts import add_copies, excerpt, rested_copy

HEADER = "# Slugfest character"


def character_file(state: Encounter, player: Audience, limits: Limits) -> str:
    """They are rested, because a condition could name whoever caused it. A portrait is this server's to give."""
    own = own_part(state, player)
    if not (fighters := [f"@{id}" for id in sorted(player.controls) if id in own.things]):
        raise Refusal("not_allowed", "Your link controls no fighter. The GM can save any in the library.")
    things = {}
    for id, thing in own.things.items():
        fresh = rested_copy(own, thing)
        sheet = {key: value for key, value in fresh.sheet.items() if key != "portrait"}
        things[id] = replace(fresh, sheet=sheet, hidden=False, auto=False, away=False)
    return f"{HEADER}\n{excerpt(replace(own, things=things), fighters, limits).script}"


def add_character(file: str, target: Encounter, limits: Limits) -> Command:
    """The script that adds it, under names that are free in `target`."""
    lines = file.removeprefix("\ufeff").strip().splitlines()
    if lines[:1] != [HEADER]:
        raise Refusal("bad_command", f"That is not a character file. One starts with “{HEADER}”.")
    if f"ruleset {target.ruleset}" not in lines:
        raise Refusal("bad_command", f"That character is for another game than {target.ruleset}.")
    return add_copies("\n".join(lines), target, 1, False, False, limits, with_options=False)
