"""Drawing the map, and what its walls, doors and buildings stop."""

import math
from random import Random

import msgspec
import pytest

from slugfest_domain import Command, Refusal, autopilot, decide
from slugfest_domain.decision import setup_script
from slugfest_domain.language.typed_commands import Segment, SetMap
from slugfest_domain.menu.offers import Query, offers
from slugfest_domain.templates import commands_to_add, excerpt
from tests.support.fights import GM, PUBLIC, Fight

DUEL = """
option defend=take
add Ann at=0,0 side=a attacks=8 spd=20
add Bob at=30,0 side=b hp=500 attacks=8
ability Pistol for Ann like=shoot damage=2D6 range=100
"""
START = "start rolled initiative.Ann=18 initiative.Bob=2"


def duel(terrain):
    return Fight("rifts", f"{DUEL}\n{terrain}\n{START}")


def test_a_long_wall_costs_no_prop_until_a_section_is_named():
    fight = duel("wall Rampart from=3,-45 to=3,55 sdc=1")
    assert "props" not in fight.view()
    fight.run("""
        #! against_rules Ann: use Pistol on Bob
        #~ Rampart is in the way, 3 ft east
        Ann: punch Rampart rolled strike=15 damage=4
        #= "Rampart 5" +breached
        Bob: wait
        Ann: use Pistol on Bob rolled strike=15 damage=4
        #= Bob hp=496
        undo
        undo
        undo
    """)
    assert "props" not in fight.view()


def test_a_secret_door_is_a_plain_wall_until_it_is_opened():
    fight = duel("door Bolthole from=3,-2 to=3,2 secret=yes locked=yes")
    ann = fight.player("Ann")
    assert "a wall (Wall 1) is in the way" in fight.refuses("against_rules", "use Pistol on Bob", ann)
    fight.refuses("unknown_name", "open Bolthole", ann)
    fight.do("look", ann)
    told = str([fight.view(ann), fight.lines])
    assert "Bolthole" not in told and "door" not in told
    fight.do("open Bolthole")
    assert "Bolthole" in str(fight.view(PUBLIC)["props"])


@pytest.mark.parametrize("ends", ["3,-2 3,2", "3,-20 3,20"])
@pytest.mark.parametrize(
    "probe",
    ["use Pistol on Bob", "open Wall 2", "close Wall 2", "look", "look Wall 2", "odds punch Wall 2", "punch Wall 9"],
)
def test_a_player_cannot_tell_a_secret_door_from_a_traced_wall(probe, ends):
    def seen(drawing):
        fight = duel(f"trace lines=50,0:60,0\n{drawing}")
        ann = fight.player("Ann")
        try:
            fight.do(probe, ann)
        except Refusal as refusal:
            fight.lines = [refusal.code, refusal.message]
        terrain = fight.view(ann)["terrain"]
        id = next(id for id, wall in terrain["walls"].items() if wall["name"] == "Wall 2")
        menu = [move["verb"] for move in offers(fight.state, Query(fight["Ann"]["id"], target=id))]
        return fight.lines, terrain, fight.view(ann).get("props"), menu

    start, end = ends.split()
    assert seen(f"door Bolthole from={start} to={end} secret=yes") == seen(f"trace lines={start}:{end}")


def test_a_secret_door_can_be_struck_as_a_wall_and_is_found_when_it_breaks():
    fight = duel("door Bolthole from=3,-2 to=3,2 secret=yes sdc=30")
    ann = fight.player("Ann")
    fight.run("option dice=table").do("punch Wall 1 rolled strike=10 damage=4", ann)
    told = str([fight.view(ann), fight.last_report(ann)])
    assert "Wall 1" in str(fight.last_report(ann).lines) and "Bolthole" not in told and "door" not in told
    fight.run('#= "Wall 1" sdc=26\nundo\n#= Bolthole sdc=30')
    assert "props" not in fight.view(ann)
    fight.run("redo\ndamage Bolthole 27\n#= Bolthole +breached")
    assert "Bolthole" in str(fight.view(ann)["props"])


def test_doors_take_an_action_and_reach_but_not_from_the_gm():
    duel("door Gate from=3,-2 to=3,2 locked=yes\ndoor Far from=20,5 to=20,9").run("""
        #! against_rules Ann: open Gate
        #~ locked
        set Gate locked=no
        #! against_rules Ann: close Gate
        open Far
        #= Far +open
        #= Ann actions_left=8
        Ann: open Gate
        #= Ann actions_left=7
        #! out_of_range Bob: close Far
    """)


