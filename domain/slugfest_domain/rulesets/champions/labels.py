"""How HERO write-ups give a fighter."""

from slugfest_domain.kit import Gleaned, Heading, Label, Labels

_CHARACTERISTICS = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "body": "bod, body pips",
    "int": "intelligence",
    "ego": "",
    "pre": "presence",
    "com": "comeliness",
    "pd": "physical defense, physical defence",
    "ed": "energy defense, energy defence",
    "spd": "speed",
    "rec": "recovery",
    "end": "endurance",
    "stun": "stn, stun pips",
    "cv": "combat value, ocv, dcv",
}

LABELS = Labels(
    (
        *(Label(key, f"{key}, {aliases}", leading=True) for key, aliases in _CHARACTERISTICS.items()),
        Label("rpd", "rpd, resistant pd, res pd, resistant physical defense", leading=True, anywhere=True),
        Label("red", "red, resistant ed, res ed, resistant energy defense", leading=True, anywhere=True),
        Label("weight", "weight, mass, wt, weighs", unit="kg"),
        Label("", "ecv, omcv, dmcv, phases, pre attack, per roll, mental defense, power defense, height", leading=True),
    ),
    (
        Heading("stats", "figured characteristics, primary characteristics, combat values"),
        Heading(
            "aside",
            "cost powers, cost powers end, cost power end, pts powers end, cost skills, powers and skills, "
            "powers/skills, disadvantages, disads, complications, perks, martial arts, multipower, movement",
        ),
    ),
    attacks={"claw": {"like": "strike"}, "limb": {"like": "strike"}, "blast": {"like": "shoot"}},
    attack_words={
        r"\b(?:killing|[hr]ka)\b|d6k\b": {"killing": True},
        r"\b(?:energy|eb|laser|fire|flame|heat|lightning|plasma|vs\.? ed)\b": {"energy": True},
    },
    feet_per_unit=6.5617,
    signs={
        r"Total:?\s+\d+\s+[PE]D\s+\([1-9]\d*\s+r[PE]D": Gleaned(
            0, implied={"totals": True}, note="A HERO total includes its resistant part."
        ),
        r"\b[PE]D:?\s+\d+\s*[(/]\d+\s*r(?:es\w*)?\b": Gleaned(
            0, doubt="Part of it seems to be resistant, and was not taken as such. State it as rPD or rED."
        ),
    },
)
