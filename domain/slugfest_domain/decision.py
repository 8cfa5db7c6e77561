"""From a command to its events: parse, authorize, decide, and then let the fight go on."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from slugfest_domain.commands.directive import Answer
from slugfest_domain.directives import proposals, table_talk
from slugfest_domain.dispatch import VOCABULARY, run_script, run_text, run_typed
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.space.aftermath import unmask_gaps
from slugfest_domain.engine.turns.driver import drive
from slugfest_domain.engine.turns.outcome import follow_sides
from slugfest_domain.engine.turns.typed_rolls import vet_waiting_rolls
from slugfest_domain.language import typed_commands as typed
from slugfest_domain.language.text import keyword, tidy
from slugfest_domain.model import events as ev
from slugfest_domain.model.events import Event
from slugfest_domain.model.fold import advance
from slugfest_domain.model.limits import DEFAULT_LIMITS, Limits
from slugfest_domain.model.refusals import Refusal, foremost
from slugfest_domain.model.sight import as_known, has_unseen_gap
from slugfest_domain.model.state import Encounter
from slugfest_domain.model.visibility import GM, Audience, worded_for
from slugfest_domain.odds import command as odds
from slugfest_domain.registry import ruleset_named
from slugfest_domain.sight.secrecy import Witnessed, is_watched

_QUESTIONS = ("look", "path", *odds.BUDGETS)
_UNSEEN_REASONS = dict.fromkeys(
    ("against_rules", "out_of_range"), "Something out of sight prevents that. Try going only as far as you can see."
) | {"not_your_turn": "The fight is waiting for something out of sight."}
_NO_DICE = Random(0)
"""For scenes that only read a command."""


@dataclass(frozen=True, slots=True)
class Command:
    """With a `moment`, the command is refused as stale if the fight has moved on since that view.

    A `script` is the GM's set-up commands, one on each line. They make one entry, and one step for `undo`.
    As a `proposal`, a player's script waits for the GM instead, and remembers the `seat` that it came from.
    """

    text: str
    sender: Audience = GM
    moment: str | None = None
    script: bool = False
    proposal: bool = False
    seat: str = ""
    _typed: tuple[typed.MakeMove | typed.SetUp, ...] = field(default=(), init=False, repr=False, compare=False)
    """Not an argument, so that a copy with other text or another sender is parsed and authorized afresh."""
    _preface: str = field(default="", init=False, repr=False, compare=False)


def typed_command(text: str, *parts: typed.MakeMove | typed.SetUp, moment: str | None = None) -> Command:
    """A command of the GM's that needs no parsing. Its text, a line for each part, is only for the log."""
    command = Command(text, GM, moment, script=not any(isinstance(part, typed.MakeMove) for part in parts))
    object.__setattr__(command, "_typed", parts)
    return command


def announced(command: Command, line: str) -> Command:
    """The same command, whose story opens with this line: why the server gave it."""
    result = copy(command)
    object.__setattr__(result, "_preface", line)
    return result


def setup_script(parts: Sequence[typed.SetUp]) -> Command:
    return typed_command("\n".join(part.text for part in parts), *parts)


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry's events, the seq that opened their exchange, and the state once they are applied."""

    events: tuple[Event, ...]
    exchange: int
    state: Encounter
    successor: "Successor | None" = None


@dataclass(frozen=True, slots=True)
class Successor:
    """The encounter that `next` opens. Store it before the entry that names it."""

    id: str
    opening: Decision


def open_encounter(ruleset_id: str, title: str = "") -> Decision:
    """The first entry of a new encounter."""
    table_talk.vet_title(title)
    ruleset = ruleset_named(ruleset_id)
    options = {key.name: key.form.store(key.default) for key in ruleset.option_set.keys if key.default is not None}
    down = tuple(sorted(ruleset.down))
    events = (ev.Created(ruleset.id, tidy(title) or ruleset.title, ruleset.unit, options, down),)
    return Decision(events, 1, advance(Encounter(), events))


def decide(
    state: Encounter, command: Command, rng: Random, *, past: Encounter | None = None, limits: Limits = DEFAULT_LIMITS
) -> Decision | Answer:
    """Raises `Refusal` if the command cannot be carried out. `past` is the state that `looks_back` asked for."""
    if state.sight is None or command.sender.role == "gm":
        return _outcome(state, command, rng, past, limits)
    if _verb_among(_QUESTIONS, state, command):
        return _outcome(as_known(state, command.sender), command, rng, past, limits)
    try:
        if has_unseen_gap(state):  # A player cannot go by a way that nobody has seen open.
            _outcome(as_known(state, command.sender), command, Random(0), past, limits, settles=False)
        return _outcome(state, command, rng, past, limits)
    except Refusal as refusal:
        # A reason may rest only on what the player knows, so it is sought again there.
        known, code = as_known(state, command.sender), refusal.code
        message = _UNSEEN_REASONS.get(code, refusal.message)
    _outcome(known, command, Random(0), past, limits, settles=False)
    raise Refusal(code, message)


