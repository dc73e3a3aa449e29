"""What each operator and function does. True is 1 and false is 0."""

import operator
from collections.abc import Callable
from typing import Any

from throwdown.expressions.errors import ExpressionError
from throwdown.expressions.limits import LARGEST
from throwdown.words import fold

Value = int | str

BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "min": min,
    "max": max,
    "abs": lambda value, _: abs(value),
}


def as_number(value: Value) -> int:
    if isinstance(value, str):
        raise ExpressionError("That is text, and a number is needed here.")
    if abs(value) > LARGEST:
        raise ExpressionError(f"That number is too large. The limit is {LARGEST:,}.")
    return int(value)


def apply(symbol: str, left: Value, right: Value) -> int:
    """Text can only be equal or unequal to something, whatever its case and accents."""
    if symbol in ("==", "!=") and str in (type(left), type(right)):
        return int(BINARY[symbol](*([fold(word) for word in str(side).split()] for side in (left, right))))
    if symbol == "/" and right == 0:
        raise ExpressionError("That divides by zero.")
    return as_number(BINARY[symbol](as_number(left), as_number(right)))
