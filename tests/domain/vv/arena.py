"""A scene in which Hero has seven actions before anybody else has one."""

from tests.support.fights import Fight


def arena(*lines, hero="", goon="", defend="take"):
    """Hero hits on 8 and does 1d10 HTH. Goon has 500 hit points, 40 Power and 4 Basic Hits."""
    own = {"strength": 20, "endurance": 20, "agility": 100, "weight": 200, "skill": 8, "hp": 30}
    return Fight(
        "vv",
        "\n".join(
            [
                f"option defend={defend}",
                f"add Hero {_keys(own, hero)}",
                f"add Goon {_keys({'hp': 500}, goon)}",
                *lines,
                "start rolled initiative.Hero=5 initiative.Goon=2",
            ]
        ),
    )


def armed(item, *lines, **keys):
    return arena(f"prop Item {item}", "give Item to Hero", *lines, **keys)


def rolls(fight):
    """The dice of the last command's rolls that make up damage, by name."""
    made = (event for event in fight.events if event["type"] == "rolled")
    return {roll["name"]: roll["dice"].lower() for roll in made if roll["name"] in ("hth", "damage", "velocity")}


def needed(fight):
    """What the last command's first strike had to roll."""
    return next(event["needed"] for event in fight.events if event["type"] == "rolled" and event["name"] == "strike")


def _keys(usual, stated):
    return " ".join(f"{key}={value}" for key, value in (usual | dict(key.split("=") for key in stated.split())).items())
