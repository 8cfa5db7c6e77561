"""Hands a command, or each line of a script, to the move or the directive that carries it out."""

from collections.abc import Callable, Sequence
from typing import Any

from slugfest_domain.commands.authorize import authorize
from slugfest_domain.commands.decide_move import declaration_of, declare
from slugfest_domain.commands.directive import Answer, Call, Vocabulary
from slugfest_domain.directives import (
    bearings,
    belongings,
    corrections,
    harm,
    help,
    indirect_moves,
    maps,
    next_encounter,
    proposals,
    setup,
    stop,
    table_talk,
    terrain,
    turn_order,
    undo,
    whispers,
)
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.language import typed_commands as typed
from slugfest_domain.language.phrase import Phrase
from slugfest_domain.language.sentence import Sentence
from slugfest_domain.language.text import tidy
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Encounter
from slugfest_domain.model.visibility import worded_for
from slugfest_domain.odds import command as odds

_SETTING_UP = (
    "option",
    "add",
    "prop",
    "give",
    "ability",
    "set",
    "condition",
    "wall",
    "door",
    "building",
    "map",
    "trace",
)
_SET_UP_BY: dict[type[typed.SetUp], Callable[[Scene, Any], None]] = {
    typed.SetOptions: setup.set_options,
    typed.Add: setup.add,
    typed.AddAbility: setup.add_ability,
    typed.Give: setup.give,
    typed.Correct: corrections.correct,
    typed.Impose: harm.impose,
    typed.Draw: terrain.draw,
    typed.SetMap: maps.set_map,
    typed.Trace: maps.trace,
}
_MODULES = (
    table_talk,
    whispers,
    belongings,
    help,
    odds,
    indirect_moves,
    setup,
    terrain,
    maps,
    bearings,
    corrections,
    turn_order,
    harm,
    undo,
    next_encounter,
    stop,
)


def run_text(scene: Scene, text: str, past: Encounter | None) -> Answer | None:
    _vet_length(scene, text)
    return _run_sentence(scene, VOCABULARY.read(scene, tidy(text)), past)


def run_typed(scene: Scene, command: typed.MakeMove | typed.SetUp) -> None:
    if isinstance(command, typed.MakeMove):
        declare(scene, declaration_of(scene, command), Phrase())
    else:
        scene.undo.open_exchange()
        _SET_UP_BY[type(command)](scene, command)


def run_script(
    scene: Scene, script: str, verbs: tuple[str, ...] = _SETTING_UP, parts: Sequence[typed.MakeMove | typed.SetUp] = ()
) -> None:
    """`parts`, if there are any, are its lines already parsed."""
    lines = [(at, line) for at, line in enumerate(script.split("\n"), 1) if line.strip()[:1] not in ("", "#")]
    if not lines:
        raise Refusal("bad_command", "The script has no commands.")
    for number, line in lines:
        try:
            _vet_length(scene, line)  # Even if typed, or the log would hold a script that cannot be played again.
            if parts:
                run_typed(scene, parts[number - 1])
            elif (sentence := VOCABULARY.read(scene, tidy(line))).verb in verbs:
                _run_sentence(scene, sentence)
            else:
                raise Refusal("bad_command", f"Only these can go in one step: {', '.join(verbs)}.")
        except Refusal as refusal:
            reason = worded_for(refusal.message, scene.state, scene.sender)
            raise Refusal(refusal.code, f"Line {number}: {reason}") from None


VOCABULARY = Vocabulary(
    [*(directive for module in _MODULES for directive in module.DIRECTIVES), *proposals.directives(run_script)]
)


def _run_sentence(scene: Scene, sentence: Sentence, past: Encounter | None = None) -> Answer | None:
    directive = VOCABULARY.directive(scene.ruleset, sentence.verb)
    authorize(scene, sentence, directive)
    if directive is None:
        indirect_moves.make_move(scene, sentence)
    elif isinstance(outcome := directive.run(scene, Call(directive, sentence, VOCABULARY, past)), typed.SetUp):
        run_typed(scene, outcome)
    else:
        return outcome
    return None


def _vet_length(scene: Scene, text: str) -> None:
    if len(text) > (most := scene.limits.command_length):
        raise Refusal("too_large", f"A command takes up to {most:,} characters, and this one has {len(text):,}.")
