"""When two names are the same name, in the owner's files and in what players type."""

from functools import lru_cache

from anyascii import anyascii

LONGEST_NAME = 80


def fold(name: str) -> str:
    """A name as anyone could type it: `Zoë`, `ZOE` and `zoe` fold alike."""
    return _fold(name[: LONGEST_NAME * 2])


@lru_cache(maxsize=8192)
def _fold(name: str) -> str:
    return " ".join(anyascii(name).lower().split())