def _outcome(
    state: Encounter, command: Command, rng: Random, past: Encounter | None, limits: Limits, *, settles: bool = True
) -> Decision | Answer:
    scene = Scene(state, ruleset_named(state.ruleset), command.sender, rng, limits)
    if command.moment is not None and command.moment != state.moment:
        message = "The fight has moved on since you saw it. Look again, then choose."
        scene.command.objections.append(Refusal("stale", message))
    answer, scene.command.seat = None, command.seat
    try:
        if command._preface:
            scene.tell(command._preface)
        if command.proposal:
            proposals.propose(run_script, scene, command.text)
        elif command.script:
            run_script(scene, command.text, parts=command._typed)
        elif command._typed:
            run_typed(scene, *command._typed)
        else:
            answer = run_text(scene, command.text, past)
        if settles and not scene.command.objections:
            if scene.undo.is_recorded:
                _settle(scene, state)
            if is_watched(state, scene.state):
                _keep_to_what_is_seen(scene, state)
    except Refusal as refusal:
        scene.command.objections.append(refusal)
    scene.close()
    if scene.command.objections and (objection := foremost(scene.command.objections)):
        raise Refusal(objection.code, worded_for(objection.message, scene.state, command.sender))
    if answer is not None:
        return Answer([worded_for(line, state, command.sender) for line in answer.lines], answer.data)
    return Decision(
        tuple(scene.events), scene.command.exchange, replace(scene.state, seq=state.seq + 1), _successor(scene)
    )


def looks_back(state: Encounter, command: Command) -> int | None:
    """The seq of the earlier state that this command needs as `past`, if it needs one."""
    if command.sender.role != "gm":
        return None
    wanted = {verb: each.looks_back for verb, each in VOCABULARY.directives.items() if each.looks_back}
    verb = _verb_among(wanted, state, command)
    return wanted[verb](state) if verb else None


def asks_odds(state: Encounter, command: Command) -> bool:
    """Whether deciding this is long work that stores nothing, and so is best done away from a live table."""
    return _verb_among(odds.BUDGETS, state, command) is not None


def _verb_among(verbs: Collection[str], state: Encounter, command: Command) -> str | None:
    """The command's verb, if it is one of these. Most commands are ruled out without being parsed."""
    text = keyword(command.text)
    if command.script or not any(verb in text for verb in verbs):
        return None
    try:
        scene = Scene(state, ruleset_named(state.ruleset), command.sender, _NO_DICE, DEFAULT_LIMITS)
        verb = VOCABULARY.read(scene, tidy(command.text)).verb
    except Refusal:
        return None
    return verb if verb in verbs else None


def _successor(scene: Scene) -> Successor | None:
    if not scene.command.sequel or scene.state.next is None:
        return None
    events, state = scene.command.sequel, advance(Encounter(), scene.command.sequel)
    if sight := scene.state.sight:
        if state.terrain:
            events = (*events, ev.Sighted(explored=sight.explored, opened=sight.opened))
            state = advance(Encounter(), events)
        seen = Witnessed(Encounter(), scene.charge_work).at_once(events, state)
        events, state = tuple(seen.events), seen.state
    return Successor(scene.state.next, Decision(events, 1, state))


def _keep_to_what_is_seen(scene: Scene, before: Encounter) -> None:
    if scene.undo.is_recorded:
        unmask_gaps(scene)
    elif any(isinstance(event, ev.Restored) for event in scene.events):
        return  # The state that it goes back to says what was seen then.
    seen = Witnessed(before, scene.charge_work)
    seen = seen.move(scene.events) if scene.command.is_move else seen.at_once(scene.events, scene.state)
    scene.events, scene.state = seen.events, seen.state


def _settle(scene: Scene, before: Encounter) -> None:
    drive(scene)
    follow_sides(scene)
    scene.agenda.save()
    scene.undo.save_spare_rolls()
    if scene.just_typed:
        vet_waiting_rolls(scene)
    if scene.command.is_move or _who_is_up(scene.state) != _who_is_up(before):
        scene.emit(ev.MomentPassed())


def _who_is_up(state: Encounter) -> tuple[object, ...]:
    return state.status, state.round, state.turn, state.prompt, state.acted
