"""The least and the most that a formula can come to on any sheet, to find a failure before play does."""

from functools import reduce
from graphlib import TopologicalSorter
from itertools import product

from throwdown.expressions import Expression, ExpressionError
from throwdown.expressions.limits import LARGEST
from throwdown.expressions.operators import BINARY
from throwdown.expressions.tree import Chain, FunctionCall, Literal, Name, Node
from throwdown.rulesets.custom.book import (
    ARMOUR,
    MARGIN,
    MOST_ENTRIES,
    RATED,
    SPENT,
    CustomBook,
    FieldKind,
    SheetField,
)
from throwdown.rulesets.custom.sheet import steps
from throwdown.words import fold

Bounds = tuple[int, int]

_ANY, _NOT_NEGATIVE, _TRUTH = (-LARGEST, LARGEST), (0, LARGEST), (0, 1)
_ARITHMETIC = ("+", "-", "*", "/", "min", "max")


def _combined(symbol: str, left: Bounds, right: Bounds) -> Bounds:
    if symbol not in _ARITHMETIC:
        return _TRUTH
    corners = [min(max(BINARY[symbol](*pair), -LARGEST), LARGEST) for pair in product(left, right)]
    return min(corners), max(corners)


class FormulaBounds:
    """For a ruleset with no circular formulas. It takes both ways of an `if` to be possible."""

    def __init__(self, book: CustomBook) -> None:
        self._book = book
        self._known = {fold(ARMOUR): _NOT_NEGATIVE, fold(MARGIN): _NOT_NEGATIVE}
        uses = {
            name: map(fold, book.parsed(field.formula or field.size or 0).names)
            for name, field in book.by_folded_name.items()
        }
        for name in TopologicalSorter(uses).static_order():
            if field := book.by_folded_name.get(name):
                self._known[name] = self._of_field(field)

    def of(self, expression: Expression) -> Bounds:
        """Raises `ExpressionError` if some sheet could make it divide by zero, or use text as a number."""
        try:
            return self._number(expression.root)
        except ExpressionError as error:
            raise ExpressionError(error.cause, expression.text, error.at) from None

    def _of_field(self, field: SheetField) -> Bounds:
        if field.kind in RATED:
            return (every := steps(self._book, field))[0], every[-1]
        if field.kind is FieldKind.LIST:
            return 0, MOST_ENTRIES
        try:
            least, most = self.of(self._book.parsed(field.formula or field.size or 0))
        except ExpressionError:  # reported under that field's own name
            return _ANY
        return (0, max(most, 1)) if field.kind in SPENT else (least, most)

    def _is_text(self, node: Node) -> bool:
        if isinstance(node, Name) and (field := self._book.by_folded_name.get(fold(node.name))):
            return field.kind is FieldKind.TEXT
        return isinstance(node, Literal) and isinstance(node.value, str)

    def _test(self, *nodes: Node) -> Bounds:
        """Whatever is only tested for truth or for equality may be text."""
        for node in nodes:
            if not self._is_text(node):
                self._number(node)
        return _TRUTH

    def _number(self, node: Node) -> Bounds:
        if self._is_text(node):
            raise ExpressionError("That is text, and a number is needed here.", at=node.at)
        match node:
            case Literal(value=int(value)):
                return value, value
            case Name():
                return _TRUTH if ":" in node.name else self._known.get(fold(node.name), _ANY)
            case Chain():
                return self._chain(node)
            case FunctionCall():
                return self._call(node.function, node.arguments)
        for part in node.children:  # of dice, which nothing is divided by
            self._number(part)
        return _ANY

    def _chain(self, chain: Chain) -> Bounds:
        if chain.operators[0] in ("and", "or", "==", "!="):
            return self._test(*chain.operands)
        found = self._number(chain.operands[0])
        for symbol, operand in zip(chain.operators, chain.operands[1:], strict=True):
            least, most = self._number(operand)
            if symbol == "/" and least <= 0 <= most:
                raise ExpressionError(
                    "That could divide by zero. In place of a / b, write a / max(b, 1).", at=operand.at
                )
            found = _combined(symbol, found, (least, most))
        return found

    def _call(self, function: str, arguments: tuple[Node, ...]) -> Bounds:
        if function == "not":
            return self._test(*arguments)
        if function == "if":
            self._test(arguments[0])
            ends = [end for way in arguments[1:] for end in self._number(way)]
            return min(ends), max(ends)
        (least, most), *others = map(self._number, arguments)
        if function == "-":
            return -most, -least
        if function == "abs":
            return max(least, -most, 0), max(most, -least)
        return reduce(lambda left, right: _combined(function, left, right), others, (least, most))
