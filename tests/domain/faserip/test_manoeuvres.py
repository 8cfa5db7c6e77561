"""FEATs, evading, catching, multiple attacks, force fields, resistances and talents."""

import pytest

from slugfest_domain import legal_moves
from tests.support.fights import GM, Fight

GUN = "prop Gun like=rifle\ngive Gun to Ann"
ROCK = "prop Rock\ngive Rock to Ann"


def duel(ann="", bob="", options="", extra="", first="Ann"):
    """Ann is Remarkable at everything that attacks: green 36, yellow 66, red 95."""
    script = f"""
        option defend=take {options}
        add Ann fighting=Rm agility=Rm strength=Rm endurance=Rm health=200 side=a
        add Bob health=200 side=b
        {ann and f"set Ann {ann}"}
        {bob and f"set Bob {bob}"}
        {extra}
        start
        turn {first}
    """
    return Fight("faserip", script)


def offered(fight):
    return {entry["verb"] for menu in legal_moves(fight.state, GM).values() for entry in menu}


@pytest.mark.parametrize(
    ("intensity", "least"), [("", 36), ("intensity=Ex", 36), ("intensity=Rm", 66), ("intensity=In", 95)]
)
@pytest.mark.parametrize("column", ["strength", "Remarkable", "Rm", "30"])
def test_a_feat_takes_green_above_its_intensity_yellow_level_and_red_below(column, intensity, least):
    duel(first="Bob").run(f"""
        Ann: feat {column} {intensity} rolled feat={least}
        #~ a success
        Ann: feat {column} {intensity} rolled feat={least - 1}
        #~ a failure
        #= Ann actions_left=1
        #= encounter turn=Bob
    """)


def test_feats_may_be_automatic_or_impossible():
    duel(options="automatic_feats=yes impossible_feats=yes").run("""
        feat strength intensity=Typical
        #~ automatic
        feat strength intensity=Amazing
        #~ impossible
        feat strength intensity=Good rolled feat=1
        #~ a failure
    """)


@pytest.mark.parametrize(
    ("typed", "column"),
    [("+1CS", "Incredible"), ("-2cs", "Good"), ("shift=+1CS", "Incredible"), ("pull=5 +2CS −1CS", "Incredible")],
)
def test_column_shifts_as_the_books_write_them(typed, column):
    duel().run(f"#! bad_command punch Bob +1CS shift=1\n#! bad_command wait +1CS\npunch Bob {typed}\n#~ = {column}:")


def test_attack_with_replaces_the_column():
    powers = "ability Glare for Ann like=energy damage=10 attack_with=psyche"
    duel("psyche=Am", extra=powers).run("use Glare on Bob rolled strike=26\n#= Bob health=190")
    duel().run("punch Bob attack_with=Unearthly rolled strike=16\n#= Bob health=170")


@pytest.mark.parametrize(("evade", "health", "opening"), [(50, 170, 0), (51, 200, 0), (81, 200, 1), (98, 200, 2)])
def test_evading(evade, health, opening):
    fight = duel(first="Bob").run(f"evade Ann rolled evade={evade}\nAnn: punch Bob rolled strike=1")
    fight.run(f"#= Bob health={health} {'+' if opening else '-'}poised-to-strike")


@pytest.mark.parametrize(("evade", "column"), [(81, "Good"), (98, "Excellent")])
def test_a_good_evasion_leaves_an_opening(evade, column):
    duel(first="Bob").run(
        f"evade Ann rolled evade={evade}\nAnn: wait\nturn Bob\nBob: punch Ann\n#~ opening = {column}:"
    )


@pytest.mark.parametrize(
    ("catch", "strike", "health", "holding"),
    [(50, 1, 170, ""), (51, 31, 170, ""), (51, 30, 200, ""), (81, 50, 200, "Rock")],
)
def test_catching_is_at_3_columns_less(catch, strike, health, holding):
    fight = duel(bob="agility=Rm", extra=ROCK, first="Bob").run(f"catch rolled catch={catch}")
    fight.run(f"Ann: throw Rock at Bob rolled strike={strike}\n#= Bob health={health} holding={holding}")


