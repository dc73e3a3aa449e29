"""What the `throwdown` command does to a game from outside it. Each verb returns what to tell the owner."""
