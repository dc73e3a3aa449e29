"""Fitting the help to one game: its own examples, and nothing about what it does not use.

In a built-in page, `$name` stands for a fact, and `<!-- if name -->...<!-- end -->` is left out unless that
fact is there. A page with nothing left is no topic.
"""

import re
from collections.abc import Callable, Mapping
from string import Template

import attrs

from throwdown.engine import Command, Refused, Turn, WorldFiles

_CONDITIONAL = re.compile(r"<!-- if (\w+) -->\n?((?:(?!<!-- if ).)*?)<!-- end -->\n?", re.DOTALL)


@attrs.frozen
class InUse:
    """A guard for a command that some games do not use. There, it is left out of the help too."""

    test: Callable[[Turn], bool]
    refusal: str = ""  # with none, the command still runs

    def __call__(self, turn: Turn) -> None:
        if self.refusal and not self.test(turn):
            raise Refused(self.refusal)


@attrs.frozen
class HelpSource:
    """A feature offers one to add facts for the built-in pages, and pages of its own."""

    facts: Callable[[Turn], Mapping[str, object]]
    pages: WorldFiles = attrs.Factory(dict)
    reword: Callable[[Turn, str], str] = lambda _, text: text  # for terms that the owner has renamed


def is_in_use(turn: Turn, command: Command) -> bool:
    return all(need.test(turn) for need in command.needs if isinstance(need, InUse))


def commands_in_use(turn: Turn) -> dict[str, list[Command]]:
    groups = turn.commands.topics.items()
    return {group: [one for one in commands if is_in_use(turn, one)] for group, commands in groups}


def reworded(turn: Turn, text: str) -> str:
    for source in turn.offered(HelpSource):
        text = source.reword(turn, text)
    return text


def fitted_pages(turn: Turn, built_in: WorldFiles) -> WorldFiles:
    pages, facts = dict(built_in), dict[str, object]()
    for source in turn.offered(HelpSource):
        pages |= source.pages
        facts |= source.facts(turn)
    fitted = {path: _fitted(reworded(turn, text), facts) for path, text in pages.items()}
    return {path: text for path, text in fitted.items() if text.strip()}


def _fitted(text: str, facts: Mapping[str, object]) -> str:
    while _CONDITIONAL.search(text):  # the innermost first
        text = _CONDITIONAL.sub(lambda found: found[2] if facts.get(found[1]) else "", text)
    return Template(text).safe_substitute(facts)
