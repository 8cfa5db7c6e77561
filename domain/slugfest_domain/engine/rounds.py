"""What happens between rounds in every game."""

from slugfest_domain import events as ev
from slugfest_domain.engine.scene import Scene
from slugfest_domain.engine.steps import Step


class EndRound(Step, frozen=True, tag="end_round"):
    def run(self, scene: Scene) -> None:
        scene.ruleset.end_round(scene)
        scene.then(StartRound())


class StartRound(Step, frozen=True, tag="start_round"):
    def run(self, scene: Scene) -> None:
        _expire_conditions(scene)
        scene.emit(ev.RoundStarted(scene.state.round + 1))
        scene.ruleset.start_round(scene)


def _expire_conditions(scene: Scene) -> None:
    for entity in scene.state.things.values():
        for name, condition in entity.conditions.items():
            if condition.last_round is not None and condition.last_round <= scene.state.round:
                scene.clear_condition(scene.thing(entity.id), name)
