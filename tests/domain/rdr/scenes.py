"""Random RDR scenes: people on foot, in suits, in a truck and in a tank."""

SCALES = ("normal", "normal", "superhuman", "superhuman", "supernatural")


def random_scene(rng):
    lines, placed = [], rng.random() < 0.6

    def at():
        return f"at={rng.randint(0, 200)},{rng.randint(0, 60)}" if placed else ""

    def weapon(name):
        reach = rng.choice(("", "range=40", "range=300"))
        lines.append(f"prop {name} damage={rng.randint(1, 4)}d6 scale={rng.choice(SCALES)} {reach}")
        return name

    def hull():
        return f"ac={rng.randint(11, 19)} scale={rng.choice(SCALES[:4])} {at()}"

    def machine(name, kind):
        arms = f"primary={weapon(f'{name}Gun')} secondary={weapon(f'{name}Laser')},{weapon(f'{name}Pod')}"
        lines.append(f"prop {name} kind={kind} hp={rng.randint(5, 30)} {hull()} {arms}")
        return name

    def tank(name):
        split, gun = rng.randint(1, 19), weapon(f"{name}Gun")
        lines.append(f"prop {name} kind=vehicle {hull()}")
        lines.append(f"prop {name}Turret part_of={name} hp=3d6 location=1-{split} functions={gun},sensors")
        lines.append(f"prop {name}Hull part_of={name} hp=4d6 location={split + 1}-20 functions=movement")
        return name + rng.choice(("", "Turret", "Turret", "Hull"))

    for number in range(rng.randint(2, 5)):
        name, ride = f"F{number}", rng.choice(("foot", "foot", "power-armor", "power-armor", "vehicle", "tank"))
        berth = "" if ride == "foot" else tank(f"Tank{number}") if ride == "tank" else machine(f"Rig{number}", ride)
        side = rng.choice((f"side={('Town', 'Horde')[number % 2]}",) * 3 + ("",))
        training = rng.choice(("apeman", "apeman", "soldier", "none"))
        lines.append(
            f"add {name} hp={rng.randint(4, 24)} ac={rng.randint(8, 16)} bonus={rng.randint(-1, 7)} damage=1d6"
            f" attacks={rng.randint(1, 3)} level={rng.randint(1, 6)} training={training} {side} {at()}"
            + (f" in={berth}" if berth and rng.random() < 0.8 else "")
        )
        if rng.random() < 0.7:
            lines.append(f"give {weapon(f'Sidearm{number}')} to {name}")
    lines.append(f"prop Spare like={rng.choice(('sword', 'rifle'))} {at()}")
    return lines
