"""The commands that are the same in every game, such as `add`, `say` and `undo`."""
