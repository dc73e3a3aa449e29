"""The two ways that a turn ends early on purpose. Both roll it back."""


class Refused(Exception):
    """The player cannot do that. The text says why, and what to do instead."""


class Pending(Exception):
    """The turn asked for a password hash. It is run again once the answer is at hand."""
