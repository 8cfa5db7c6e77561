"""Putting conditions on things and taking them off. A condition holds while any of its effects does."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from slugfest_domain.engine.scene.recorder import Recorder
from slugfest_domain.engine.scene.thing import TURN_AWAITED, Thing
from slugfest_domain.model import events as ev
from slugfest_domain.model.effects import FACT, combined
from slugfest_domain.model.numbers import figure
from slugfest_domain.model.state import Condition, Effect

_PLAIN = Condition()


class Effects(Recorder):
    def add_effect(self, thing: Thing, name: str, effect: Effect) -> None:
        """It takes the place of an earlier one from the same source, so a ward that is cast again is renewed."""
        origin = effect.imposed, effect.source, effect.by
        others = (each for each in thing.effects(name) if (each.imposed, each.source, each.by) != origin)
        self._set_effects(thing, name, [*others, effect])

    def end_effects(self, thing: Thing, name: str, is_over: Callable[[Effect], bool]) -> None:
        self._set_effects(thing, name, (each for each in thing.effects(name) if not is_over(each)))

    def set_condition(self, thing: Thing, name: str, condition: Condition = _PLAIN) -> None:
        """Adds the game's own effect. What the GM or an ability put there under the same name keeps its clock."""
        if condition.parts:  # A rule has read a whole condition, and puts it back changed.
            self._set_effects(thing, name, [condition.as_one()])
        else:
            self.add_effect(thing, name, condition.as_one())

    def clear_condition(self, thing: Thing, *names: str) -> None:
        """Ends them, whatever their sources."""
        for name in names:
            if name in self.state.things[thing.id].conditions:
                self._set_effects(thing, name, ())

    def mark(self, thing: Thing, name: str, present: bool) -> None:
        """Makes a condition follow a fact, such as an empty pool. Effects that are imposed or timed are left alone."""
        condition = self.state.things[thing.id].conditions.get(name)
        if present != (condition is not None and any(map(_follows_facts, condition.effects))):
            if present:
                self.add_effect(thing, name, Effect(source=FACT))
            else:
                self.end_effects(thing, name, _follows_facts)

    def past_shields(self, target: Thing, amount: int, unit: str = "") -> tuple[int, str]:
        """What is left of a blow, and in which unit. The oldest shield goes first, and its effect ends with it."""
        for name, condition in target.entity.conditions.items():
            for effect in condition.effects if condition.shield else ():
                if amount and effect.shield:
                    amount, unit = self._meet_shield(target, name, effect, amount, unit)
        return amount, unit

    def _meet_shield(self, target: Thing, name: str, effect: Effect, amount: int, unit: str) -> tuple[int, str]:
        """A shield of a larger unit stops a whole blow for the full points that are in it."""
        worths, own_unit = self.ruleset.unit_worths, effect.shield_unit or unit
        blow, point = worths.get(unit, 1), worths.get(own_unit, 1)
        points = amount * blow // point
        taken = min(points, effect.shield)
        left = amount * blow - taken * point if points > taken else 0
        if taken:
            figures = f"{figure(taken)} {effect.shield_unit}".strip().removesuffix(".")
            aside = f"{figure(target.entity.conditions[name].shield - taken)} left"
            self.tell(f"{target} is {name}, which absorbs {figures}.", aside=aside, about=target)
            worn = (
                replace(each, shield=each.shield - taken) if each == effect else each for each in target.effects(name)
            )
            spent = replace(effect, shield=0)
            self._set_effects(target, name, (each for each in worn if each != spent))
        else:
            self.tell(f"{target} is {name}, which stops it and is none the worse.")
        return (left, own_unit) if left % blow else (left // blow, unit)

    # Clocks

    def count_turn(self, fighter: Thing) -> None:
        """The fighter has had a turn, or lost one."""
        for name in fighter.entity.conditions:
            if any(each.turns for each in fighter.effects(name)):
                left = (each for each in fighter.effects(name) if each.turns != 1)
                self._set_effects(fighter, name, (replace(each, turns=max(0, each.turns - 1)) for each in left))

    def end_awaited(self, fighter: Thing) -> None:
        """Ends what lasted until this fighter's turn."""
        if fighter.recall(TURN_AWAITED):
            self.note(TURN_AWAITED, False, on=fighter)
            self.end_everywhere(lambda effect: effect.until_user and effect.by == fighter.id)

    def end_everywhere(self, is_over: Callable[[Effect], bool]) -> None:
        for entity in self.state.things.values():
            for name in entity.conditions:
                self.end_effects(self.thing(entity.id), name, is_over)

    def _set_effects(self, thing: Thing, name: str, effects: Iterable[Effect]) -> None:
        condition, was = combined(effects), thing.entity.conditions.get(name)
        if condition == was:
            return
        if condition is None:
            self.emit(ev.ConditionCleared(thing.id, name, secret=self.secret_for(thing)))
        else:
            self.emit(ev.ConditionSet(thing.id, name, condition, secret=self.secret_for(thing)))
        if (condition or _PLAIN).changes != (was or _PLAIN).changes:
            self._follow_changes(thing)
        if was is None and name in self.ruleset.down:
            self._end_upkeep(thing)

    def _end_upkeep(self, user: Thing) -> None:
        conditions = (each for entity in self.state.things.values() for each in entity.conditions.values())
        if any(each.upkeep for each in conditions):
            self.end_everywhere(lambda effect: bool(effect.upkeep) and effect.by == user.id)

    def _follow_changes(self, thing: Thing) -> None:
        """Works out a changed sheet's values again. That asks the game, so it takes a whole scene."""
        raise NotImplementedError


def _follows_facts(effect: Effect) -> bool:
    """The first release stored no source, so any lasting effect of the game's own may be one of its marks."""
    return not effect.imposed and effect.last_round is None
