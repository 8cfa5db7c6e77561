"""What a slam or a ram does to a vehicle, a door, a post or a wall, beside the damage."""

from slugfest_domain.kit import D100, Scene, Step, Thing, figure
from slugfest_domain.rulesets.rifts import grips, harm
from slugfest_domain.rulesets.rifts.props import ANCHORED, MOVING, OPENS, SIZE, is_fixed, weight
from slugfest_domain.rulesets.rifts.sheet import AIRBORNE, LIFT, MASSIVE, MDC, PS, SDC, TOUGH, is_giant
from slugfest_domain.rulesets.rifts.strength import SUPERNATURAL, might

_OVERTURNS_ON = 50


class Shunt(Step, frozen=True, tag="rifts.shunt"):
    attacker: Thing
    vehicle: Thing
    side: str
    ram: bool

    def run(self, scene: Scene) -> None:
        attacker, vehicle = self.attacker, self.vehicle
        under_way = vehicle[MOVING]
        if self.ram and under_way:
            self._brake(scene)
        if weight(vehicle) > 2 * attacker[LIFT] or is_fixed(vehicle):
            scene.tell(f"{attacker} cannot shift {vehicle}.")
        elif self.side == "side":
            self._tip(scene)
        elif not (self.ram and under_way and vehicle[SIZE] == "large") and might(attacker).vehicle_roll:
            grips.free(scene, vehicle)
            distance = attacker[PS] * might(attacker).vehicle_roll
            scene.knock_back(vehicle, away_from=attacker, distance=distance, how="rolls")

    def _brake(self, scene: Scene) -> None:
        attacker, vehicle = self.attacker, self.vehicle
        if vehicle[SIZE] == "small":
            scene.clear_condition(vehicle, MOVING.name)
            if self.side == "front":
                scene.set_condition(vehicle, "wrecked")
        elif is_giant(attacker) or attacker[MASSIVE] or attacker[TOUGH] or attacker[AIRBORNE]:
            scene.clear_condition(vehicle, MOVING.name)
            scene.set_condition(vehicle, "crawling")
        else:
            scene.tell(f"{vehicle} is too big for strength alone to stop.")

    def _tip(self, scene: Scene) -> None:
        power = might(self.attacker)
        roll = scene.roll("tip", D100, self.attacker).total if power.tip_chance else None
        if roll is None or roll > power.tip_chance:
            needs = f"it tips on {power.tip_chance} or less" if roll else "normal strength cannot tip it"
            scene.tell(f"{self.vehicle} only rocks.", aside=needs, about=self.attacker)
        else:
            upend(scene, self.vehicle, fully=power is SUPERNATURAL and roll <= _OVERTURNS_ON)


def upend(scene: Scene, prop: Thing, *, fully: bool) -> None:
    scene.clear_condition(prop, "on-side" if fully else "overturned", MOVING.name, "crawling")
    scene.set_condition(prop, "overturned" if fully else "on-side")


class Force(Step, frozen=True, tag="rifts.force"):
    """A door or post within the limit gives way at its hinges or base."""

    barrier: Thing
    limit: int

    def run(self, scene: Scene) -> None:
        barrier = self.barrier
        if barrier.has("weakened"):
            scene.clear_condition(barrier, "weakened")
            scene.set_condition(barrier, "shattered")
        elif barrier.get(OPENS) == "outward" and 2 * harm.as_built(barrier) >= self.limit and not barrier.has("forced"):
            scene.set_condition(barrier, "weakened")
            scene.tell("It opens outward, so it takes a second slam.")
            return
        scene.clear_condition(barrier, ANCHORED.name)
        scene.set_condition(barrier, "forced")


class Breach(Step, frozen=True, tag="rifts.breach"):
    wall: Thing

    def run(self, scene: Scene) -> None:
        left = self.wall.get(MDC if harm.is_mega(self.wall) else SDC)
        if left is None:
            return
        if left < 0:
            scene.set_condition(self.wall, "breached")
        else:
            scene.tell(f"{self.wall} holds.", aside=f"more than {figure(left)} would breach it", about=self.wall)
