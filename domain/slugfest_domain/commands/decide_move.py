"""From a typed move to acts that are judged and played."""

from msgspec import Struct
from msgspec.structs import replace

from slugfest_domain.commands.authorize import vet_bonus
from slugfest_domain.commands.parse_move import BONUS, HALF, TARGETS, common_arguments, move_meant
from slugfest_domain.engine.moves.abilities import needs_aiming, use_of
from slugfest_domain.engine.moves.approach import NEAR, STEP, shared_step
from slugfest_domain.engine.moves.legal import command_for, is_possible
from slugfest_domain.engine.moves.move import Act, Move, Slot, Timing
from slugfest_domain.engine.moves.resolution import play
from slugfest_domain.engine.moves.validation import fits_its_slots, judge
from slugfest_domain.engine.scene.rolls import term
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing, id_of
from slugfest_domain.engine.sheets.common_keys import DAMAGE
from slugfest_domain.engine.space.checks import splash_in_the_way
from slugfest_domain.engine.turns.typed_rolls import set_typed_rolls
from slugfest_domain.language import forms
from slugfest_domain.language.phrase import Phrase
from slugfest_domain.language.text import keyword, listed
from slugfest_domain.language.typed_commands import MakeMove
from slugfest_domain.model.refusals import Refusal, foremost
from slugfest_domain.model.state import Edge, Id, Value
from slugfest_domain.model.visibility import is_out_of_sight


class Declaration(Struct, frozen=True):
    """A move with its act against each target."""

    move: Move
    acts: tuple[Act, ...]
    bonus: int = 0

    @property
    def text(self) -> str:
        """A command that would declare the same again."""
        if len(self.acts) == 1 and not self.acts[0].half:
            parts = [command_for(self.move, self.acts[0])]
        else:
            parts = [command_for(self.move, replace(self.acts[0], aimed_at=None))]
            for key, half in ((TARGETS, False), (HALF, True)):
                if ids := [f"@{act.target.id}" for act in self.acts if act.half == half]:
                    parts.append(f"{key.name}={','.join(ids)}")
        return " ".join([*parts, f"{BONUS.name}={self.bonus}"] if self.bonus else parts)


def typed_move(move: Move, act: Act) -> MakeMove:
    """The command that declares exactly this act."""
    verb, using = ("use", act.ability) if act.ability else (keyword(move.verb), act.using)
    slots = {"aimed_at": id_of(act.aimed_at), "using": id_of(using), "word": act.word}
    args = {**act.args, STEP.name: act.step} if act.step else act.args
    return MakeMove(verb, act.actor.id, {field: value for field, value in slots.items() if value}, args)


def declaration_of(scene: Scene, command: MakeMove) -> Declaration:
    """Fills in what goes without saying."""
    actor = _present(scene, command.actor)
    aimed_at = _present(scene, command.slots["aimed_at"]) if command.slots.get("aimed_at") else None
    using = _present(scene, command.slots["using"]) if command.slots.get("using") else None
    if command.verb == "use" and using is not None:
        aimed = aimed_at is not None or TARGETS.name in command.args or HALF.name in command.args
        move, act = use_of(scene, actor, using, aimed=aimed)
        return _complete(scene, move, replace(act, aimed_at=aimed_at), dict(command.args))
    move = move_meant(scene, command.verb)
    act = Act(move.verb, actor, aimed_at, using, command.slots.get("word", ""))
    if using is not None and (using.is_ability or using.get(DAMAGE) is None) and use_of(scene, actor, using)[0] is move:
        act = replace(act, ability=using)  # `shoot Thug with Firebolt` is `use Firebolt on Thug`.
    return _complete(scene, move, act, dict(command.args))


def _present(scene: Scene, id: Id) -> Thing:
    """A command that was made for an earlier state may name something that has gone since."""
    if id not in scene.state.things and not (scene.state.terrain and scene.names().exact(f"@{id}")):
        raise Refusal("unknown_name", f"Nothing here is called “@{id}”.")
    return scene.thing(id)


