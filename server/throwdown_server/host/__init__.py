"""Owns the game: runs turns, commits them, and renders what they said."""
