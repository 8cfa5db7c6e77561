import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slugfest_clients.errors import BadFile
from slugfest_clients.sheets import WhichGame, preview, read_sheets, to_script
from slugfest_domain import Table
from slugfest_domain.kit import Labels
from slugfest_domain.rulesets.rifts.game import Rifts
from slugfest_importer.statblocks.blocks import read_blocks
from slugfest_importer.text.lexicon import Lexicon
from slugfest_importer.text.markup import plain_lines
from tests.support.layouts import LAYOUTS, summary

PROSE_TITLES = {
    "A book's run-on paragraph",
    "Plain prose",
    "Adventure text",
    "Locations in a sentence",
    "A module's paragraph",
    "Of two values the first is taken",
    "Prose",
    "Several lines",
}
PROSE = [layout for layout in LAYOUTS if layout.title in PROSE_TITLES]


def read(text, ruleset="rifts"):
    return read_sheets(text.encode(), "test", ruleset)


def doubts(creature):
    return [remark.words for remark in creature.remarks if remark.kind == "ambiguous"]


def added(reading, taken=()):
    table = Table(reading.ruleset, seed=1)
    table.submit(to_script(reading, taken), script=True)
    return {thing.name: thing for thing in table.state.things.values()}


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_a_layout_gives_what_it_states_and_the_game_accepts_it(layout):
    assert summary(layout.text, layout.ruleset) == layout.expected
    reading = read(layout.text, layout.ruleset)
    fighters = [thing for thing in added(reading).values() if thing.category == "fighter"]
    assert len(fighters) == sum(creature.count for creature in reading.creatures)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(PROSE), st.integers(1, 130), st.booleans())
def test_rewrapping_prose_changes_nothing(layout, width, break_on_hyphens):
    wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=break_on_hyphens)
    assert summary(wrap.fill(layout.text), layout.ruleset) == layout.expected


def test_a_narrow_column_may_part_a_figure_from_its_unit():
    lines = [
        "Captain Holloway",
        "Hit Points: 52.",
        "Attacks per Melee: Six.",
        "Damage: Restrained swipe 4D6 S.D.C., or talons 3D6 M.D.",
        "Body Armor: Heavy plate armor with 80 M.D.C.",
        "Money: 14,000 credits.",
    ]
    for width in range(20, 60):
        (creature,) = read("\n".join(textwrap.fill(line, width) for line in lines)).creatures
        assert (width, creature.sheet) == (width, {"hp": 52, "attacks": 6, "armor_mdc": 80})


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ferrous\nP.S. 28, P.P. 22\nMain body 180. Wears heavy infantry armor that adds 360 M.D.C.\nAttacks: 6",
        "Name: Ferrous\nHit Points: 30\nWeapons: An ion pistol (2D6 M.D.) and a Vibro-knife (1D6 M.D.).",
        "Slip\nP.E.: 15, Spd: 22\nCombat Training: Martial Arts\nAttacks: 5\nSkills: Running (+1 P.E., +4D4 Spd)",
        "Hexa\nP.S.: 18\nSpells: Armor of Ithan (10): 60 M.D.C.; Superhuman Strength (10): P.S. 30, P.E. 24; Fly (15).",
        "1) Street Thugs (5): Hit Points: 14, S.D.C.: 20, P.S. 13. Three attacks, +2 to dodge. Revolver (3D6).\n"
        "2) Moran: Hit Points: 36, S.D.C.: 58, P.S. 21. Five attacks, +2 to strike, +5 to parry.",
        "The museum's two night watchmen are ordinary men. Each has 15 hit points and 20 S.D.C.",
    ],
)
def test_wrapping_each_line_changes_nothing(text):
    for width in range(20, 80):
        wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
        assert (width, summary(wrapped, "rifts")) == (width, summary(text, "rifts"))


@pytest.mark.parametrize("dash", "—–-")
def test_locations_that_ran_into_one_line_keep_their_figures(dash):
    (creature,) = read(f"Wasp\nM.D.C. by Location: Stinger {dash} 25 Head {dash} 40 Main Body {dash} 90").creatures
    assert creature.sheet == {"part.stinger": 25, "part.head": 40, "mdc": 90}