@pytest.mark.parametrize(
    ("agility", "arrow", "health"), [("In", "yes", 190), ("Am", "yes", 200), ("Mn", "no", 190), ("Un", "no", 200)]
)
def test_arrows_and_bullets_take_more_agility(agility, arrow, health):
    fight = duel(bob=f"agility={agility}", extra=f"{GUN}\nset Gun arrow={arrow}", first="Bob")
    fight.run(f"catch rolled catch=100\nAnn: shoot Bob with Gun rolled strike=40\n#= Bob health={health}")


def test_multiple_attacks_come_in_a_row_at_one_column_less():
    duel(extra="add Cal health=200 side=b").run("""
        punch Bob attacks=2 rolled feat=66 strike=40
        #= Bob health=200
        #= encounter turn=Ann
        #! against_rules dodge
        #! against_rules punch Cal attacks=2
        punch Cal rolled strike=41
        #= Cal health=170
        #= Ann actions_left=0
    """)


def test_three_attacks_are_against_amazing_and_failure_leaves_one_at_three_less():
    duel().run("punch Bob attacks=3 rolled feat=94 strike=50\n#~ = Typical:\n#= Ann actions_left=0")
    duel().run("punch Bob attacks=3 rolled feat=95 strike=1\n#= Ann actions_left=2")


def test_one_roll_at_four_less_hits_all_who_are_adjacent():
    others = "add Cal health=200 side=b at=0,1\nadd Dee health=200 side=b at=2,0"
    fight = duel("at=0,0", "at=1,0", extra=others).run("punch Bob attacks=all rolled strike=56\n#~ = Poor:")
    fight.run("#= Bob health=170\n#= Cal health=170\n#= Dee health=200")


def test_a_pulled_blow():
    duel().run("punch Bob pull=4 hardest=green rolled strike=100 stun=2\n#= Bob health=196 -stunned")
    duel(extra=GUN).run("#! bad_command shoot Bob with Gun pull=4")


def test_a_round_of_aiming_gives_a_column():
    duel(extra=GUN).run("take aim\nBob: wait\nturn Ann\nshoot Bob with Gun\n#~ + 1 aim = Incredible\n#= Ann -aiming")


@pytest.mark.parametrize(
    ("verb", "damage", "bob", "taken", "down"),
    [
        ("energy", 30, "", 0, "-"),
        ("shoot", 30, "", 10, "-"),
        ("energy", 31, "", 1, "+"),
        ("shoot", 31, "armor=25", 6, "-"),
    ],
)
def test_a_force_field(verb, damage, bob, taken, down):
    fight = duel(bob=f"force_field=Rm {bob}", extra=f"ability Ray for Ann like={verb} damage={damage}")
    fight.do("use Ray on Bob rolled strike=40")
    assert [event["amount"] for event in fight.events if event["type"] == "damaged"] == [taken]
    fight.run(f"#= Bob health={200 - taken} {down}field-down")
    assert ("raise field" in offered(fight)) == (down == "+")


@pytest.mark.parametrize(
    ("damage", "resist", "taken"), [(25, 1, 0), (35, 66, 0), (35, 65, 5), (50, 94, 20), (50, 95, 0)]
)
def test_a_resistance(damage, resist, taken):
    fight = duel(bob="resistance.energy=Rm", extra=f"ability Ray for Ann like=energy damage={damage}")
    fight.run(f"use Ray on Bob rolled strike=40 resist={resist}\n#= Bob health={200 - taken}")


