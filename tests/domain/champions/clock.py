"""Reading the turn order off a fight."""


def phases(scene, count):
    """The round, segment and fighter of each coming phase, with everybody waiting."""
    taken = []
    for _ in range(count):
        seen = scene.view()
        taken.append((seen["round"], seen["segment"], seen["fighters"][seen["turn"]]["name"]))
        scene.do("wait")
    return taken
