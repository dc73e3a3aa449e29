"""How a feature gives `+report` the server's own copy of what was said."""

from collections.abc import Callable, Iterable

import attrs

from throwdown.engine import Character, Turn, plain

LONGEST_QUOTE = 20_000


def quoted(text: str) -> str:
    """Without styles, which could hide words, and marked if it had to be cut."""
    bare = plain(text)
    return bare if len(bare) <= LONGEST_QUOTE else f"{bare[: LONGEST_QUOTE - 20]} [and more]"


@attrs.frozen
class Said:
    when: float
    text: str  # a whole line, which names its author


@attrs.frozen
class Evidence:
    """Offer one with `registry.offer(Evidence, Evidence("Pages", gather))`.

    `gather(turn, reporter, accused)` gives the latest few dozen things that passed between the two, in any
    order. It must give nothing that the reporter could not see.
    """

    source: str
    gather: Callable[[Turn, Character, Character], Iterable[Said]]
