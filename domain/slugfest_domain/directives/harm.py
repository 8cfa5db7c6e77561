"""`damage`, `heal`, `check` and `condition`: harm and help that come from no move."""

from collections.abc import Sequence

from slugfest_domain.commands.authorize import vet_own
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.commands.parse_move import HALF, TARGETS
from slugfest_domain.commands.parse_setup import parse_condition
from slugfest_domain.engine.moves import conditions
from slugfest_domain.engine.moves.conditions import (
    BY,
    EFFECT_KEYS,
    GEAR_SOURCE,
    LATER_EFFECT_KEYS,
    SAVE_KEYS,
    SavingThrow,
)
from slugfest_domain.engine.moves.idle_keys import warn
from slugfest_domain.engine.moves.move import Act
from slugfest_domain.engine.scene.resistance import resisted
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.keys import Key, KeySet, Stated, flag
from slugfest_domain.engine.sheets.power_keys import TYPE
from slugfest_domain.language import forms
from slugfest_domain.language.names import Names
from slugfest_domain.language.phrase import Phrase, Word, joined, with_suffixed_numbers
from slugfest_domain.language.text import did_you_mean, folded, keyword, listed
from slugfest_domain.language.typed_commands import Impose
from slugfest_domain.model.dice import Dice
from slugfest_domain.model.numbers import figure
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Secret
from slugfest_domain.model.visibility import GM_ONLY

_POOL = Key("pool", forms.WORD, "The one pool that it reaches")
_AMOUNT_KEYS = KeySet("That command", (_POOL, TARGETS, HALF))
_DAMAGE_KEYS = KeySet("That command", _AMOUNT_KEYS.keys, [TYPE])
_SOURCE = Key("source", forms.TEXT, "Keeps this apart from other causes of the condition, with its own clock")
_SECRET = flag("secret", "It is rolled at once, and only the GM hears of it")
_LONGEST_DICE = 12
"""In words, as in `2 D6 + 3 M.D.`"""


def _damage_or_heal(scene: Scene, call: Call) -> None:
    verb, phrase = call.directive.verb, call.begin(scene, words=None)
    name, dice, values = _name_and_amount(scene, call, phrase)
    stated = Stated((_DAMAGE_KEYS if verb == "damage" else _AMOUNT_KEYS).read(values, scene.limits, scene.names))
    named = [entity.id for entity in scene.names().find_each(name)] if name else []
    things = [scene.thing(id) for id in dict.fromkeys([*named, *stated[TARGETS], *stated[HALF]])]
    if not things:
        raise call.misuse()
    for thing in things:
        vet_own(scene, thing)
    rolled = (
        scene.roll_bare(verb, dice, _unless_seen(scene, things), about=things[0]).total if dice.count else dice.bonus
    )
    for thing in things:
        scene.rule(f"{thing} is {'hurt' if verb == 'damage' else 'healed'}.")
        amount = max(0, rolled) // (2 if thing.id in stated[HALF] else 1)
        amount = resisted(scene, thing, amount, stated.get(TYPE) or "")
        if pool := stated.get(_POOL):
            _change_one_pool(scene, thing, pool.removeprefix("pool."), amount, dice.unit, healing=verb == "heal")
        elif verb == "heal":
            scene.ruleset.heal(scene, thing, amount, dice.unit)
        else:
            scene.ruleset.hurt(scene, thing, amount, dice.unit)


def _name_and_amount(scene: Scene, call: Call, phrase: Phrase) -> tuple[str, Dice, dict[str, str]]:
    """Where a list stands in for NAME, as in `damage targets=Ann,Bob 10`, the amount is at the end of that list."""
    verb = call.directive.verb
    if phrase.words:
        return *_split_dice(scene, verb, phrase.words), phrase.values
    lists = [key for key, text in phrase.values.items() if text and keyword(key) in (TARGETS.name, HALF.name)]
    if not lists:
        raise call.misuse()
    names, dice = _split_dice(scene, verb, [Word(text) for text in phrase.values[lists[-1]].split()])
    return "", dice, {**phrase.values, lists[-1]: names}


def _unless_seen(scene: Scene, things: Sequence[Thing]) -> Secret:
    """A roll for nobody but the hidden is hidden too."""
    return scene.secret_for(*things) if all(scene.secret_for(thing) for thing in things) else ()


