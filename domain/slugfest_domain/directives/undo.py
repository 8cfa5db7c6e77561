"""`undo`, `redo` and `amend`. Each stores the change that leads to an earlier state; the log only grows."""

from msgspec.structs import replace

from slugfest_domain.commands.decide_move import Declaration, declaration_of, declare
from slugfest_domain.commands.directive import Answer, Call, Directive
from slugfest_domain.commands.parse_move import parse_move
from slugfest_domain.directives.amendments import Amendable, answer
from slugfest_domain.directives.indirect_moves import IMPROVISE_KEYS, improvise
from slugfest_domain.directives.pause import needs_pausing
from slugfest_domain.directives.proposals import after_rewind
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.language.phrase import Phrase, read_phrase
from slugfest_domain.language.text import keyword
from slugfest_domain.model import events as ev
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Encounter, UndoRecord
from slugfest_domain.model.terrain import change_between


def _undo(scene: Scene, call: Call) -> None:
    past, record = _past(call, "There is nothing to undo."), scene.state.trail
    _restore(scene, call, past, replace(past.trail, redo=scene.state.seq), record.seqs, record.replaced)
    if needs_pausing(scene.state):
        scene.emit(ev.PauseSet(True))


def _redo(scene: Scene, call: Call) -> None:
    past = _past(call, "There is nothing to redo. It follows an `undo`, with no other move between.")
    _restore(scene, call, past, past.trail, past.trail.replaced, past.trail.seqs)


def _past(call: Call, lacking: str) -> Encounter:
    if call.sentence.rest and call.directive.verb != "amend":
        raise call.misuse()
    if call.past is None:
        raise Refusal("against_rules", lacking)
    return call.past


def _restore(
    scene: Scene, call: Call, past: Encounter, record: UndoRecord, struck: tuple[int, ...], revived: tuple[int, ...]
) -> None:
    """Standing orders, the title, the pause and the following encounter stay as they are."""
    now = scene.state
    kept = (
        replace(entity, defend=now.things[id].defend) if id in now.things else entity
        for id, entity in past.things.items()
    )
    differing = {entity.id: entity for entity in kept if entity != now.things.get(entity.id)}
    roster = None if list(past.things) == list(now.things) else tuple(past.things)
    state = replace(
        past, things=differing, trail=record, title=now.title, paused=now.paused, next=now.next, terrain=None
    )
    state = replace(state, proposals=after_rewind(now, past))
    scene.emit(ev.Restored(call.directive.verb, state, roster, struck, revived))
    if change := change_between(now.terrain, past.terrain):
        scene.emit(change)
    scene.emit(ev.MomentPassed())


def _amend(scene: Scene, call: Call) -> Answer | None:
    changes = read_phrase(call.sentence.rest)
    is_question = keyword(changes.text) == "choices"
    if not is_question and (changes.words or not (changes.values or changes.rolled)):
        raise call.misuse()
    past, record = _past(call, "`amend` changes a move, and the last step was not one."), scene.state.trail
    text = record.declaration or ""
    _restore(scene, call, past, past.trail, record.seqs, ())
    scene.undo.rewind(record)
    sentence = call.vocabulary.read(scene, text.removeprefix("override "))
    phrase, forced = read_phrase(sentence.rest), text.startswith("override ")
    stored, changed = ({keyword(key): value for key, value in each.values.items()} for each in (phrase, changes))
    if sentence.verb == "improvise":
        if is_question:
            return answer(record.seqs[0], {}, IMPROVISE_KEYS.keys)
        improvise(scene, sentence, Phrase(phrase.words, stored | changed, (), changes.rolled), forced=forced)
        return None
    old = Amendable(scene, call.vocabulary, parse_move(scene, sentence, phrase), stored, forced)
    if is_question:
        return old.choices(record.seqs[0], changed)
    new = old.changed(changed)
    _hand_on_dice(scene, declaration_of(scene, old.command), new)
    declare(scene, new, changes, forced=forced)
    return None


def _hand_on_dice(scene: Scene, old: Declaration, new: Declaration) -> None:
    """A new target gets the old target's rolls, except those that they have made themselves."""
    was, now = ([act.aimed_at.id for act in each.acts if act.aimed_at] for each in (old, new))
    heirs = dict(zip((id for id in was if id not in now), (id for id in now if id not in was), strict=False))
    rolls = scene.preset.rolls
    made = {(roll.who, roll.name) for roll in rolls}
    handed = (replace(roll, who=heirs[roll.who]) for roll in rolls if roll.is_replayed and roll.who in heirs)
    scene.set_aside(rolls=(*rolls, *(roll for roll in handed if (roll.who, roll.name) not in made)))


DIRECTIVES = (
    Directive(
        "undo",
        "undo",
        "Takes back the last exchange or GM command, with all that followed from it.",
        _undo,
        looks_back=lambda state: state.trail.seqs[0] - 1 if state.trail.seqs else None,
    ),
    Directive(
        "redo", "redo", "Puts back what `undo` took, dice and all.", _redo, looks_back=lambda state: state.trail.redo
    ),
    Directive(
        "amend",
        "amend [target=NAME] [with=ITEM] [move=VERB] [bonus=N] [key=value …]",
        "Makes the last move again, changed, with the same dice. `amend choices` lists the changes that it would take.",
        _amend,
        looks_back=lambda state: state.trail.before if state.trail.declaration else None,
    ),
)
