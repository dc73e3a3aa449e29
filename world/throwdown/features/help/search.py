"""Finding topics by what they say."""

import re
from collections.abc import Iterable

from throwdown.engine import excerpt
from throwdown.features.help.topics import Topic

_MOST_WORDS = 12
_IN_THE_TITLE = 20  # outweighs any likely number of mentions
_MARKS = re.compile(r"[`*]|\]\([^)]*\)|\[(?=`)|^#+ |^- |^\|", re.MULTILINE)


def search(topics: Iterable[Topic], typed: str) -> list[Topic]:
    """The topics that hold every word, best first."""
    words, scored = _words(typed), []
    for topic in topics if words else ():
        title, text = f"{topic.name} {topic.title}".casefold(), topic.markdown.casefold()
        scores = [text.count(word) + _IN_THE_TITLE * (word in title) for word in words]
        if all(scores):
            scored.append((sum(scores), topic))
    return [topic for _, topic in sorted(scored, key=lambda pair: -pair[0])]


def passage(topic: Topic, typed: str) -> str:
    """The sentence that fits the search best."""
    words = _words(typed)
    sentences = re.split(r"(?<=[.?!])\s+|\n\s*\n|\|\n", _MARKS.sub("", topic.markdown))
    return excerpt(max(sentences, key=lambda one: sum(word in one.casefold() for word in words)), 110)


def _words(typed: str) -> list[str]:
    """A text's words without a plural's s, so that `fights` finds `fight`."""
    words = (word.strip('"“”?,.') for word in typed.casefold().split()[:_MOST_WORDS])
    return [word.removesuffix("s") if len(word) > 3 else word for word in words if word]