def _change_one_pool(scene: Scene, thing: Thing, pool: str, amount: int, unit: str, *, healing: bool) -> None:
    pools = thing.entity.pools
    if pool not in pools:
        known = f" It has: {listed(pools) or 'none'}." if scene.knows(thing) else ""
        raise Refusal("against_rules", f"{thing} has no pool called “{pool}”.{known}")
    amount = scene.ruleset.converted(_unit_of(scene, thing, pool), amount, unit)
    if healing:
        scene.change_pool(thing, pool, amount)
    else:
        if pools[pool].vital:
            scene.record_damage(thing, amount, by=None)
        scene.drain(thing, amount, pool, overdraw=thing.is_fighter and pool in scene.ruleset.bottomless)
    scene.ruleset.assess(scene, thing)
    if healing and amount and pools[pool].vital and thing.is_fighter:
        scene.ruleset.healed(scene, thing)


def _unit_of(scene: Scene, thing: Thing, pool: str) -> str:
    """The pool whose unit this one has. A game's own family, such as `part.NAME`, goes by the main body.

    Worn armor that counts toward health is the main body of whoever wears it.
    """
    key = scene.ruleset.keys_of(thing.entity.category).filling(pool, thing.entity.sheet)
    pools = thing.entity.pools.items()
    body = [name for name, each in pools if each.worn] or [name for name, each in pools if each.vital]
    return body[-1] if key and body and not key.name.startswith("pool.") else pool


def _split_dice(scene: Scene, label: str, words: Sequence[Word]) -> tuple[str, Dice]:
    """Names, then dice. Both can end or begin with a number, so a split that leaves an exact name wins."""
    if " " in (last := _last_name(joined(words))) and scene.names().exact(last):
        raise Refusal("bad_command", f"“{last}” is a name. `{label}` needs a number or dice after it.")
    readings, refusals = [], []
    for start in range(max(0, len(words) - _LONGEST_DICE), len(words)):
        try:
            readings.append((joined(words[:start]), forms.DICE.parse(label, joined(words[start:]), scene.limits)))
        except Refusal as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[-1]
    exact = (reading for reading in readings if scene.names().exact(_last_name(reading[0])))
    return next(exact, readings[0])


def _last_name(names: str) -> str:
    return names.rpartition(",")[2].strip()


def _check_keys(scene: Scene) -> KeySet:
    return KeySet("`check`", SAVE_KEYS, scene.ruleset.checks.keys, EFFECT_KEYS, (BY, TYPE, _SECRET))


def _names_and_dice(scene: Scene, phrase: Phrase, stated: Stated) -> tuple[str, Dice | None]:
    """A game's own check takes no dice, or may leave its usual ones unsaid."""
    checks, number = scene.ruleset.checks, stated.get(conditions.VS)
    if checks.claims(stated, None, number):
        return phrase.text, None
    if scene.names().exact(_last_name(phrase.text)) and checks.claims(stated, checks.dice, number):
        return phrase.text, checks.dice
    return _split_dice(scene, "check", phrase.words)


def _check(scene: Scene, call: Call) -> None:
    checks = scene.ruleset.checks
    phrase = with_suffixed_numbers(call.begin(scene), {key.suffix: key.name for key in checks.keys if key.suffix})
    stated = Stated(_check_keys(scene).read(phrase.values, scene.limits, scene.names))
    names, dice = _names_and_dice(scene, phrase, stated)
    if not names or (dice is not None and not dice.count):
        raise call.misuse()
    save = conditions.saving_throw(scene, dice, stated)
    _vet_save(scene, save.bonus)
    if save.failure is None:
        warn(scene, stated, (*EFFECT_KEYS, BY, TYPE), "without fail=")
    scene.move_secret = GM_ONLY if stated[_SECRET] else ()
    for entity in scene.names().find_each(names):
        fighter = scene.thing(scene.names().fighter(f"@{entity.id}").id)
        scene.rule(f"{fighter} makes a check{f' against {figure(save.number)}' if save.own is None else ''}.")
        if stated[_SECRET]:  # A prompt would be seen by everybody.
            conditions.roll_save(scene, Act("save", fighter), save)
        else:
            scene.then(SavingThrow(fighter, save))


