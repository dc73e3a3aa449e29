"""A parsed expression. Each node has `at`, the index in the text where it begins."""

from collections.abc import Callable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

import attrs

from throwdown.words import fold


@attrs.frozen
class Node:
    at: int

    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def has_dice(self) -> bool:
        return any(isinstance(node, DiceTerm | D6Code) for node in self.walk())


@attrs.frozen
class Literal(Node):
    value: int | str


@attrs.frozen
class Name(Node):
    name: str
    end: int


@attrs.frozen
class D6Code(Node):
    """`3D+1`, as written. The codes in one sum make one pool, in which three pips are a die."""

    dice: int
    pips: int = 0


@attrs.frozen
class DiceTerm(Node):
    """`4d6kh3`, `7d10!>=8` or `4dF`."""

    count: Node
    sides: Node | None  # None for Fudge dice
    explodes: bool = False
    keep: Node | None = None
    lowest: bool = False
    test: str = ""  # the comparison with `threshold` that a die must pass to be counted
    threshold: Node | None = None

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(filter(None, (self.count, self.sides, self.keep, self.threshold)))


@attrs.frozen
class Chain(Node):
    """Operands of one precedence, worked out from left to right. There is one operator between each two."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.operands

    @property
    def terms(self) -> list[tuple[int, Node]]:
        """What is added up, each with its sign. Empty unless this is a sum."""
        if self.operators[0] not in ("+", "-"):
            return []
        signs = (1, *(1 if sign == "+" else -1 for sign in self.operators))
        return list(zip(signs, self.operands, strict=True))


@attrs.frozen
class FunctionCall(Node):
    """A function, or one of the prefixes `-` and `not`."""

    function: str
    arguments: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


@attrs.frozen
class Expression:
    """Store its `text`, and parse that again."""

    text: str
    root: Node

    def __str__(self) -> str:
        return self.text

    @property
    def names(self) -> tuple[str, ...]:
        """Each name that it uses, once, in the order written."""
        return tuple(dict.fromkeys(node.name for node in self.root.walk() if isinstance(node, Name)))

    @property
    def has_dice(self) -> bool:
        return self.root.has_dice

    @property
    def has_text(self) -> bool:
        return any(isinstance(node, Literal) and isinstance(node.value, str) for node in self.root.walk())

    @property
    def terms(self) -> list[tuple[int, Node]]:
        """What is added up at the top level, each with its sign."""
        return (self.root.terms if isinstance(self.root, Chain) else []) or [(1, self.root)]

    def with_names(self, replacement: Callable[[str], str]) -> str:
        """The text with each name replaced, as when a lock stores `#12` for `Bo`."""
        pieces, start = [], 0
        for node in self.root.walk():
            if isinstance(node, Name):
                pieces += [self.text[start : node.at], replacement(node.name)]
                start = node.end
        return "".join(pieces) + self.text[start:]


def find_circle(formulas: Mapping[str, Expression]) -> list[str]:
    """Formulas that each use the next, ending with the first again. Empty if there is no such circle."""
    known = {fold(name): name for name in formulas}
    uses = {
        name: [known[used] for used in map(fold, formula.names) if used in known]
        for name, formula in formulas.items()
    }
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
