"""Scenes that the RDR tests share. Gunner has the turn, and attacks to spare."""

from tests.support.fights import Fight

GUNNER = """
    add Gunner hp=100 attacks=20 side=Town
    prop Pistol damage=1d100
    prop Cannon damage=1d100 scale=superhuman
    prop Hellgun damage=1d100 scale=supernatural
    give Pistol to Gunner
    give Cannon to Gunner
    give Hellgun to Gunner
"""
FITTINGS = """
    prop Railgun damage=3d6
    prop Laser damage=1d6
    prop Rockets damage=2d6
"""
TANK = """
    prop Howitzer damage=6d6
    prop Tank kind=vehicle ac=16 scale=superhuman
    prop Turret part_of=Tank hp=20 location=1-8 functions=Howitzer,sensors
    prop Hull part_of=Tank hp=50 location=9-20 functions=movement
    add Loader hp=30 in=Turret side=Horde
    add Driver hp=30 in=Hull side=Horde
"""


def suit(kind="power-armor", pilot="training=apeman", extra=""):
    return f"""{FITTINGS}
        prop Suit kind={kind} hp=40 ac=18 scale=superhuman primary=Railgun secondary=Laser,Rockets {extra}
        add Pilot hp=50 in=Suit side=Horde {pilot}
    """


def against(scene, first="Town"):
    second = "Horde" if first == "Town" else "Town"
    return Fight("rdr", f"{GUNNER}\n{scene}\nstart rolled initiative.{first}=6 initiative.{second}=1")


def rolls(fight):
    """The names of the last command's rolls."""
    return [event["name"] for event in fight.events if event["type"] == "rolled"]


def conditions(fight):
    """Every condition on every prop, as "Name condition"."""
    return {f"{it['name']} {name}" for it in fight.view()["props"].values() for name in it.get("conditions", ())}