def _vet_save(scene: Scene, bonus: str | int) -> None:
    """A fighter may well lack a save. One that everybody lacks is a slip if it is spelt like one that is there."""
    if isinstance(bonus, int) or "." not in bonus:
        return
    family, _, member = bonus.partition(".")
    sheets = (name.partition(".") for thing in scene.things for name in (*thing.entity.sheet, *thing.entity.derived))
    known = dict.fromkeys(name for its_family, _, name in sheets if its_family == family)
    if member in known:
        return
    if hint := did_you_mean(member, known):
        raise Refusal("bad_command", f"Nobody here has {bonus}.{hint} To roll with no bonus, leave it out.")
    scene.rule(f"nobody here has {bonus}, so it counts as 0.", secret=GM_ONLY)


def _roll_keys(scene: Scene) -> list[Key[int]]:
    return [Key(roll, forms.whole(), f"Added to each {roll} roll") for roll in conditions.modifiable_rolls(scene)]


def _condition_keys(scene: Scene) -> KeySet:
    """A game's roll wins over a key of the same name that came after the first release."""
    rolls = _roll_keys(scene)
    later = [key for key in (*LATER_EFFECT_KEYS, BY, _SOURCE, TYPE) if all(key.name != roll.name for roll in rolls)]
    return KeySet("`condition`", rolls, (key for key in EFFECT_KEYS if key not in LATER_EFFECT_KEYS), later)


def _source(scene: Scene, stated: Stated) -> str:
    """The name of an ability or item stands for that thing, so that using it again renews the effect."""
    name, user = stated.get(_SOURCE) or "", scene.find(stated.get(BY))
    gear = Names(each.entity for each in user.abilities).exact(name) if name and user else None
    gear = gear or (scene.names().exact(name) if name else None)
    return f"{GEAR_SOURCE}{gear.id}" if gear and gear.category != "fighter" else folded(name)


def impose(scene: Scene, command: Impose) -> None:
    name = forms.WORD.parse("A condition", command.condition, scene.limits)
    keys, rolls = _condition_keys(scene), conditions.modifiable_rolls(scene)
    stated = Stated(keys.read(command.texts, scene.limits, scene.names))
    modifiers = {
        key.name: amount
        for key in keys.keys
        if key.name in rolls and key not in EFFECT_KEYS and (amount := stated.get(key))
    }
    stated = Stated({key: value for key, value in stated.values.items() if key not in modifiers})
    effect = conditions.stated_effect(scene, name, stated, modifiers, _source(scene, stated))
    if not effect.effect.hurt:
        warn(scene, stated, [TYPE], "without hurt=")
    if not (effect.effect.until_user or effect.effect.upkeep or stated.get(_SOURCE)):
        warn(scene, stated, [BY], "without until=, upkeep= or source=")
    for thing in [scene.thing(entity.id) for entity in scene.names().find_each(command.on)]:
        scene.rule(f"{thing} gets a condition.")
        effect = effect.rolled(scene, thing)
        effect.impose(scene, thing)


DIRECTIVES = (
    Directive(
        "damage",
        "damage NAME N [pool=POOL] [type=WORD] [targets=A,B] [half=C]",
        "Takes a number or dice straight off the pools.",
        _damage_or_heal,
        THE_TABLE,
        needs_trust=True,
        keys=lambda scene: _DAMAGE_KEYS,
    ),
    Directive(
        "heal",
        "heal NAME N [pool=POOL] [targets=A,B] [half=C]",
        "Gives back a number or dice, up to the maximum.",
        _damage_or_heal,
        THE_TABLE,
        needs_trust=True,
        keys=lambda scene: _AMOUNT_KEYS,
    ),
    Directive(
        "check",
        "check A,B DICE vs=N [under=yes] [bonus=KEY] [fail=CONDITION] [rounds=N] [skip=yes] [secret=yes]",
        "Calls for a saving throw from each.",
        _check,
        keys=_check_keys,
    ),
    Directive(
        "condition",
        "condition NAME on FIGHTER [rounds=N] [turns=N] [ROLL=±N …] [changes=KEY:±N] [skip=yes] [shield=N] [hurt=DICE]",
        "Sets a condition that modifies rolls or a sheet, skips turns, absorbs damage or hurts each round.",
        parse_condition,
        keys=_condition_keys,
    ),
)
