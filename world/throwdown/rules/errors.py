"""The one way that the rules say no."""


class RuleError(ValueError):
    """The rules do not allow this. The text gives the reason, in words for a player."""
