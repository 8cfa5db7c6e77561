"""`set`, `remove`, `turn` and `new round`: the GM's last word on any fighter, prop or ability."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from slugfest_domain.commands.authorize import vet_own
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.commands.parse_setup import name_and_owner, parse_set
from slugfest_domain.directives.adjustments import as_values
from slugfest_domain.directives.terrain import remove_wall, set_on_wall
from slugfest_domain.engine.moves.abilities import vet_gear
from slugfest_domain.engine.moves.conditions import LATER_EFFECT_KEYS
from slugfest_domain.engine.moves.validation import not_running
from slugfest_domain.engine.roster import edits, membership
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import AT, HIDDEN, SETTINGS
from slugfest_domain.engine.sheets.keys import Key, KeySet, Sheet
from slugfest_domain.engine.sheets.power_keys import POWER_KEYS
from slugfest_domain.engine.turns.delays import stop_delaying
from slugfest_domain.engine.turns.rounds import EndRound
from slugfest_domain.language import forms
from slugfest_domain.language.names import Names
from slugfest_domain.language.phrase import split_sign
from slugfest_domain.language.text import folded, keyword
from slugfest_domain.language.typed_commands import Correct
from slugfest_domain.model import events as ev
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Category, Effect, Pool, Secret, Value

_NAME = Key("name", forms.TEXT, "A new name")
_ACTIONS_LEFT = Key("actions_left", forms.whole(0, 1_000), "Actions left in this round")
_ACTIONS_OWED = Key("actions_owed", forms.whole(0, 1_000), "Actions that come off the next round")
_MAXIMUM = Key("max.NAME", forms.whole(0), "A pool's maximum")


def correct(scene: Scene, command: Correct) -> None:
    if scene.state.terrain and (wall := set_on_wall(scene, command.name, command.texts)):
        command = Correct(wall[0], marks=command.marks, values=wall[1])
        if not (command.values or command.marks):
            return
    marks = [(mark[0] == "+", forms.WORD.parse("A condition", mark[1:], scene.limits)) for mark in command.marks]
    try:
        thing = _named(scene, "set", command.name, command.owner)
        vet_own(scene, thing)
    except Refusal:
        _vet_for_anything(scene, {name: it for name, it in _given(command.texts).items() if not split_sign(name)[1]})
        raise
    keys = _keys_for(scene, thing.entity.category, thing.entity.pools)
    texts = as_values(scene, thing, keys, command.texts)
    given = _given(texts)
    cleared = [keys.known(name).name for name in texts if name not in given]
    stated = edits.read_sheet(scene, keys, given, moves_first=thing.is_ability)
    if marks and thing.is_ability:
        raise Refusal("against_rules", f"{thing} is an ability. Conditions go on fighters and props.")
    if scene.sender.role != "gm" and stated.keys() & {HIDDEN.name, _NAME.name}:
        raise Refusal("not_allowed", "Only the GM can rename, hide or reveal.")
    hidden = stated.pop(HIDDEN.name, thing.entity.hidden)
    if hidden and not thing.entity.hidden:
        membership.hide(scene, thing)
    scene.rule(f"{thing} is corrected.", aside=_as_typed(command, keys), about=thing, secret=_if_ability(thing))
    _correct(scene, thing, keys, stated, cleared)
    for present, name in marks:
        if not present:
            _take_off(scene, thing, name)
        else:
            scene.add_effect(thing, name, Effect(imposed=True, source="set"))
    scene.ruleset.edited(scene, thing)
    if thing.is_prop and stated:
        scene.ruleset.mend_links(scene)
    if thing.entity.hidden and not hidden:
        membership.reveal(scene, thing)


def _given(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if text or keyword(name) == "side"}


def _take_off(scene: Scene, thing: Thing, name: str) -> None:
    """Ends all but what follows from the pools. Only the game knows which that is, so it is asked on a copy."""
    trial = Scene(scene.state, scene.ruleset, scene.sender, Random(0), scene.limits)
    trial.clear_condition(trial.thing(thing.id), name)
    scene.ruleset.assess(trial, trial.thing(thing.id))
    if not (thing.has(name) and trial.thing(thing.id).has(name)):
        scene.clear_condition(thing, name)
        return
    scene.mark(thing, name, True)
    scene.end_effects(thing, name, lambda effect: effect.imposed or effect.is_timed)
    scene.tell(f"{thing} stays {name}, which follows from their pools. `heal` or `set` those to end it.")


def _as_typed(command: Correct, keys: KeySet) -> str:
    """Values that could name other things are left out, since those may be hidden from this thing's player."""
    naming = ("thing", "things", "text", "texts")
    kinds = {key: keys.known(split_sign(key)[0]).form.kind for key in command.texts}
    plain = (key if kinds[key] in naming else f"{key}={value}" for key, value in command.texts.items())
    return " ".join([*plain, *command.marks])


