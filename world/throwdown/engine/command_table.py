"""Finds the command that a line names."""

from collections.abc import Iterable

from throwdown.engine.commands import Command


class CommandTable:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.by_name: dict[str, Command] = {}
        for command in commands:
            for name in (command.name, *command.aliases):
                if self.by_name.setdefault(name.lower(), command) is not command:
                    raise ValueError(f"Two commands are called {name!r}.")
        self._sigils = {name: c for name, c in self.by_name.items() if not any(map(str.isalpha, name))}
        self._stems = self._loose_stems()

    def exact(self, line: str) -> tuple[Command, str] | None:
        """The command and the rest of the line, by its own name, an alias or a sigil."""
        words = line.split(None, 1)
        if command := self.by_name.get(words[0].lower()):
            return command, words[1] if len(words) > 1 else ""
        for length in (2, 1):
            if command := self._sigils.get(line[:length]):
                return command, line[length:].lstrip()
        return None

    def loose(self, line: str) -> tuple[Command, str] | None:
        """The same, allowing a missing `+` or `@`, a switch on an alias, or no space before `=`."""
        word = line.split(None, 1)[0].partition("=")[0]
        command = self.by_name.get(self._spelt_out(word))
        return (command, line[len(word) :].lstrip()) if command else None

    def family(self, word: str) -> list[Command]:
        """The command that a word names, whatever its switch, and all of that command's switches."""
        stem = self._spelt_out(word).partition("/")[0]
        return [c for name, c in self.by_name.items() if name == c.name.lower() and _stem(c) == stem]

    def _spelt_out(self, word: str) -> str:
        stem, slash, switch = word.lower().partition("/")
        return self._stems.get(stem, stem) + slash + switch

    def _loose_stems(self) -> dict[str, str]:
        stems = {_stem(command): _stem(command) for command in self.by_name.values()}
        for name, command in self.by_name.items():
            if "/" not in name + command.name:
                stems.setdefault(name, _stem(command))
        meanings: dict[str, set[str]] = {}
        for spelling, stem in stems.items():
            meanings.setdefault(spelling.lstrip("+@"), set()).add(stem)
        return {bare: min(found) for bare, found in meanings.items() if len(found) == 1} | stems


def _stem(command: Command) -> str:
    return command.name.lower().partition("/")[0]