@pytest.mark.parametrize(
    ("text", "sheet"),
    [("Al - 40 HP - 30 SDC", {"hp": 40, "sdc": 30}), ("Al — 40 main body — 4 attacks", {"mdc": 40, "attacks": 4})],
)
def test_dashes_may_only_part_the_figures(text, sheet):
    assert read(text).creatures[0].sheet == sheet


def test_a_label_at_the_start_of_a_wrapped_line_is_no_name():
    entries = [
        "Bandits: 4 APM, +1 strike, +2 parry/dodge, 20 HP, 30 SDC, armor 35 MDC, laser rifle 3d6 MD",
        "War dog: 3 APM, +3 init, +4 strike, +3 dodge, 18 HP, 22 SDC, bite 2d6",
    ]
    bandits = {"attacks": 4, "strike": 1, "parry": 2, "dodge": 2, "hp": 20, "sdc": 30, "armor_mdc": 35}
    dog = {"attacks": 3, "initiative": 3, "strike": 4, "dodge": 3, "hp": 18, "sdc": 22}
    for width in range(20, 40):
        creatures = read("\n".join(textwrap.fill(entry, width) for entry in entries)).creatures
        assert [each.name for each in creatures] == ["Bandits", "War dog"], width
        assert [each.sheet for each in creatures] == [bandits, dog], width


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_block_reads_the_same_however_it_was_saved(encoding):
    text = "Señor Flint\r\n\r\np.s.:\xa024\r\nHEIGHT: 1,83 m\r\nS.D.C.: 1.200\r\nInit: –1\r\n"
    values = {"ps": "24", "height": "6", "sdc": "1200", "initiative": "-1"}
    assert summary(text.encode(encoding), "rifts") == [("Señor Flint", values, set())]


def test_a_scanned_page_is_mended_and_says_so():
    (creature,) = read(
        "Husk\nHit Points: 2D4xlO. P.S. 3l (super-\nnatural). Its ﬁrst blow has\n\n88\n\nno bonus. At-\ntacks: 4."
    ).creatures
    assert creature.sheet == {"hp": "2D4x10", "ps": 31, "strength": "supernatural", "attacks": 4}
    slips = [(remark.line, remark.words) for remark in creature.remarks if "slip" in remark.message]
    assert slips == [(2, "Hit Points: 2D4xlO"), (2, "P.S. 3l (supernatural)")]


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("Spd 20-30", "ambiguous"),
        ("Spd: 45 mph", "ambiguous"),
        ("Weight: 1.200 lbs", "ambiguous"),
        ("Height: 180", "ambiguous"),
        ("M.D.C.: 104x10", "ambiguous"),
        ("S.D.C.: 2S", "ambiguous"),
        ("Dodge (in flight): +4", "ambiguous"),
        ("+2 to strike with swords", "ambiguous"),
        ("All of it is supernatural.", "ambiguous"),
        ("Armor: none, but he casts Armor of Ithan (50 M.D.C.)", "ambiguous"),
        ("Fire bolt 4D6 M.D., 7 P.P.E.", "ambiguous"),
        ("Sword: +3 to strike, +1 to parry", "ambiguous"),
        ("Bite 1D6 M.D. +2 to strike and parry", "ambiguous"),
        ("Sword 2D6 +1 to parry", "ambiguous"),
        ("Bite 1D6+2 to strike", "ambiguous"),
        ("RE. 19", "ambiguous"),
        ("Luck: 2D6", "not_understood"),
        ("+3 to disarm", "not_understood"),
        ("Attacks: 0", "not_understood"),
        ("Hit Points: plenty", "not_understood"),
    ],
)
def test_a_doubtful_figure_is_left_out_and_its_line_is_named(words, kind):
    (creature,) = read(f"Grub\nP.S.: 20\n{words}\n").creatures
    assert creature.sheet == {"ps": 20}
    assert (kind, 3) in [(remark.kind, remark.line) for remark in creature.remarks]


