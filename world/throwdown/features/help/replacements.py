"""What to type in place of another server's command. The help page `replacements` is the list."""

import re

from throwdown.engine import Refused, Turn, UnknownCommand, excerpt
from throwdown.features.help.help_news import find_topic

_ROW = re.compile(r"^\|([^|\n]+)\|([^|\n]+)\|", re.MULTILINE)
_COMMAND = re.compile(r"`[+@]?([^`]+)`")


def name_replacement(turn: Turn, event: UnknownCommand) -> None:
    page = find_topic(turn, "replacements")
    word = event.word.lower().lstrip("+@").partition("=")[0]
    for there, here in _ROW.findall(page.markdown if page else ""):
        if {word, word.partition("/")[0]}.intersection(_COMMAND.findall(there)):
            raise Refused(f'There is no "{excerpt(event.word)}" here. {here.strip().replace("`", "")}')
