"""A figure that may be wrong is a point to check, which names its key and the figures. A clean sheet has none."""

import pytest

from slugfest_clients.sheets import read_sheets

RANKS = "Quill\nFighting 20\nAgility 20\nStrength 10\nEndurance 30\n"


def doubts(text, ruleset):
    (creature,) = read_sheets(text.encode(), ruleset=ruleset).creatures
    return [remark.message for remark in creature.remarks if remark.kind == "ambiguous"]


@pytest.mark.parametrize(
    ("ruleset", "text", "said"),
    [
        ("rifts", "Grub\nAttacks: 4, Attacks: 6", "attacks was taken as 4, and not 6"),
        ("rifts", "Grub\nP.S.: 20 (30 at night)", "ps 20 (not 30)"),
        ("rifts", "Grub\nP.S.: 20, raised to 26", "ps 20 (not 26)"),
        ("rifts", "Grub\nP.S. 20, P.E. 12\nPowers: when angry, P.S. 35", "ps was taken as 20, and not 35"),
        ("rifts", "Grub\nP.S. 2D6+10, Spd 4D6", "ps 2D6+10 as 17, spd 4D6 as 14"),
        ("rifts", "Grub\nP.S.: 175", "ps was taken as 175, but it is usually from 3 to 80"),
        ("rifts", "Grub\nP.E. 12, and in a long fight has 40 hit points", "hp 40 was read from the middle"),
        ("rifts", '{"name": "Grub", "bonuses": {"attacks": 1}}', "Taken: attacks 1"),
        ("champions", "Ox\nSTR 20 10\nDEX 14 12", "str 20 (not 10), dex 14 (not 12)"),
        ("champions", "Ox\nDEX 24\nCOM 10\nOCV 3", "ocv was taken as 3, but with dex 24, com 10 it is usually 8"),
        ("champions", '{"name": "Ox", "str": {"base": 10, "total": 25}}', "str 25 (not 10)"),
        ("rifts", '{"name": "Grub", "ps": {"base": 14, "bonus": 4}}', "ps 14 (not 18)"),
        ("faserip", "Quill\nStrength: Gd (Rm)", "strength 10 (not Rm)"),
        ("faserip", RANKS + "Health 60", "with fighting 20, agility 20, strength 10, endurance 30 it is usually 80"),
        ("faserip", "Quill\nAgility: Rm (36)", "Taken: agility 36"),
        (
            "vv",
            "Volt\nWeight: 190 lbs\nBasic Hits: 9",
            "basic_hits was taken as 9, but with weight 190 it is usually 4",
        ),
        ("faserip", "Quill\n| Ability | Was | Is |\n| Fighting | Good | Excellent |", "fighting 10 (not Excellent)"),
        ("rdr", "Orc\nHD 1, Atk sword (1d8), bow (1d6)", "Taken: attacks 2"),
        ("rdr", "Orc\nHD 1, AC 16 (14)", "Taken: ac 16"),
        ("rdr", "Rat\nAC 7, HD 1", "Taken: ac 12"),
        ("rdr", "Rat\nHD 1, hp 40", "hp was taken as 40, but with hd 1"),
        ("rdr", "Rat\nHD 1, Morale 10 (8)", "morale 10 (not 8)"),
        ("rdr", "Rat\nHD 1, Move 30", "Taken: speed 30"),
    ],
)
def test_a_figure_with_a_rival_is_queried(ruleset, text, said):
    assert [message for message in doubts(text, ruleset) if said in message]


@pytest.mark.parametrize(
    ("ruleset", "text"),
    [
        ("rifts", "Grub\nP.S. 22, Spd 22 (15 mph), Height: 6 ft (1.8 m)\nNightvision 90 ft (27.4 m)"),
        ("champions", "Ox\nSTR 20 13-\nDEX 18 13-\nOCV 8\nSPD 4"),
        ("faserip", RANKS + "Health 80"),
        ("faserip", "Quill\n| Fighting | 20 | Excellent |\n| Agility | Good | 8 |"),
        ("rdr", "Bear\nHD 4, Move 9 (Swim 6), Att 2 × claw (1d3), 1 × bite (1d6)"),
        ("rdr", "Wolf\nAC 7 [12], HD 2+2 (11hp), Att 1 × bite (1d6), THAC0 17 [+2], MV 180' (60'), ML 6"),
    ],
)
def test_a_clean_sheet_is_not_queried(ruleset, text):
    assert doubts(text, ruleset) == []


def test_a_body_that_follows_from_the_scores_is_not_missed():
    (creature,) = read_sheets(f"{RANKS}Powers:\nClaws: Good".encode(), ruleset="faserip").creatures
    assert {remark.kind for remark in creature.remarks} == {"assumed"}
