"""The way that the game and its rules say no."""


class Refused(Exception):
    """The player cannot do that. The text says why, and what to do instead."""
