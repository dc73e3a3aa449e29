"""Runs a game: a gateway process that owns the ports, and a host process that owns the world."""