def declare(scene: Scene, declaration: Declaration, phrase: Phrase, *, forced: bool = False) -> None:
    """Judges the declaration and plays it. `forced` is the GM's override."""
    move, (act, *further) = declaration.move, declaration.acts
    refusal = judge(scene, move, act, forced=forced)
    if further:
        refusal = foremost(filter(None, (refusal, *(judge(scene, move, each, forced=forced) for each in further))))
    if scene.state.terrain is not None:
        refusal = foremost(filter(None, (refusal, *splash_in_the_way(scene, declaration.acts))))
    if refusal is None:
        scene.command.is_move = True
        if move.answers is None:
            scene.undo.open_exchange(f"override {declaration.text}" if forced else declaration.text)
        else:
            scene.undo.continue_exchange(scene.agenda.stack[-1].exchange)
    set_typed_rolls(scene, phrase, move, act.actor)
    vet_bonus(scene, declaration.bonus)
    if refusal is not None:
        raise _with_alternatives(scene, refusal, move, act.actor)
    if forced:
        scene.rule(f"{act.actor} may do this whatever the turn, cost, weight or range.")
    give_bonus(scene, move, act.actor, declaration.bonus)
    play(scene, move, act, *further)


def give_bonus(scene: Scene, move: Move, actor: Thing, bonus: int) -> None:
    if bonus:
        scene.rule(f"{bonus:+} to {actor}'s {move.rolls[0]}.")
        scene.set_aside(edges=(*scene.preset.edges, Edge(actor.id, move.rolls[0], term("ruling", bonus))))


def _complete(scene: Scene, move: Move, act: Act, args: dict[str, Value]) -> Declaration:
    if not args and all(getattr(act, slot.field) is not None for slot in move.slots if slot.required or act.ability):
        return Declaration(move, (act,))
    common = {key.name: args.pop(key.name) for key in common_arguments(move) if key.name in args} if args else {}
    half = HALF.value_in(common) or ()
    named = [*([act.aimed_at.id] if act.aimed_at else []), *(TARGETS.value_in(common) or ())]
    if half:
        named = [*(id for id in named if id not in half), *half]
    for key in (key for key in move.args if key.name in args and key.form in (forms.THING, forms.THINGS)):
        for id in ids if isinstance(ids := args[key.name], tuple) else (str(ids),):
            _present(scene, id)
    act = replace(act, args=args, aimed_at=scene.find(named[0]) if named else None, step=STEP.value_in(common) or "")
    for slot in sorted(move.slots, key=lambda slot: slot.in_hand):
        if getattr(act, slot.field) is None and (
            slot.required or (slot.field == "aimed_at" and needs_aiming(move, act))
        ):
            act = replace(act, **{slot.field: _obvious(scene, move, slot, act)})
    acts = tuple(replace(act, aimed_at=_present(scene, id), half=id in half) for id in dict.fromkeys(named))
    if (len(acts) > 1 or half) and not (act.ability or (act.using and act.using.is_prop)):
        scene.command.objections.append(
            Refusal("against_rules", "Only an ability or a weapon can have several targets.")
        )
    if len(acts) > 1 and act.step == NEAR and all(fits_its_slots(scene, move, each) for each in acts):
        step = shared_step(scene, move, acts)
        acts = tuple(replace(each, step=step) for each in acts)
    return Declaration(move, acts or (act,), BONUS.value_in(common) or 0)


def _obvious(scene: Scene, move: Move, slot: Slot, act: Act) -> Thing | None:
    """What a slot that was left out must mean."""
    if slot.in_hand:
        own = act.actor.abilities if "ability" in slot.among and scene.sender.may_command(act.actor.id) else ()
        at_hand = (*scene.ruleset.at_hand(scene, act.actor), *own)
        held = [thing for thing in at_hand if scene.sender.may_see(scene.secret_for(thing))]
        fitting = [thing for thing in held if judge(scene, move, replace(act, using=thing)) is None] or held[:1]
    else:
        foes = (foe for foe in scene.opponents(act.actor) if not is_out_of_sight(scene.state, foe.entity, scene.sender))
        fitting = [foe for foe in foes if foe is not act.using]
    if len(fitting) > 1:
        raise Refusal("ambiguous_name", f"Name the {slot.label} of {move.verb}: {listed(map(str, fitting))}.")
    return next(iter(fitting), None)


def _with_alternatives(scene: Scene, refusal: Refusal, move: Move, actor: Thing) -> Refusal:
    if refusal.code != "not_enough_actions":
        return refusal
    rivals = [other for other in scene.ruleset.moves if other.answers is move.answers and other.timing is Timing.TURN]
    verbs = [other.verb for other in rivals if is_possible(scene, other, actor)]
    return (
        Refusal(refusal.code, f"{refusal.message} {actor} can afford: {listed(verbs, most=30)}.") if verbs else refusal
    )
