"""The two ways that a turn ends early on purpose. Both roll it back."""

from throwdown.refusal import Refused

__all__ = ["Pending", "Refused"]


class Pending(Exception):
    """The turn asked for a password hash or a picture. It is run again once the answer is at hand."""
