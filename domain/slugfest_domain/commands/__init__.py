"""A command's path: `parse_*` make it typed, `authorize` checks its sender, and `decide_move` plays a move."""
