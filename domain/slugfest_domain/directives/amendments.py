"""The last move with changes, and which changes the rules would take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from slugfest_domain.commands.decide_move import Declaration, declaration_of
from slugfest_domain.commands.directive import Answer, Vocabulary
from slugfest_domain.commands.parse_move import HALF, TARGETS, common_arguments, parse_amendment
from slugfest_domain.engine.moves.validation import judge
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.sheets.keys import Key, describe
from slugfest_domain.language.text import keyword, listed
from slugfest_domain.language.typed_commands import MakeMove
from slugfest_domain.model.refusals import Refusal

_MOST_TRIED = 200
"""Of each kind of change. Others can still be typed."""


@dataclass(frozen=True, slots=True)
class Amendable:
    """A move, in the scene as it stood before it. `values` are its arguments as they were stored."""

    scene: Scene
    vocabulary: Vocabulary
    command: MakeMove
    values: dict[str, str]
    forced: bool

    def changed(self, changes: Mapping[str, str]) -> Declaration:
        rest = dict(changes)
        verb = self.vocabulary.read(self.scene, typed).verb if (typed := rest.pop("move", "")) else self.command.verb
        return declaration_of(self.scene, parse_amendment(self.scene, self.command, verb, self.values, rest))

    def choices(self, exchange: int, changes: Mapping[str, str]) -> Answer:
        """Each target, move and item that would be taken together with the rest of the `changes`."""
        scene, old = self.scene, self.command
        others = [thing for thing in scene.things if not thing.is_ability and thing.id not in old.slots.values()]
        own = [each for each in scene.thing(old.actor).abilities if each.id not in old.slots.values()]
        verbs = (move.verb for move in scene.ruleset.moves if move.attack and move.answers is None)
        candidates = {
            "target": {f"@{thing.id}": str(thing) for thing in others},
            "move": {verb: verb for verb in verbs if keyword(verb) != old.verb},
            "with": {f"@{thing.id}": str(thing) for thing in (*own, *others)},
        }
        taken = {
            key: {
                value: name for value, name in list(named.items())[:_MOST_TRIED] if self._takes({**changes, key: value})
            }
            for key, named in candidates.items()
        }
        sound = changes if self._takes(changes) else {}
        new = self.changed(sound)
        keys = (*common_arguments(new.move), *new.move.args)
        return answer(exchange, taken, (key for key in keys if self._suits(key, new, sound)))

    def _suits(self, key: Key[Any], new: Declaration, changes: Mapping[str, str]) -> bool:
        act = new.acts[0]
        if keyword(key.name) in self.values:
            return True
        if key in (TARGETS, HALF):
            return bool(act.ability or (act.using and act.using.is_prop))
        if key.suits and not key.suits(self.scene, act):
            return False
        tried = [choice for choice in key.form.choices if choice != "no"]
        return not tried or any(self._takes({**changes, key.name: choice}) for choice in tried)

    def _takes(self, changes: Mapping[str, str]) -> bool:
        objections = self.scene.command.objections
        before = len(objections)
        try:
            new = self.changed(changes)
            is_refused = any(judge(self.scene, new.move, act, forced=self.forced) for act in new.acts)
            return not is_refused and len(objections) == before
        except Refusal:
            return False
        finally:
            del objections[before:]


def answer(exchange: int, choices: Mapping[str, Mapping[str, str]], keys: Iterable[Key[Any]]) -> Answer:
    """`choices` has the name of each value that a key may take."""
    # A key that is left out stays as it was, so none is required and none has a default.
    described = [describe(replace(key, required=False, default=None)) for key in keys]
    lines = [f"{key}= {listed(named.values(), most=40)}" for key, named in choices.items() if named]
    lines.append(f"Its keys: {listed((str(key['name']) for key in described), most=40) or 'none'}.")
    values = {key: list(named) for key, named in choices.items()}
    return Answer(lines, {"exchange": exchange, "choices": values, "keys": described})