@pytest.mark.parametrize(
    ("talents", "command", "column"),
    [
        ("martial arts b", "punch Bob", "Incredible"),
        ("martial arts c", "dodge", "Incredible"),
        ("wrestling,martial arts c", "grapple Bob", "Monstrous"),
        ("acrobatics", "evade Bob", "Incredible"),
        ("acrobatics", "dodge", "Incredible"),
        ("acrobatics", "set Ann +grappled\nescape", "Incredible"),
        ("martial arts c", "set Ann +grappled\nescape", "Incredible"),
        ("sharp weapons", "prop Blade like=sword\ngive Blade to Ann\nedged Bob with Blade", "Incredible"),
        ("blunt weapons", "prop Bat damage=6\ngive Bat to Ann\nblunt Bob with Bat", "Incredible"),
        ("thrown weapons", "prop Rock\ngive Rock to Ann\nthrow Rock at Bob", "Incredible"),
        ("guns", "shoot Bob with Gun", "Incredible"),
        ("marksman", "shoot Bob with Gun areas=5", "Incredible"),
        ("guns,weapon specialist", "shoot Bob with Gun", "Amazing"),
    ],
)
def test_talents_shift_the_column(talents, command, column):
    duel(f'talents="{talents}"', extra=GUN).run(f"{command}\n#~ = {column}:")


def test_a_specialist_is_quick_off_the_mark():
    duel('talents="weapon specialist"').expect("Ann initiative=1")


def test_martial_arts_d_and_e():
    fight = duel('talents="martial arts d,martial arts e"', "armor=Am").run("#= Ann initiative=1")
    fight.run("punch Bob rolled strike=100 stun=51\n#= Bob -stunned\nnew round\nnew round\nturn Ann")
    fight.run("punch Bob rolled strike=100 stun=51\n#= Bob +stunned health=200")


def test_house_rules():
    duel(options="free_areas=0", extra=GUN).run("shoot Bob with Gun areas=1\n#~ = Excellent:")
    duel(options="limit_charges=yes").run("#! out_of_range charge Bob areas=4\ncharge Bob areas=3")
    ray = "ability Ray for Ann like=energy damage=40"
    fight = duel(bob="armor=20", options="energy_armor=5 blocks=all", extra=ray, first="Bob")
    fight.run("block rolled block=100\nAnn: use Ray on Bob rolled strike=40\n#= Bob health=185")


def test_the_checks_have_plain_names_and_no_button_of_their_own():
    fight = duel(bob="defend=ask")
    assert not {"slam check", "stun check", "kill check", "take aim", "raise field"} & offered(fight)
    fight.run("punch Bob rolled strike=100\n#= encounter options='stun check'\nBob: stun check rolled stun=51")
    fight.run("#= Bob +stunned\nAnn: +roll/st rolled stun=36\n#= Ann +stunned")


def test_a_psychic_attack_is_a_feat_by_its_target():
    fight = duel(bob="psyche=Rm defend=ask", extra="ability Lull for Ann feat=psyche intensity=Rm fail=asleep")
    fight.run("""
        use Lull on Bob
        #~ a FEAT on Psyche against Remarkable
        #! against_rules save karma=5
        save karma=10 rolled check=56
        #= Bob -asleep karma=32
        check Bob d20 vs=10
        #! against_rules save karma=10
    """)


def test_a_resistance_meets_only_its_own_type():
    jets = "ability Jet for Ann like=energy damage=20 type=fire\nability Arc for Ann like=energy damage=20 type=spark"
    fight = duel(bob="resistance.fire=Rm", extra=jets).run("use Jet on Bob rolled strike=40\n#= Bob health=200")
    fight.run("turn Ann\nuse Arc on Bob rolled strike=40\n#= Bob health=180")


def test_the_gm_can_call_for_a_feat():
    duel(bob="psyche=Rm").run("""
        check Bob feat=psyche intensity=Rm +1CS fail=dazed rolled check=61
        #= Bob -dazed
        check Bob feat=psyche intensity=Rm +1CS fail=dazed rolled check=60
        #= Bob +dazed
        #! bad_command check Bob feat=psyche vs=12
        #! bad_command check Bob intensity=Rm
    """)


def test_a_fighter_may_delay_between_multiple_attacks():
    duel().run("punch Bob attacks=2 rolled feat=66 strike=1\ndelay\n#= encounter turn=Bob")
