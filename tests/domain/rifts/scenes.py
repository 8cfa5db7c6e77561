"""Random Rifts scenes: every strength, temper and scale, with and without positions."""

STRENGTHS = ("normal", "extraordinary", "superhuman", "supernatural", "augmented", "robotic")
FLAGS = ("ordinary", "airborne", "tough", "mega_hero", "massive", "cover")
WEAPONS = (
    "kind=weapon damage=1D8 weight=4",
    "kind=weapon damage=3D6 range=150",
    "like=knife",
    "like=javelin",
    'like="coalition rifle" damage=3D6md',
    "like=vibro-blade damage=2D6md",
)
SCENERY = (
    'like="small car"',
    'like="mid-size car" moving=yes',
    'like="lamp post" anchored=yes',
    "like=mailbox anchored=yes",
    "like=desk",
    'like="mdc tire"',
    'like="mdc door" opens=outward anchored=yes',
    "kind=vehicle weight=20000 sdc=900 moving=yes",
    "kind=wall sdc=150 anchored=yes",
    "weight=90",
)


def random_scene(rng):
    scale, mapped = rng.choice(("mega", "sdc")), rng.random() < 0.6
    weights, bonus, auto = rng.choice(("heroes", "rifts")), rng.choice(("yes", "no")), rng.choice(("yes", "no"))
    lines = [f"option scale={scale} weights={weights} throw_bonus={bonus} auto={auto}"]

    def place():
        return f"at={rng.randint(-25, 25)},{rng.randint(-25, 25)}" if mapped and rng.random() < 0.95 else ""

    for number in range(rng.randint(2, 5)):
        side = rng.choice((f"side=team{number % 2}",) * 4 + ("",))
        lines.append(f"add Fighter {number} {side} {place()} {_sheet(rng, scale)}")
        if rng.random() < 0.4:
            lines += [f"prop Weapon {number} {rng.choice(WEAPONS)}", f"give Weapon {number} to Fighter {number}"]
    return lines + [f"prop Thing {number} {rng.choice(SCENERY)} {place()}" for number in range(rng.randint(0, 4))]


def _sheet(rng, scale):
    body = f"mdc={rng.randint(5, 150)}" if scale == "mega" and rng.random() < 0.3 else f"sdc={rng.randint(10, 400)}"
    keys = [
        f"ps={rng.randint(5, 65)} strength={rng.choice(STRENGTHS)} attacks={rng.randint(1, 9)} {body}",
        f"spd={rng.randint(5, 50)} temper={rng.choice(('rampage', 'brawl', 'deliberate'))}",
        f"defend={rng.choice(('ask', 'ask', 'ask', 'best', 'dodge', 'parry', 'take'))}",
        *(f"{bonus}={rng.randint(-1, 6)}" for bonus in ("initiative", "strike", "parry", "dodge", "roll")),
    ]
    rare = [
        *(f"{flag}=yes" for flag in FLAGS),
        "trained=no",
        "auto_dodge=2",
        "height=14",
        "weight=600",
        "natural_ar=12",
    ]
    rare += ["armor=40 ar=13", *(["armor_mdc=20"] if scale == "mega" else [])]
    return " ".join(keys + [key for key in rare if rng.random() < 0.12])
