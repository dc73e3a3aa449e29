"""Owns the ports and starts the host. It knows nothing of the game."""
