"""The `throwdown` command. Each verb has a file, and returns what to tell the owner."""
