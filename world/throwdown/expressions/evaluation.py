"""Working out an expression, with or without dice."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import Any

from throwdown.chance import Roller
from throwdown.expressions.dice import Handful, Rolled
from throwdown.expressions.errors import ExpressionError
from throwdown.expressions.limits import DEEPEST_STEP, MOST_DICE, MOST_STEPS
from throwdown.expressions.operators import Value, apply, as_number
from throwdown.expressions.tree import (
    Chain,
    D6Code,
    DiceTerm,
    Expression,
    FunctionCall,
    Literal,
    Name,
    Node,
)
from throwdown.words import did_you_mean, fold

Scope = Callable[[str], "Value | Expression | None"]
"""Gives a name, as written, its value or a formula to work out in its place. None means no such name."""

_D6, _PIPS_PER_DIE = 6, 3


def no_names(_: str) -> None:
    """The scope in which no name means anything."""


def scope_of(values: Mapping[str, Value | Expression]) -> Scope:
    """A scope that ignores case and accents, and offers the nearest names to one that it lacks."""
    folded = {fold(name): value for name, value in values.items()}

    def look_up(name: str) -> Value | Expression:
        if (value := folded.get(fold(name))) is None:
            raise ExpressionError(f"Nothing has that name.{did_you_mean(name, values)}")
        return value

    return look_up


class Evaluator:
    """One evaluation. To give dice a meaning, a subclass overrides `dice`, and perhaps the other steps."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._within: list[str] = []  # the names whose formulas are being worked out
        self._text = ""
        self._steps = self._depth = self._dice = 0
        self._fixed = 0  # above zero inside a number of dice or sides, which must not be rolled

    def dice(self, handful: Handful) -> Any:
        raise ExpressionError("Dice cannot be rolled here.")

    def combine(self, symbol: str, left: Any, right: Any) -> Any:
        return apply(symbol, left, right)

    def choose(self, condition: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
        return yes() if condition else no()

    def run(self, expression: Expression) -> Any:
        outer, self._text = self._text, expression.text
        value = self._value(expression.root)
        self._text = outer
        return value

    def _value(self, node: Node) -> Any:
        self._steps += 1
        self._depth += 1
        try:
            if self._steps > MOST_STEPS or self._depth > DEEPEST_STEP:
                raise ExpressionError(
                    f"That is too much to work out. The limit is {MOST_STEPS:,} steps, {DEEPEST_STEP} deep."
                )
            return self._step(node)
        except ExpressionError as error:
            if error.at is not None:
                raise
            inside = f"In {self._within[-1]}: " if self._within else ""
            raise ExpressionError(inside + error.cause, self._text, node.at) from None
        finally:
            self._depth -= 1

    def _step(self, node: Node) -> Any:
        match node:
            case Literal():
                return node.value
            case Name():
                return self._named(node.name)
            case D6Code():
                return self._sum([(1, node)])
            case DiceTerm():
                return self._throw(self._handful(node))
            case FunctionCall():
                return self._call(node.function, node.arguments)
        assert isinstance(node, Chain)
        return self._sum(node.terms) if node.terms else self._chain(node)

    def _named(self, name: str) -> Any:
        value = self._scope(name)
        if value is None:
            raise ExpressionError("Nothing has that name.")
        if not isinstance(value, Expression):
            return value if isinstance(value, str) else as_number(value)
        if fold(name) in map(fold, self._within):
            raise ExpressionError(
                f"{name} is worked out from itself: {' uses '.join([*self._within, name])}."
            )
        self._within.append(name)
        value = self.run(value)
        self._within.pop()
        return value

    def _chain(self, chain: Chain) -> Any:
        value = self._value(chain.operands[0])
        for symbol, operand in zip(chain.operators, chain.operands[1:], strict=True):
            if symbol == "and":
                value = self.choose(value, partial(self._truth, operand), lambda: 0)
            elif symbol == "or":
                value = self.choose(value, lambda: 1, partial(self._truth, operand))
            else:
                value = self.combine(symbol, value, self._value(operand))
        return value

    def _truth(self, node: Node) -> Any:
        return self.choose(self._value(node), lambda: 1, lambda: 0)

    def _sum(self, terms: list[tuple[int, Node]]) -> Any:
        """D6 codes add to one another before they are rolled, so `3D-1D` is two dice."""
        codes = [(sign, term) for sign, term in terms if isinstance(term, D6Code)]
        total: Any = 0
        for sign, term in terms:
            if not isinstance(term, D6Code):
                total = self.combine("+" if sign > 0 else "-", total, self._value(term))
            elif term is codes[0][1]:
                all_pips = sum(sign * (code.dice * _PIPS_PER_DIE + code.pips) for sign, code in codes)
                if all_pips < 0:
                    raise ExpressionError(
                        "That takes away more D than there are. To subtract a roll, use d6."
                    )
                dice, pips = divmod(all_pips, _PIPS_PER_DIE)
                total = self.combine("+", total, self.combine("+", self._throw(Handful(dice, _D6)), pips))
        return total

    def _call(self, function: str, arguments: tuple[Node, ...]) -> Any:
        first, *others = arguments
        value = self._value(first)
        match function:
            case "if":
                return self.choose(value, *(partial(self._value, other) for other in others))
            case "not":
                return self.choose(value, lambda: 0, lambda: 1)
            case "-":
                return self.combine("-", 0, value)
            case "abs":
                return self.combine("abs", value, 0)
        return reduce(partial(self.combine, function), map(self._value, others), value)

    def _handful(self, term: DiceTerm) -> Handful:
        self._fixed += 1
        count, sides, keep, threshold = (
            None if node is None else as_number(self._value(node))
            for node in (term.count, term.sides, term.keep, term.threshold)
        )
        self._fixed -= 1
        return Handful(max(count or 0, 0), sides, term.explodes, keep, term.lowest, term.test, threshold or 0)

    def _throw(self, handful: Handful) -> Any:
        if self._fixed:
            raise ExpressionError("A number of dice or sides cannot itself be rolled.")
        self._dice += handful.count
        if self._dice > MOST_DICE:
            raise ExpressionError(f"That is too many dice. The limit is {MOST_DICE}.")
        return self.dice(handful)


class _Rolling(Evaluator):
    def __init__(self, scope: Scope, roller: Roller) -> None:
        super().__init__(scope)
        self._roller = roller
        self.handfuls: list[Rolled] = []

    def dice(self, handful: Handful) -> int:
        self.handfuls.append(handful.roll(self._roller))
        return self.handfuls[-1].total


def evaluate(expression: Expression, scope: Scope = no_names) -> Value:
    """The value of a formula. Dice are an error."""
    value: Value = Evaluator(scope).run(expression)
    return value


def holds(expression: Expression, scope: Scope = no_names) -> bool:
    """Whether a condition is met, or a lock opens. Only 0 and empty text are false."""
    return bool(evaluate(expression, scope))


def roll(expression: Expression, roller: Roller, scope: Scope = no_names) -> Rolled:
    rolling = _Rolling(scope, roller)
    total = as_number(rolling.run(expression))
    dice = tuple(face for handful in rolling.handfuls for face in handful.dice)
    return Rolled(total, dice, " ".join(handful.shown for handful in rolling.handfuls))
