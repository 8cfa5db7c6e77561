"""Random Champions scenes for the conformance suite."""

PRESETS = ["football", "shot put", "manhole cover", "girder", "motorcycle", "car", "jet fighter"]
WEAPONS = [
    "damage=1D6 killing=yes",
    "damage=2D6+1 killing=yes range=20",
    "damage=8D6 energy=yes range=30",
    "damage=7D6 weight=3",
]


def random_scene(rng):
    mapped, sided = rng.random() < 0.7, rng.random() < 0.7
    lines = []
    for number in range(rng.randint(2, 5)):
        name, place = f"Fighter {number}", f"at={rng.randint(0, 16)},{rng.randint(0, 8)}" if mapped else ""
        keys = {
            "str": rng.choice([8, 13, 20, 30, 45, 60]),
            "dex": rng.choice([8, 12, 18, 18, 23, 30]),
            "con": rng.randint(10, 33),
            "body": rng.randint(8, 18),
            "defend": rng.choice(["ask", "ask", "take", "best"]),
        }
        optional = {"spd": rng.randint(1, 8), "rpd": rng.randint(1, 8), "red": 5, "running": 12}
        keys |= {key: value for key, value in optional.items() if rng.random() < 0.4}
        keys |= {"side": ("red", "blue")[number % 2]} if sided else {}
        lines.append(f"add {name} {place} " + " ".join(f"{key}={value}" for key, value in keys.items()))
        if rng.random() < 0.35:
            lines += [f"prop Weapon {number} {rng.choice(WEAPONS)}", f"give Weapon {number} to {name}"]
        if rng.random() < 0.5:
            lines.append(f'prop Junk {number} like="{rng.choice(PRESETS)}" body=8 def=3 {place}')
    return lines