@pytest.mark.parametrize(
    ("words", "stated"),
    [
        ("Weight: 14 stone 2", {"weight": 198}),
        ("Weight: 14 st 2 lb", {"weight": 198}),
        ("He weighs fourteen stone two.", {"weight": 198}),
        ("Weight: 2 tons 500 lbs", {"weight": 4500}),
        ("Weight: 14 stone 5 attacks", {"weight": 196, "attacks": 5}),
        ("Height: 2 yards 1 foot", {"height": 7}),
        ("Height: 1m83", {"height": 6}),
        ("Height: 1 m 83", {"height": 6}),
        ("Height: 1 m 5 cm", {"height": 3.44}),
        ("Height: 2 m 90 kg", {"height": 6.56, "weight": 198.42}),
        ("Height: 2 m 20 S.D.C.", {"height": 6.56, "sdc": 20}),
    ],
)
def test_a_measure_takes_in_its_smaller_unit_and_no_other_figure(words, stated):
    (creature,) = read(f"Grub\nP.S.: 20\n{words}\n").creatures
    assert (creature.sheet, doubts(creature)) == ({"ps": 20, **stated}, [])


@pytest.mark.parametrize("words", ["Height: 6 ft 2", "Weight: 14 stone 2", "Height: 1 m 83"])
def test_a_figure_that_may_be_part_of_a_measure_is_reported(words):
    assert doubts(read(f"Grub\n{words} P.S. 20").creatures[0]) == [words]


@pytest.mark.parametrize("words", ["Bite 1D6 +2 to strike", "Bite 1D6 M.D. at +2 to strike.", "Bite +2 to strike 1D6"])
def test_a_bonus_beside_an_attack_is_the_attacks(words):
    (creature,) = read(f"Grub: P.S. 20. {words}").creatures
    assert creature.sheet == {"ps": 20}
    assert [(each.name, each.values["strike"]) for each in creature.abilities] == [("Bite", 2)]


@pytest.mark.parametrize(
    ("words", "doubted"), [("Bite 1D6, +2 to strike", ["+2 to strike"]), ("Hit Points 3D6 +2 to strike", [])]
)
def test_a_bonus_after_a_comma_or_a_pools_dice_is_the_fighters(words, doubted):
    (creature,) = read(f"Grub: P.S. 20. {words}").creatures
    assert (creature.sheet["strike"], doubts(creature)) == (2, doubted)


@pytest.mark.parametrize("ruleset", [None, "rifts"])
@pytest.mark.parametrize("text", ["", " \r\n\t\n", "\ufeff"])
def test_empty_input_is_called_empty(text, ruleset):
    with pytest.raises(BadFile, match="test: it is empty"):
        read(text, ruleset)


def test_the_preview_shows_sources_doubts_defaults_and_leftovers():
    shown = "\n".join(preview(read("Grub\nP.S.: 20\nSpd: 5 or 6\nLuck: 7\nHP 9\nBite 1D6")))
    assert "ps  20  line 2: “P.S.: 20”" in shown
    assert "line 3: “Spd: 5 or 6”" in shown
    assert "attacks 4" in shown
    assert "line 4: “Luck: 7”" in shown
    assert shown.endswith("1 fighter for rifts, with 1 point to check.")


def test_weapons_are_held_and_powers_are_paid_for():
    text = "Vex\nP.P.E. 30\nWeapons: Ion rifle 3D6 M.D., range 400 ft, 10 shots\nSpells: Fire bolt 4D6 M.D. (7 P.P.E.)"
    things = added(read(text))
    rifle, bolt = things["Ion rifle"], things["Fire bolt"]
    assert rifle.holder == bolt.holder == things["Vex"].id
    assert (rifle.sheet["damage"], rifle.sheet["range"], rifle.pools["ammo"].value) == ("3D6 M.D.", 400, 10)
    assert (bolt.category, bolt.sheet["uses"], things["Vex"].pools["ppe"].value) == ("ability", "ppe:7", 30)


def test_a_slip_in_a_label_is_mended_and_says_so():
    (creature,) = read("Husk\nBonuses: +3 to stnke, +4 to ro11 with impact.").creatures
    assert creature.sheet == {"strike": 3, "roll": 4}
    assert [each.words for each in creature.remarks if "slip" in each.message] == [
        "+3 to stnke",
        "+4 to ro11 with impact",
    ]


@pytest.mark.parametrize(
    ("words", "pd", "totals"),
    [
        ("PD 14 (6 resistant)", 14, True),
        ("PD 14 (6 rPD)", 14, True),
        ("PD 10 (+6 resistant)", 10, False),
        ("PD 10 + 6 rPD", 10, False),
        ("PD 4 (6 resistant)", 4, False),
    ],
)
def test_a_resistant_part_is_counted_once(words, pd, totals):
    reading = read(f"Ox: STR 20, {words}", "champions")
    sheet = added(reading)["Ox"].sheet
    assert (sheet["pd"], sheet["rpd"], sheet["totals"], doubts(reading.creatures[0])) == (pd, 6, totals, [])


