"""Random scenes for the conformance suite."""

from slugfest_domain import installed_rulesets

HOUSE_RULES = ["nukes=steady", "blast_miss=half", "containment=knockback", "bolas=ensnare", "dud=strike"]


def random_scene(rng):
    mapped = rng.random() < 0.7
    presets = [name for name in installed_rulesets()["vv"].presets if "nuclear" not in name or rng.random() < 0.2]

    def place():
        return f"at={rng.randint(0, 40)},{rng.randint(0, 20)}" if mapped else ""

    lines = [f"option {rule}" for rule in HOUSE_RULES if rng.random() < 0.3]
    for number in range(rng.randint(2, 5)):
        name = f"Fighter {number}"
        lines.append(
            f"add {name} side={'AB'[number % 2]} strength={rng.choice([10, 14, 20, 35])} "
            f"agility={rng.choice([8, 14, 22, 35])} weight={rng.choice([120, 180, 600])} skill={rng.randint(5, 12)} "
            f"damage_bonus={rng.randint(-1, 3)} hp={rng.randint(4, 40)} {rng.choice(['', '', 'skilled_thrower=yes'])} "
            f"defend={rng.choice(['ask', 'ask', 'best', 'take'])} {place()}"
        )
        for hand in range(rng.randint(0, 2)):
            preset = rng.choice(presets)
            automatic = "automatic=yes" if preset in ("rifle", "energy rifle", "shotgun") else ""
            lines += [f'prop Gear {number}{hand} like="{preset}" {automatic}', f"give Gear {number}{hand} to {name}"]
    lines.append(f"prop Junk weight={rng.choice([20, 100, 900, 4000])} hp=15 {place()}")
    if rng.random() < 0.4:
        lines.append(f'prop Mine like="large bomb" {rng.choice(["", "encased=Junk"])} {place()}')
    return lines
