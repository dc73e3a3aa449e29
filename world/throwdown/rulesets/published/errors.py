"""The one way that the rules say no."""

from throwdown.refusal import Refused


class RuleError(Refused, ValueError):
    """The rules do not allow this. In a command it is a refusal, and in a world file a mistake."""
