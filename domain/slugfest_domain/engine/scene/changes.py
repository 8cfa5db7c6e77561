"""What a rule can do to fighters and props."""

from collections.abc import Iterable

from msgspec.structs import replace

from slugfest_domain.engine.scene.recorder import Recorder
from slugfest_domain.engine.scene.thing import Thing, id_of
from slugfest_domain.engine.sheets.keys import Key
from slugfest_domain.engine.space.geometry import point
from slugfest_domain.model import events as ev
from slugfest_domain.model.numbers import Exact, stored
from slugfest_domain.model.state import Point, Pool, Spot


class Changes(Recorder):
    # Actions and turns

    def set_actions(self, fighter: Thing, left: int, owed: int = 0) -> None:
        if (left, owed) != (fighter.actions_left, fighter.actions_owed):
            self.emit(ev.ActionsSet(fighter.id, left, owed, secret=self.secret_for(fighter)))

    def spend_actions(self, fighter: Thing, count: int, *, debt_limit: int = 0) -> None:
        """Takes those that are left, and borrows the rest from the next round until `debt_limit` are owed."""
        self._take_actions(ev.ActionsSpent, fighter, count, debt_limit)

    def lose_actions(self, fighter: Thing, count: int, *, debt_limit: int = 0) -> None:
        self._take_actions(ev.ActionsLost, fighter, count, debt_limit)

    def _take_actions(self, how: type[ev.ActionsSpent | ev.ActionsLost], who: Thing, count: int, limit: int) -> None:
        if not count:
            return
        paid = min(count, who.actions_left)
        borrowed = count - paid and min(count - paid, max(0, limit - who.actions_owed))
        if paid + borrowed:
            self.emit(how(who.id, paid + borrowed, borrowed, secret=self.secret_for(who)))

    def set_order(self, fighters: Iterable[Thing]) -> None:
        order = tuple(fighter.id for fighter in fighters)
        if order == self.state.order:
            return
        # A crowd that joins one by one would otherwise store the whole order once for each of them.
        for index in reversed(range(len(self.events))):
            if isinstance(self.events[index], ev.OrderSet):
                del self.events[index]
                break
            if isinstance(self.events[index], ev.RoundStarted):
                break
        self.emit(ev.OrderSet(order))

    def lose_initiative(self, fighter: Thing) -> None:
        if fighter.id in self.state.order:
            self.emit(ev.InitiativeLost(fighter.id))

    def start_pass(self) -> None:
        """Everybody may have a turn again."""
        self.emit(ev.PassStarted())

    # Pools

    def set_pool(self, thing: Thing, name: str, pool: Pool) -> None:
        old = thing.entity.pools.get(name)
        if pool != old:
            change = pool.value - (old.value if old else 0)
            self.emit(ev.PoolChanged(thing.id, name, change, pool, secret=thing.secret))

    def change_pool(self, thing: Thing, pool: Key[int] | str, change: int) -> None:
        """A gain stops at the maximum. A loss has no floor: see `drain`."""
        name = pool if isinstance(pool, str) else pool.name
        old = thing.entity.pools[name]
        self.set_pool(thing, name, replace(old, value=min(old.value + change, old.maximum)))

    def drain(self, thing: Thing, amount: int, *pools: Key[int] | str, overdraw: bool = False) -> int:
        """Empties those of the pools that it has, in order, and returns what is left over.

        With `overdraw` the last one goes below 0 instead.
        """
        own = thing.entity.pools
        names = [name for pool in pools if (name := pool if isinstance(pool, str) else pool.name) in own]
        amount = max(0, amount)
        for name in names:
            old = own[name]
            taken = amount if overdraw and name == names[-1] else min(amount, max(0, old.value))
            if taken or old.value > old.maximum:
                self.change_pool(thing, name, -taken)
            amount -= taken
        return amount

    def record_damage(self, target: Thing, amount: int, unit: str = "", *, by: Thing | None, worth: int = 1) -> None:
        """Tells everybody what a blow did. The pools, which may be secret, are changed apart from this."""
        unseen = self.secret_for(by)
        self.emit(ev.Damaged(target.id, amount, unit, id_of(by), worth, unseen, secret=self.secret_for(target)))

    # Hands and places

    def take(self, holder: Thing, item: Thing) -> None:
        if item.is_ability or holder.holds(item):
            return
        if holder.is_carried_by(item) and holder.holder is not None:
            self.drop(holder)  # Two things that held each other would have no position.
        secret = self.secret_for(holder) + ((item.id,) if item.entity.hidden else ())
        self.emit(ev.ItemTaken(holder.id, item.id, secret=secret))

    def drop(self, item: Thing, how: str = "drops") -> None:
        """It falls where its holder stands. An ability, or a thing that nobody holds, stays as it is."""
        holder = item.holder
        if holder is not None and not item.is_ability:
            height, secret = at[2] if (at := holder.point) else 0, self.secret_for(holder, item)
            self.emit(ev.ItemDropped(holder.id, item.id, holder.position, how, height, secret=secret))

    def move(
        self,
        thing: Thing,
        distance: Exact,
        to: Spot | None = None,
        how: str = "moves",
        *,
        manner: str = "",
        via: tuple[Point, ...] = (),
    ) -> None:
        """Puts a thing somewhere, whatever is between, and its holder lets go. To travel, use `scene.space`."""
        if not thing.is_ability and (distance or to is not None):
            self.drop(thing, "lets go of")
            at, secret = point(self.state, to), self.secret_for(thing)
            self.emit(
                ev.Moved(thing.id, stored(distance), at and at[:2], how, at[2] if at else 0, manner, via, secret=secret)
            )
