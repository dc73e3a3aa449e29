"""Made-up prose with a large vocabulary, whose words are about as unevenly used as real ones."""

import itertools
import random

COMMON = ("the", "and", "she", "his", "was", "with", "that", "door", "hand", "rain", "voice", "light")

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "e", "i", "o", "ur")]


def word(number):
    """A different one for each number, and none is the start of another."""
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))


class Writer:
    def __init__(self, seed=None):
        self.random = random.Random(seed)
        words = [*COMMON, *map(word, range(30_000))]
        weights = list(itertools.accumulate(1 / rank for rank in range(2, len(words) + 2)))
        self._sentences = [
            " ".join(self.random.choices(words, cum_weights=weights, k=12)).capitalize() + "."
            for _ in range(20_000)
        ]

    def text(self, sentences):
        """A sentence has about 75 characters."""
        return " ".join(self.random.choices(self._sentences, k=sentences))

    def title(self):
        return " ".join(self.text(1).split()[:3])
