"""Reads stat blocks, in stages. `blocks.py` runs them in this order.

1. `fields` pairs each label with its value, wherever it stands.
2. `sections` finds the headings, and decides which fields are the fighter's own.
3. `creatures` parts the text at its names.
4. `powers` reads what lies between the fields: weapons, powers, spells and hit locations.
5. `tally.py` settles one value for each key, and `leftovers.py` reports whatever no stage used.
6. `checks.py` holds the settled values against the game's rules.

The stages know no game. A game's words come from its `Labels`.
"""
