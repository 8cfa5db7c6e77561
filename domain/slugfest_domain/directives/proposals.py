"""`propose`, `accept` and `decline`: a player's changes to their own character, which wait for the GM's word."""

from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from slugfest_domain.commands.authorize import own_fighters
from slugfest_domain.commands.directive import THE_TABLE, Answer, Call, Directive
from slugfest_domain.directives.next_encounter import own_part
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.language.text import tidy
from slugfest_domain.model import events as ev
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Encounter, Id, Proposal
from slugfest_domain.model.visibility import GM, GM_ONLY, worded_for

VERBS = ("set", "ability", "prop", "give", "remove", "condition", "add")
LONGEST_SCRIPT = 30_000
MOST_NEW_FIGHTERS = 5
MOST_FROM_A_SEAT = 10
MOST_IN_ALL = 50

RunScript = Callable[[Scene, str, tuple[str, ...]], None]
"""Carries out a script that may use only those verbs."""


def propose(run: RunScript, scene: Scene, script: str) -> None:
    """It is tried on a copy that holds only the player's own things, so it can neither touch nor reveal any other."""
    if scene.sender.role != "player":
        raise Refusal("not_allowed", "Proposals come from players. The GM can give the command itself.")
    lines = [line for each in script.split("\n") if (line := tidy(each)) and not line.startswith("#")]
    _vet_room(scene, script := "\n".join(lines))
    own = own_part(scene.state, scene.sender)
    trial = Scene(own, scene.ruleset, GM, Random(0), scene.limits)
    run(trial, script, VERBS)
    for objection in trial.command.objections:
        raise Refusal(objection.code, worded_for(objection.message, trial.state, GM))
    newcomers = [trial.state.things[id].name for id in _new_fighters(own, trial.state)]
    if len(newcomers) > MOST_NEW_FIGHTERS:
        raise Refusal("too_large", f"A proposal can bring in {MOST_NEW_FIGHTERS} fighters, not {len(newcomers)}.")
    owner = next(iter(own_fighters(scene)), None)
    title = f"the new fighter {', '.join(newcomers)}" if newcomers else lines[0][:200]
    proposal = Proposal(
        number=scene.state.seq + 1,
        by=owner.entity.name if owner else "A player",
        title=title,
        script=script,
        seat=scene.command.seat,
        secret=(owner.id,) if owner else GM_ONLY,
    )
    scene.emit(ev.Proposed(proposal, secret=proposal.secret))


def _vet_room(scene: Scene, script: str) -> None:
    if len(script) > LONGEST_SCRIPT:
        raise Refusal("too_large", f"A proposal takes up to {LONGEST_SCRIPT:,} characters, not {len(script):,}.")
    waiting = scene.state.proposals
    if len(waiting) >= MOST_IN_ALL or sum(each.seat == scene.command.seat for each in waiting) >= MOST_FROM_A_SEAT:
        raise Refusal("too_large", "Too many proposals are waiting. Ask the GM to answer some, or `decline` your own.")


def _new_fighters(before: Encounter, after: Encounter) -> tuple[Id, ...]:
    return tuple(id for id, each in after.things.items() if each.category == "fighter" and id not in before.things)


def _propose(run: RunScript, scene: Scene, call: Call) -> None:
    if not call.sentence.rest:
        raise call.misuse()
    try:
        propose(run, scene, call.sentence.rest)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message.removeprefix("Line 1: ")) from None


def _visible(scene: Scene) -> list[Proposal]:
    return [each for each in scene.state.proposals if scene.sender.may_see(each.secret)]


def _chosen(scene: Scene, call: Call) -> Proposal:
    waiting, number = _visible(scene), call.sentence.rest.removeprefix("#")
    found = [each for each in waiting if number in ("", str(each.number))]
    if len(found) > 1:
        raise Refusal("ambiguous_name", "Several proposals are waiting. `proposals` lists them with their numbers.")
    if not found:
        raise Refusal("unknown_name", "No such proposal is waiting. `proposals` lists those that are.")
    return found[0]


def _accept(run: RunScript, scene: Scene, call: Call) -> None:
    proposal, before = _chosen(scene, call), scene.state
    scene.undo.open_exchange()
    run(scene, proposal.script, VERBS)
    done = replace(proposal, script="", fighters=_new_fighters(before, scene.state))
    scene.emit(ev.ProposalClosed(done, "accepted", secret=proposal.secret))


def _decline(scene: Scene, call: Call) -> None:
    proposal = replace(_chosen(scene, call), script="")
    outcome = "declined" if scene.sender.role == "gm" else "withdrawn"
    scene.emit(ev.ProposalClosed(proposal, outcome, secret=proposal.secret))


def _list(scene: Scene, call: Call) -> Answer:
    if call.sentence.rest:
        raise call.misuse()
    lines = [
        line
        for each in _visible(scene)
        for line in (f"{each.number}, from {each.by}:", *(f"  {command}" for command in each.script.split("\n")))
    ]
    return Answer(lines or ["No proposal is waiting."])


def after_rewind(now: Encounter, past: Encounter) -> tuple[Proposal, ...]:
    """Making and declining proposals is outside `undo`. Accepting one is not, so that one comes or goes."""
    if now.accepted == past.accepted:
        return now.proposals
    taken_back, put_back = (state.accepted.number if state.accepted else 0 for state in (now, past))
    reopened = [each for each in past.proposals if each.number == taken_back]
    return tuple(sorted((it for it in (*now.proposals, *reopened) if it.number != put_back), key=lambda it: it.number))


def directives(run: RunScript) -> tuple[Directive, ...]:
    return (
        Directive(
            "propose",
            f"propose {'|'.join(VERBS)} …",
            "Asks the GM to accept a change to your own fighter, such as `propose set Brick ps=32`.",
            partial(_propose, run),
            THE_TABLE,
        ),
        Directive("proposals", "proposals", "Lists the proposals that wait for the GM.", _list, THE_TABLE),
        Directive("accept", "accept [NUMBER]", "Carries out a player's proposal.", partial(_accept, run)),
        Directive("decline", "decline [NUMBER]", "Turns a proposal down, or withdraws your own.", _decline, THE_TABLE),
    )
