"""`help`: the commands, keys and rolls of this game, drawn from their declarations."""

from collections.abc import Iterable
from typing import Any

from slugfest_domain.commands.authorize import find_actor
from slugfest_domain.commands.directive import EVERYBODY, Answer, Call, Directive, moves_by_verb
from slugfest_domain.commands.parse_move import common_arguments
from slugfest_domain.engine.moves.abilities import ability_summary, use_of
from slugfest_domain.engine.moves.move import Move, Timing
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import AT, SETTINGS
from slugfest_domain.engine.sheets.keys import Key, KeySet, describe
from slugfest_domain.language.text import did_you_mean, keyword
from slugfest_domain.model.numbers import counted
from slugfest_domain.model.refusals import Refusal


def _help(scene: Scene, call: Call) -> Answer:
    topic = keyword(call.sentence.rest)
    if not topic:
        return _overview(scene, call)
    if moves := moves_by_verb(scene.ruleset).get(topic):
        fighter = find_actor(scene, call.sentence)
        return Answer([line for move in moves for line in _about_move(scene, move, fighter)])
    if directive := call.vocabulary.directives.get(topic):
        return Answer([directive.usage, directive.summary, *_about_keys(scene, directive)])
    if lines := _about_ability(scene, call, topic):
        return Answer(lines)
    known = [*moves_by_verb(scene.ruleset), *call.vocabulary.directives]
    raise Refusal("bad_command", f"There is no command “{topic[:40]}”.{did_you_mean(topic, known)} `help` lists them.")


def _overview(scene: Scene, call: Call) -> Answer:
    ruleset = scene.ruleset
    moves = list(dict.fromkeys(move.verb for move in ruleset.all_moves if move.answers is None))
    answers = list(dict.fromkeys(move.verb for move in ruleset.all_moves if move.answers is not None))
    others = [verb for verb, directive in call.vocabulary.directives.items() if scene.sender.role in directive.roles]
    lines = [
        f"{ruleset.title}. A command is: [ACTOR:] VERB [TARGET] [with ITEM] [key=value …] [rolled NAME=VALUE …]",
        f"Moves: {', '.join(moves)}.",
        f"Answers to a prompt: {', '.join(answers)}.",
        f"Other commands: {', '.join(others)}.",
        f"Rolls: {', '.join(ruleset.rolls)}.",
        "`help VERB` explains one.",
    ]
    if (fighter := find_actor(scene, call.sentence)) and fighter.abilities and scene.sender.may_command(fighter.id):
        lines.insert(2, f"{fighter}'s abilities, for `use`: {', '.join(map(str, fighter.abilities))}.")
    key_sets = (ruleset.fighter_set, ruleset.prop_set, ruleset.option_set)
    keys = [
        key.name for keys in (*(each.keys for each in key_sets), *(m.args for m in ruleset.all_moves)) for key in keys
    ]
    verbs = list(dict.fromkeys([*moves, *answers, *others]))
    data = {
        "verbs": verbs,
        "keys": list(dict.fromkeys(keys)),
        "rolls": list(ruleset.rolls),
        "attacks": [move.verb for move in ruleset.moves if move.attack],
        "presets": list(ruleset.presets),
        "forms": {name: list(map(describe, keys)) for name, keys in _forms(scene, call).items()},
    }
    return Answer(lines, data)


def _forms(scene: Scene, call: Call) -> dict[str, Iterable[Key[Any]]]:
    """The keys of each directive that has any, by its verb. Those of `add` are called `fighter`."""
    found = {verb: _keys_of(scene, directive) for verb, directive in call.vocabulary.directives.items()}
    return {"fighter" if verb == "add" else verb: keys for verb, keys in found.items() if keys}


def _about_move(scene: Scene, move: Move, fighter: Thing | None) -> list[str]:
    cost = counted(move.cost, "action") if isinstance(move.cost, int) else "the cost varies"
    when = "an answer to a prompt" if move.answers else move.timing.value if move.timing is not Timing.TURN else ""
    lines = [f"{move.usage} ({'; '.join(filter(None, ['free' if move.cost == 0 else cost, when]))})", move.summary]
    if move.explain is not None and fighter is not None and scene.knows(fighter):
        lines.append(move.explain(scene, fighter))
    lines += map(_about_key, (*move.args, *common_arguments(move)))
    if move.rolls:
        lines.append(f"Rolls: {', '.join(move.rolls)}.")
    if move.aliases:
        lines.append(f"Also: {', '.join(move.aliases)}.")
    return lines


def _about_ability(scene: Scene, call: Call, topic: str) -> list[str]:
    fighter = find_actor(scene, call.sentence)
    if fighter is None or not scene.sender.may_command(fighter.id):
        return []
    for ability in fighter.abilities:
        if topic in (keyword(ability.entity.name), keyword(f"use {ability.entity.name}")):
            move, act = use_of(scene, fighter, ability)
            return [f"use {ability} [on TARGET]", ability_summary(move, act)]
    return []


def _keys_of(scene: Scene, directive: Directive) -> list[Key[Any]]:
    ruleset, verb = scene.ruleset, directive.verb
    key_sets: dict[str, KeySet] = {
        "add": ruleset.fighter_set,
        "prop": ruleset.prop_set,
        "ability": ruleset.prop_set,
        "option": ruleset.option_set,
    }
    keys = directive.keys(scene) if directive.keys else key_sets.get(verb)
    if keys and verb == "ability":  # It has no place, conditions or settings of its own.
        return [key for key in keys.keys if key.kept_as != "condition" and key.name not in (*SETTINGS, AT.name)]
    return list(keys.keys) if keys else []


def _about_keys(scene: Scene, directive: Directive) -> list[str]:
    ruleset, verb = scene.ruleset, directive.verb
    lines = list(map(_about_key, _keys_of(scene, directive)))
    return [*lines, f"Presets: {', '.join(ruleset.presets)}."] if verb == "prop" and ruleset.presets else lines


def _about_key(key: Key[Any]) -> str:
    default = "" if key.default in (None, ()) else f"; {key.form.spelled(key.default)} unless given"
    return f"  {key.name}: {key.about} ({'a number or dice' if key.kept_as == 'pool' else key.form.hint}{default})"


DIRECTIVES = (Directive("help", "help [VERB]", "Lists the commands, or explains one.", _help, EVERYBODY, True),)
