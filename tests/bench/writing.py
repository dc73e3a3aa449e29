"""Made-up prose with a large vocabulary, whose words are about as unevenly used as real ones."""

import itertools
import random

COMMON = ("the", "and", "she", "his", "was", "with", "that", "door", "hand", "rain", "voice", "light")

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "e", "i", "o", "ur")]
VOCABULARY = 20_000


def word(number):
    """A different one for each number, and none is the start of another."""
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))


WORDS = [*COMMON, *map(word, range(VOCABULARY - len(COMMON)))]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(2, len(WORDS) + 2)))  # cumulative


class Writer:
    def __init__(self, seed=None):
        self.random = random.Random(seed)
        self._sentences = [
            " ".join(self.random.choices(WORDS, cum_weights=WEIGHTS, k=12)).capitalize() + "."
            for _ in range(20_000)
        ]

    def text(self, sentences):
        """A sentence has about 75 characters."""
        return " ".join(self.random.choices(self._sentences, k=sentences))

    def title(self):
        return " ".join(self.text(1).split()[:3])