@pytest.mark.parametrize(
    ("words", "doubted"),
    [
        ("10 PD (+6 resistant)", "6 resistant"),
        ("PD/ED 10/8 (resistant 6)", "resistant 6"),
        ("PD 10 (+6 armor)", "(+6 armor)"),
        ("PD 10 (+6 resistant), ED 8 (4 resistant)", "PD 10 (+6 resistant)"),
    ],
)
def test_a_resistant_part_that_cannot_be_placed_is_reported(words, doubted):
    assert doubts(read(f"Ox: STR 20, {words}", "champions").creatures[0]) == [doubted]


def test_of_two_defences_the_total_is_taken_and_reported():
    (creature,) = read("Ox: STR 20, PD 5/20", "champions").creatures
    assert creature.sheet == {"str": 20, "pd": 20}
    assert (creature.remarks[0].kind, creature.remarks[0].words) == ("ambiguous", "PD 5/20")


def test_what_only_follows_from_the_text_is_added_but_not_stated():
    reading = read("Ogre: HD 4+1; AC 5[14]; Move 9", "rdr")
    assert reading.creatures[0].sheet == {"hd": "4+1", "ac": 14, "speed": 90}
    ogre = added(reading)["Ogre"]
    assert (ogre.derived["bonus"], ogre.sheet["speed"]) == (4, 90)
    assert 5 <= ogre.pools["hp"].value <= 33


def test_a_score_given_as_dice_is_added_at_its_average():
    assert added(read("Imp: P.S. 2D6+10, P.E. 9"))["Imp"].sheet["ps"] == 17


def test_a_pool_of_0_is_one_that_the_fighter_lacks():
    assert set(added(read("Sal: HP 30, SDC 60, MDC 0"))["Sal"].pools) == {"hp", "sdc"}


def test_names_cannot_break_out_of_their_commands():
    roster = 'Name,PS,Count\n"Al"" ps=99 ""x2",11,\n@Bo to Cy,12,\nRat,13,2\nRat,14,\n'
    things = added(read(roster), taken=["rat 1", "RAT"])
    strengths = {name: thing.sheet["ps"] for name, thing in things.items()}
    assert strengths == {"Al' ps=99 'x2": 11, "Bo to Cy": 12, "Rat 2": 13, "Rat 3": 13, "Rat 4": 14}


@pytest.mark.parametrize("ruleset", sorted({layout.ruleset for layout in LAYOUTS}))
def test_the_game_is_recognised(ruleset):
    layout = next(layout for layout in LAYOUTS if layout.ruleset == ruleset)
    assert read(layout.text, None).ruleset == ruleset


def test_text_that_fits_several_games_asks_which():
    with pytest.raises(WhichGame, match="--ruleset") as raised:
        read("Grub: Strength 20, Endurance 12", None)
    assert {"vv", "faserip"} <= set(raised.value.candidates)


def test_a_game_that_declares_nothing_is_read_by_its_keys():
    class Plain(Rifts):
        labels = Labels()

    (creature,) = read_blocks(
        plain_lines("Grub: ps 20, natural ar 9, dodge -1, 2d6 mdc, temper brawl"), Lexicon(Plain())
    )
    assert creature.sheet == {"ps": 20, "natural_ar": 9, "dodge": -1, "mdc": "2D6", "temper": "brawl"}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(LAYOUTS), st.randoms(use_true_random=False))
def test_a_mangled_block_is_refused_or_can_be_added(layout, random):
    text = layout.text
    for _ in range(random.randint(1, 8)):
        at = random.randrange(len(text) + 1)
        text = (
            text[:at]
            + random.choice([*'\n\t|:;,."(-/0=', "", "d6", " 9999999999999999"])
            + text[at + random.randint(0, 9) :]
        )
    try:
        reading = read(text, layout.ruleset)
    except BadFile as error:
        assert str(error).startswith("test")
    else:
        assert len(added(reading)) >= len(reading.creatures)
