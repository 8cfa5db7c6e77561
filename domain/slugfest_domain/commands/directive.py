"""A directive is a command that is not a move. With the moves, they make up the vocabulary."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from slugfest_domain.engine.moves.doors import CLOSE_DOOR, OPEN_DOOR
from slugfest_domain.engine.moves.move import Move
from slugfest_domain.engine.ruleset import Ruleset
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import Prompt
from slugfest_domain.engine.sheets.keys import KeySet
from slugfest_domain.engine.turns.typed_rolls import set_typed_rolls
from slugfest_domain.language.phrase import Phrase, read_phrase
from slugfest_domain.language.sentence import Sentence, read_sentence
from slugfest_domain.language.text import keyword
from slugfest_domain.language.typed_commands import SetUp
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Encounter
from slugfest_domain.model.visibility import Role

GM_ALONE: frozenset[Role] = frozenset({"gm"})
THE_TABLE: frozenset[Role] = frozenset({"gm", "player"})
EVERYBODY: frozenset[Role] = frozenset({"gm", "player", "spectator"})

_RESERVED = frozenset(
    {"ability", "add", "amend", "check", "condition", "damage", "defend", "end", "give", "heal", "help", "improvise"}
    | {"new round", "next", "odds", "option", "override", "pause", "prop", "quick odds", "redo", "remove", "resume"}
    | {"roll", "say", "set", "start", "turn", "undo", "use"}
)
"""The directives of the first release."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The reply to a command that stores nothing."""

    lines: list[str]
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Call:
    """One use of a directive. `past` is the earlier state that it asked for with `looks_back`."""

    directive: "Directive"
    sentence: Sentence
    vocabulary: "Vocabulary"
    past: Encounter | None = None

    def misuse(self, problem: str = "") -> Refusal:
        return self.directive.misuse(problem)

    def inner(self, scene: Scene, sentence: Sentence) -> Sentence:
        """The command that follows a verb such as `override`. Its actor may stand before either."""
        if not sentence.rest:
            raise self.misuse()
        inner = self.vocabulary.read(scene, sentence.rest)
        return Sentence(inner.actor or sentence.actor, inner.verb, inner.rest)

    def begin(
        self, scene: Scene, *, words: bool | None = True, values: bool = True, marks: bool = False, rolls: bool = True
    ) -> Phrase:
        """Reads the rest of the command, and makes it a step that `undo` takes back. `words=None` takes any."""
        phrase = read_phrase(self.sentence.rest, marks=marks)
        if words not in (None, bool(phrase.words)) or (phrase.values and not values):
            raise self.misuse()
        scene.undo.open_exchange()
        if rolls:
            set_typed_rolls(scene, phrase)
        return phrase


@dataclass(frozen=True, slots=True)
class Directive:
    """`run` does the work, or else parses the text into the set-up command that does."""

    verb: str
    usage: str
    summary: str
    run: Callable[[Scene, Call], Answer | SetUp | None]
    roles: frozenset[Role] = GM_ALONE
    takes_actor: bool = False
    looks_back: Callable[[Encounter], int | None] | None = None
    needs_trust: bool = False
    keys: Callable[[Scene], KeySet] | None = None
    """What it takes as `key=value`, for `help` and the forms that clients draw from it."""

    def misuse(self, problem: str = "") -> Refusal:
        return Refusal("bad_command", f"{problem} The form is: {self.usage}".strip())


class Vocabulary:
    """Every verb that an encounter knows: these directives, and the moves of its game."""

    def __init__(self, directives: Iterable[Directive]) -> None:
        self.directives = {directive.verb: directive for directive in directives}
        self._verbs = cache(self._verbs_of)

    def _verbs_of(self, ruleset: Ruleset, asked: type) -> tuple[dict[str, None], list[str]]:
        """The verbs while a prompt of this kind is open, and those of them that start an action."""
        idle = {verb for verb, kind in _overlapping(ruleset).items() if not issubclass(asked, kind)}
        verbs = dict.fromkeys(verb for verb in (*moves_by_verb(ruleset), *self.directives) if verb not in idle)
        return verbs, [move.verb for move in ruleset.moves if move.answers is None]

    def directive(self, ruleset: Ruleset, verb: str) -> Directive | None:
        """A game may have taken a verb before it meant anything in the core, and then it stays the game's."""
        if (found := self.directives.get(verb)) is None:
            return None
        moves = moves_by_verb(ruleset).get(verb)
        return found if verb in _RESERVED or not moves or moves[0] in (OPEN_DOOR, CLOSE_DOOR) else None

    def read(self, scene: Scene, text: str) -> Sentence:
        try:
            asked: type = type(scene.prompt)
        except Refusal:  # A step that this version cannot read must not stop the `undo` that takes it back.
            asked = Prompt
        verbs, moves = self._verbs(scene.ruleset, asked)
        return read_sentence(text, verbs, moves, lambda name: bool(scene.names().exact(name)))


def _overlapping(ruleset: Ruleset) -> Mapping[str, type[Prompt]]:
    """Answers such as `shoot down`, which at any other time is `shoot` at somebody whose name starts with "down"."""
    actions = {move.verb for move in ruleset.moves if move.answers is None}
    longer = (move for move in ruleset.moves if move.verb.rpartition(" ")[0] in actions)
    return {keyword(move.verb): move.answers for move in longer if move.answers}


@cache
def moves_by_verb(ruleset: Ruleset) -> Mapping[str, list[Move]]:
    found: dict[str, list[Move]] = {}
    for move in ruleset.all_moves:
        for verb in dict.fromkeys(map(keyword, (move.verb, *move.aliases))):
            found.setdefault(verb, []).append(move)
    return found