def _vet_for_anything(scene: Scene, given: Mapping[str, str]) -> None:
    """Values that would fit neither a fighter nor a prop are refused ahead of a wrong name."""
    pools = dict.fromkeys(name for thing in scene.things if scene.knows(thing) for name in thing.entity.pools)
    try:
        _keys_for(scene, "fighter", pools).read(given, scene.limits, scene.names)
    except Refusal as refusal:
        try:
            _keys_for(scene, "prop", pools).read(given, scene.limits, scene.names)
        except Refusal:
            scene.command.objections.append(refusal)


def _keys_for(scene: Scene, category: Category, pool_names: Iterable[str]) -> KeySet:
    """Here a pool's key means its current value, which may be below 0, and a named pool needs no `pool.`."""
    own = scene.ruleset.keys_of(category)
    pools = [key for key in own.keys if key.kept_as == "pool"]
    named = [Key(name, forms.whole(), "", kept_as="pool") for name in pool_names if _is_free(own, name)]
    if category == "ability":
        figures = [key for key in own.keys if key.kept_as != "condition" and key.name not in (*SETTINGS, AT.name)]
        return KeySet("`set` on an ability", figures, named, (_NAME, _MAXIMUM), negative_pools=True)
    extras: list[Key[Any]] = [_NAME, _MAXIMUM, *([_ACTIONS_LEFT, _ACTIONS_OWED] if category == "fighter" else [])]
    return KeySet(f"`set` on a {category}", own.keys, pools, named, extras, negative_pools=True)


def _is_free(own: KeySet, name: str) -> bool:
    """A thing's own pool wins over a key for powers that has its name."""
    return own.find(name) in (None, *POWER_KEYS, *LATER_EFFECT_KEYS)


def _correct(scene: Scene, thing: Thing, keys: KeySet, stated: dict[str, Value], cleared: list[str]) -> None:
    entity = thing.entity
    if settings := edits.settings_in(scene, stated):
        _vet_new_name(scene, thing, settings.get(_NAME.name))
        scene.emit(ev.Configured(thing.id, **settings, secret=thing.secret))
    if stated.keys() & {_ACTIONS_LEFT.name, _ACTIONS_OWED.name}:
        left, owed = _ACTIONS_LEFT.value_in(stated), _ACTIONS_OWED.value_in(stated)
        scene.set_actions(
            thing, entity.actions_left if left is None else left, entity.actions_owed if owed is None else owed
        )
    if (to := AT.value_in(stated)) is not None:
        scene.move(thing, thing.distance_to(to) or 0, to, how="is moved")
    rest = {
        name: keys.known(name)
        for name in stated
        if name not in (*SETTINGS, AT.name, _ACTIONS_LEFT.name, _ACTIONS_OWED.name)
    }
    values = {
        name: stated[name] for name, key in rest.items() if key.kept_as == "value" and not name.startswith("max.")
    }
    edits.edit(scene, thing, {**_defaults(scene, thing, cleared), **values})
    _follow_derived_pools(scene, thing)
    _set_pools_and_flags(scene, thing, rest, stated)
    if not thing.is_fighter:
        vet_gear(scene, thing)
    if thing.entity.pools != entity.pools:
        scene.ruleset.assess(scene, thing)


def _defaults(scene: Scene, thing: Thing, cleared: list[str]) -> dict[str, Value | None]:
    """`key=` with nothing after it goes back to the default."""
    defaults: dict[str, Value | None] = {}
    for name in cleared:
        key = scene.ruleset.keys_of(thing.entity.category).find(name)
        if key is None or key.kept_as != "value" or name in (*SETTINGS, AT.name):
            raise Refusal("bad_command", f"{name} needs a value.")
        defaults[name] = None if key.default is None else key.form.store(key.default)
    return defaults


def _vet_new_name(scene: Scene, thing: Thing, name: str | None) -> None:
    if name is not None and folded(name) != folded(thing.entity.name):
        edits.vet_name(name)
        siblings = thing.holder.abilities if thing.is_ability and thing.holder else ()
        if scene.names().exact(name) or Names(each.entity for each in siblings).exact(name):
            raise Refusal("against_rules", f"Something here is already called “{name}”. Names must differ.")


def _follow_derived_pools(scene: Scene, thing: Thing) -> None:
    """A pool that comes from the sheet grows and shrinks with it, and keeps its wounds."""
    entity = thing.entity
    sheet = Sheet(entity.sheet, entity.notes, scene.state.options)
    for key in edits.pool_keys(scene.ruleset.keys_of(entity.category), entity.sheet):
        old = entity.pools.get(key.name)
        if old and key.name not in entity.sheet and (size := sheet.get(key)) is not None and size != old.maximum:
            value = max(old.value + size - old.maximum, min(old.value, 0))
            scene.set_pool(thing, key.name, replace(old, value=value, maximum=size))


