"""Random scenes for the conformance suite."""

ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
RANKS = ("Poor", "Ty", "Good", "Gd", "Ex", "Excellent", "Rm", "28", "Incredible", "Am")
ITEMS = (
    "like=knife",
    "like=sword",
    "like=spear",
    "like=handgun",
    "like=rifle",
    "like=shotgun",
    'like="machine gun"',
    'like="laser pistol"',
    "damage=Rm force=yes range=4",
    "damage=4D10 energy=yes",
    "material=Remarkable health=20",
)


def random_scene(rng):
    lines = [f"option worst_on={rng.choice((0, 1, 1, 5))}"]
    on_a_map, in_teams = rng.random() < 0.6, rng.random() < 0.7

    def place():
        return f"at={rng.randint(0, 4)},{rng.randint(0, 3)}" if on_a_map else ""

    for number in range(rng.randint(2, 5)):
        keys = [f"{ability}={rng.choice(RANKS)}" for ability in ABILITIES]
        keys += [f"armor={rng.choice((0, 0, 0, 4, 'Good'))}", f"defend={rng.choice(('ask', 'ask', 'take', 'best'))}"]
        keys += [f"side={('Red', 'Blue')[number % 2]}" if in_teams else "", place()]
        lines.append(f"add Fighter{number} {' '.join(keys)}")
        if rng.random() < 0.6:
            lines += [f"prop Item{number} {rng.choice(ITEMS)}", f"give Item{number} to Fighter{number}"]
    if rng.random() < 0.5:
        lines.append(f"prop Loose {rng.choice(ITEMS)} {place()}")
    return lines