def test_walls_are_moved_and_erased_and_undo_puts_them_back():
    fight = duel("wall Screen from=10,-4 to=10,4 sdc=50")
    before = fight.view()["terrain"], fight["Screen"]
    fight.run("""
        damage Screen 5
        redraw Screen from=10,6 to=10,14
        #= Screen position=10,10 sdc=45
        remove Screen
    """)
    assert "terrain" not in fight.view()
    fight.run("undo\nundo\nundo")
    assert (fight.view()["terrain"], fight["Screen"]) == before


@pytest.mark.parametrize(
    "terrain",
    [
        "wall A from=10,0 to=10,9",
        "wall A from=5,0 to=15,0",
        "wall A from=10,0 to=15,5\nwall B from=10,0 to=15,-5",
        "wall A from=10,0.1 to=10,9\nwall B from=10,-0.1 to=10,-9",
        "wall A from=10,-5 to=10,5 clear=yes",
        "building A from=10,0 to=20,10 height=20",
    ],
    ids=["end", "edge on", "corner", "crack", "window", "side of a building"],
)
def test_no_shot_slips_through(terrain):
    duel(terrain).refuses("against_rules", "Ann: use Pistol on Bob")


@pytest.mark.parametrize("degrees", range(-85, 90, 17))
def test_a_move_into_a_wall_at_any_angle_stops_on_the_near_side(degrees):
    y = round(2 * math.tan(math.radians(degrees)), 2)
    fight = duel("wall Long from=2,-500 to=2,500")
    fight.do(f"Ann: move to=2,{y}")
    assert 1.9 < fight["Ann"]["position"][0] < 2
    fight.do("Bob: wait")
    fight.refuses("out_of_range", f"Ann: move to=2.01,{y}")


def test_a_move_to_the_middle_of_a_square_does_not_cross_a_wall_that_is_off_the_grid():
    fight = duel("map grid=square square=5\nwall Slant from=-298.7,-300 to=301.3,300")
    fight.refuses("out_of_range", "Ann: move to=2.5,-2.5")
    fight.do("Ann: move to=2.5,2.5")


def test_there_is_no_way_into_a_shut_room_or_up_a_building():
    duel("trace lines=5,5:15,5;15,5:15,15;15,15:5,15;5,15:5,5\nbuilding Shed from=-20,-5 to=-10,5").run("""
        #! against_rules Ann: move to=10,10
        #! against_rules Ann: move to=-15,0
        #! against_rules Ann: move to=0,0,10
        set "Wall 3" +breached
        Ann: path to=10,10
        #~ then
        set Ann fly=20
        Ann: move to=-15,0
        #= Ann elevation=10
    """)


def test_a_step_goes_round_a_wall():
    duel("set Bob at=10,0\nwall Screen from=8,-3 to=8,3").run("""
        #! against_rules Ann: punch Bob
        Ann: punch Bob step=near rolled strike=15 damage=2
        #= encounter +moved +damaged
    """)


COVER = {
    "rifts": ("", "like=shoot damage=1D6", "from=28,-5 to=28,5 height=3", "needs 12"),
    "champions": ("dex=30", "like=punch damage=4d6", "from=29,-1 to=29,1 height=0.5", "2 cover"),
    "vv": ("agility=90", "like=shoot damage=1d6", "from=29,0.1 to=29,2", "2 cover"),
    "rdr": ("", "like=attack damage=1d6", "from=28,0.5 to=28,5", "2 cover"),
    "faserip": ("", "like=shoot damage=10", "from=29.9,-0.05 to=29.9,0.05 height=0.02", "cover"),
}


@pytest.mark.parametrize("game", COVER)
def test_half_behind_a_wall_is_cover(game):
    sheet, power, wall, words = COVER[game]
    fight = Fight(
        game,
        f"""
        option defend=take
        add Ann at=0,0 {sheet}
        add Bob at=30,0
        ability Zap for Ann {power} range=100
        wall Low {wall}
        start
        override Ann: use Zap on Bob rolled strike=11
    """,
    )
    assert words in "\n".join(fight.lines)
    fight.run("undo\nerase Low\noverride Ann: use Zap on Bob rolled strike=11")
    assert words not in "\n".join(fight.lines)


