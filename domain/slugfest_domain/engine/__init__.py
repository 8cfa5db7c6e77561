"""The machinery that every game shares: scenes, moves, steps and turns."""
