"""What a move would cost and which dice it would call for, found by trying it in a scene that is thrown away."""

from contextlib import suppress
from random import Random

from slugfest_domain.commands.authorize import authorize
from slugfest_domain.commands.decide_move import Declaration, declaration_of
from slugfest_domain.commands.parse_move import parse_move
from slugfest_domain.dispatch import VOCABULARY
from slugfest_domain.engine.moves.move import Act, Move
from slugfest_domain.engine.moves.resolution import play
from slugfest_domain.engine.moves.validation import judge
from slugfest_domain.engine.scene.rolls import Thrown
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import Prompt
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import DICE_OPTION
from slugfest_domain.engine.turns.driver import preferred_answer
from slugfest_domain.engine.turns.typed_rolls import is_the_movers
from slugfest_domain.language.phrase import read_phrase
from slugfest_domain.language.text import tidy
from slugfest_domain.menu.every_move import Json
from slugfest_domain.model.dice import Dice
from slugfest_domain.model.limits import Limits
from slugfest_domain.model.refusals import Refusal, foremost
from slugfest_domain.model.sight import as_known
from slugfest_domain.model.state import Encounter
from slugfest_domain.model.visibility import Audience, worded_for
from slugfest_domain.odds.trial import Trial
from slugfest_domain.registry import ruleset_named

_LUCK = ((0.85, 0.85), (0.15, 0.85), (0.85, 0.15), (0.15, 0.15), (1, 0.5), (0, 0.5))
"""How high the first roll falls, and how high the later ones. Some games want them high, and some low."""
_MOST_WORK = 5_000


def preview(state: Encounter, audience: Audience, text: str, limits: Limits) -> Json:
    """Its `cost`, and its `dice` if the audience may type them; or else the `refusal` that it would meet."""
    state = as_known(state, audience)
    scene = _Rehearsal(state, Scene(state, ruleset_named(state.ruleset), audience, Random(0), limits))
    try:
        declaration = _declared(scene, text)
    except Refusal as refusal:
        first = foremost([*scene.command.objections, refusal]) or refusal
        return {"refusal": worded_for(first.message, state, audience)}
    cost = declaration.move.price(scene, declaration.acts[0])
    may_type = audience.role == "gm" or scene.option(DICE_OPTION) == "table"
    return {"cost": cost, "dice": scene.dice_of(declaration) if may_type else []}


def read_declaration(scene: Scene, text: str) -> Declaration:
    """The move that the text declares, not yet judged."""
    sentence = VOCABULARY.read(scene, tidy(text))
    if sentence.verb in VOCABULARY.directives and sentence.verb not in ("use", "open", "close"):
        raise Refusal("bad_command", "Only a move or an answer has a preview.")
    authorize(scene, sentence, None)
    return declaration_of(scene, parse_move(scene, sentence, read_phrase(sentence.rest)))


def _declared(scene: Scene, text: str) -> Declaration:
    declaration = read_declaration(scene, text)
    verdicts = (judge(scene, declaration.move, act) for act in declaration.acts)
    if refusal := foremost([*scene.command.objections, *filter(None, verdicts)]):
        raise refusal
    return declaration


class _Rehearsal(Trial):
    """Nobody defends, and the dice fall well and then badly, so that every roll that the move can lead to comes up."""

    def dice_of(self, declaration: Declaration) -> list[Json]:
        self._move, self._actor = declaration.move, declaration.acts[0].actor
        if self._move.answers and self.agenda.stack:
            self.exchange = self.agenda.stack[-1].exchange
        self.stage(lambda: play(self, self._move, *declaration.acts), stops_early=False)
        found: dict[str, list[Json]] = {}
        for self._luck in _LUCK:
            if len(found) == len(self._move.rolls) or self.work > _MOST_WORK:
                break
            self._wanted: dict[str, list[Json]] = {}
            with suppress(Refusal):  # Too much work, which the command itself will report.
                self.run(())
            found = self._wanted | found
        return [roll for name in self._move.rolls for roll in found.get(name, ())]

    def _throw(
        self, name: str, dice: Dice, who: Thing | None, against: Thing | None, side: str | None, need_faces: bool
    ) -> Thrown:
        rolled = super()._throw(name, dice, who, against, side, need_faces)
        is_theirs = name in self._move.rolls if who is self._actor else is_the_movers(self, self._move, name)
        if is_theirs and dice.count and not rolled.reused and self.sender.may_see(self.secret_for(who, against)):
            roll = {"name": name, "count": dice.count, "sides": dice.sides, "each_face": need_faces and dice.count > 1}
            self._wanted.setdefault(name, []).append(roll)
        return rolled

    def _fresh_faces(self, dice: Dice, each_counts: bool) -> tuple[int, ...]:
        height = self._luck[bool(self._wanted)]
        return (1 + round(height * (dice.sides - 1)),) * dice.count

    def _answer(self, prompt: Prompt) -> tuple[Move, Act]:
        return preferred_answer(self, prompt, "take")