@pytest.mark.parametrize(
    ("terrain", "outcome"),
    [
        ("wall Screen from=15,-12 to=15,12 like=steel", None),
        (
            "door Gate from=15,8 to=15,12\ntrace lines=15,12:15,900;15,8:15,-900",
            "open",
        ),
        ("wall Paper from=15,-305 to=15,305 sdc=2", "breached"),
    ],
)
def test_the_autopilot_gets_to_its_opponent(terrain, outcome):
    fight, rng = duel(f"{terrain}\nremove Pistol\nset Ann auto=yes\nset Bob away=yes"), Random(1)
    for _ in range(25):
        fight.do(autopilot(fight.state, rng).text)
    assert fight["Bob"]["pools"]["hp"] < 500
    marks = {name for prop in fight.view().get("props", {}).values() for name in prop.get("conditions", ())}
    assert marks & {"open", "breached"} == ({outcome} if outcome else set())


MAP = """
map picture=0123456789abcdef pixels=700,700 scale=14 grid=hex square=5 offset=1,2
trace lines=0,20:40,20;40,20:40,25
trace kind=door lines=40,25:40,30
door Hatch from=5,5 to=5,9 secret=yes like=steel
building Tower from=25,-5 to=35,5 height=40
damage "Wall 1.2" 500
open "Door 1"
"""


def as_built(state):
    walls = sorted((wall for wall in state.terrain.walls.values()), key=lambda wall: wall.name)
    things = {
        it.name: (it.position, it.elevation, it.pools, set(it.conditions), it.hidden) for it in state.things.values()
    }
    return walls, state.terrain.picture, state.terrain.grid, things


def test_a_saved_scene_keeps_its_map():
    fight, empty = Fight("rifts", DUEL + MAP), Fight("rifts")
    empty.do(commands_to_add(excerpt(fight.state).script, empty.state), script=True)
    assert as_built(empty.state) == as_built(fight.state)


def test_the_next_encounter_keeps_the_map_unless_told_not_to():
    fight = Fight("rifts", DUEL + MAP)
    following = decide(fight.state, Command("next"), Random(0)).successor.opening.state
    assert as_built(following) == as_built(fight.state)
    assert decide(fight.state, Command("next map=no"), Random(0)).successor.opening.state.terrain is None


def test_no_update_or_undo_carries_the_unchanged_terrain():
    fight = duel("")
    fight.do("\n".join(f"trace first={x + 1} lines={x},50:{x},55" for x in range(200)), script=True)
    for command in ("Ann: move to=5,5", "undo", "wall One from=1,1 to=2,2", "undo"):
        events = fight.do(command).events
        assert len(msgspec.json.encode(events)) < 4_000
        assert len(msgspec.json.encode(fight.last_report(GM).patch)) < 1_000


def test_a_map_past_the_limit_is_refused():
    segments = [Segment((x, 0), (x, 5)) for x in range(10_001)]
    with pytest.raises(Refusal, match="10,000"):
        decide(Fight("rifts").state, setup_script([SetMap(segments)]), Random(0))


def test_splash_is_stopped_by_walls_around_its_centre_and_not_around_the_thrower():
    crowd = "add Cy at=30,8 hp=50\nadd Di at=30,-8 hp=50\ntrace lines=25,4:35,4;20,-4:20,-14"
    duel(crowd).run("""
        #! against_rules override Ann: use Pistol on Bob half=Cy
        override Ann: use Pistol on Bob half=Di rolled strike=15 damage=8
        #= Di hp=46
    """)


def test_only_a_flier_can_charge_somebody_overhead():
    duel("set Bob at=5,0,20 fly=9\nset Ann ps=30 strength=superhuman").run("""
        #! out_of_range Ann: power slam Bob
        set Ann fly=20
        Ann: power slam Bob rolled strike=15 damage=5
        #= encounter +damaged
    """)


def test_look_gives_distances_directions_and_what_is_in_the_way():
    fight = duel("door Gate from=10,-2 to=10,2\nadd Kite at=0,-30,40 fly=9")
    assert fight.do("Ann: look").lines == [
        "Ann is at 0,0.",
        "Bob: 30 ft east; Gate is in the way, 10 ft east.",
        "Kite: 50 ft north, 40 ft up.",
        "Gate, shut: 10 ft east.",
    ]


def test_odds_and_amend_can_name_a_section_that_is_no_prop_yet():
    fight = duel("wall Rampart from=3,-45 to=3,55")
    assert fight.do('odds punch "Rampart 5"', fight.player("Ann")).lines
    fight.run('Ann: punch "Rampart 5" rolled strike=15 damage=4\namend bonus=1\n#= "Rampart 5" sdc=196')