def _set_pools_and_flags(scene: Scene, thing: Thing, keys: Mapping[str, Key[Any]], stated: Mapping[str, Value]) -> None:
    for name, key in sorted(keys.items(), key=lambda pair: not pair[0].startswith("max.")):
        if key.kept_as == "condition" and stated[name]:
            scene.set_condition(thing, name)
        elif key.kept_as == "condition":
            scene.clear_condition(thing, name)
        elif key.kept_as == "pool":
            _resize(scene, thing, key, value=edits.pool_size(scene, key, stated[name], thing.entity))
        elif name.startswith("max."):
            pool = name.removeprefix("max.")
            if pool not in thing.entity.pools:
                raise Refusal("bad_command", f"{thing} has no pool called “{pool}”.")
            _resize(scene, thing, Key(pool, forms.whole(), ""), maximum=key.value_in(stated))


def _resize(scene: Scene, thing: Thing, key: Key[int], value: int | None = None, maximum: int | None = None) -> None:
    """A value above the maximum raises it. The sheet records a maximum that the GM chose."""
    name = edits.pool_name(key)
    old = thing.entity.pools.get(name) or Pool(0, 0, key.vital, key.worn)
    size = max(old.maximum, value or 0) if maximum is None else maximum
    if size != old.maximum or name not in thing.entity.pools:
        keys = scene.ruleset.keys_of(thing.entity.category)
        known = (keys.find(name), keys.filling(name, thing.entity.sheet), keys.find(key.name))
        filled_by = next((each.name for each in known if each and each.kept_as == "pool"), f"pool.{name}")
        edits.edit(scene, thing, {filled_by: size})
    scene.set_pool(thing, name, replace(old, value=min(old.value, size) if value is None else value, maximum=size))


def _remove(scene: Scene, call: Call) -> None:
    phrase = call.begin(scene, values=False)
    if remove_wall(scene, phrase.text):
        return
    thing = _named(scene, "remove", *name_and_owner(scene, phrase))
    scene.rule(f"{thing} is removed.", secret=_if_ability(thing))
    membership.remove(scene, thing)


def _if_ability(thing: Thing) -> Secret:
    """Even the name of an ability is part of its owner's sheet."""
    return thing.secret if thing.is_ability else ()


def _named(scene: Scene, verb: str, name: str, owner: str) -> Thing:
    """A fighter or a prop. For the GM also an ability, whose name or id is enough if only one has it."""
    if owner:
        own = Names(ability.entity for ability in scene.thing(scene.names().find(owner).id).abilities)
        return scene.thing(own.find(name, ("ability",)).id)
    things = scene.state.things.values() if scene.sender.role == "gm" and not scene.names().exact(name) else ()
    found = [entity for entity in things if entity.category == "ability" and Names([entity]).exact(name)]
    if len(found) > 1:
        raise Refusal("ambiguous_name", f"Several fighters have that ability. Say: {verb} {name} for NAME")
    return scene.thing((found[0] if found else scene.names().find(name)).id)


def _vet_between_moves(scene: Scene) -> None:
    if prompt := scene.prompt:
        raise Refusal("not_your_turn", f"{prompt.who} must answer first. Answer for them, or `undo` the move.")
    if reason := not_running(scene):
        raise Refusal("not_your_turn", reason)


def _new_round(scene: Scene, call: Call) -> None:
    call.begin(scene, words=False, values=False)
    _vet_between_moves(scene)
    scene.rule("the round is over.")
    scene.then(EndRound())


def _turn(scene: Scene, call: Call) -> None:
    fighter = scene.thing(scene.names().fighter(call.begin(scene, values=False).text).id)
    _vet_between_moves(scene)
    if not fighter.is_ready:
        state = [flag for flag in ("hidden", "away") if getattr(fighter.entity, flag)] or list(
            fighter.entity.conditions
        )
        raise Refusal("against_rules", f"{fighter} cannot take a turn while {', '.join(state)}.")
    scene.rule(f"{fighter} has the turn.")
    scene.command.is_move = True
    scene.set_actions(fighter, max(1, fighter.actions_left), fighter.actions_owed)
    stop_delaying(scene, fighter)
    if scene.state.turn != fighter.id:
        scene.start_turn(fighter)


DIRECTIVES = (
    Directive(
        "set",
        "set NAME key=value key+=N key-=N … +condition -condition",
        "Corrects a sheet, an ability, a pool's current value, max.POOL, actions_left, at, name, hidden, auto or away.",
        parse_set,
        THE_TABLE,
        needs_trust=True,
    ),
    Directive("remove", "remove NAME", "Takes a fighter, prop or ability out of the encounter.", _remove),
    Directive("turn", "turn NAME", "Gives a fighter the turn, and an action if they have none.", _turn),
    Directive("new round", "new round", "Ends this round now, even if nobody is left to act.", _new_round),
)
