"""From text to an `Expression`, by recursive descent. From the loosest to the tightest:

or | ,    and &    not !    == != < <= > >=    + -    * /    a sign    dice
"""

import re
from collections.abc import Callable, Collection

from throwdown.expressions.errors import ExpressionError
from throwdown.expressions.limits import DEEPEST, LARGEST, LONGEST
from throwdown.expressions.operators import BINARY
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
from throwdown.words import listed


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# Each is swapped for one character, so that positions stay true.
_TYPOGRAPHY = str.maketrans("−–×÷“”’", '--*/""\'')
_SPELLINGS = {"|": "or", "||": "or", ",": "or", "&": "and", "&&": "and", "=": "==", "<>": "!="}
_ARGUMENTS = {"min": (2, LONGEST), "max": (2, LONGEST), "abs": (1, 1), "if": (3, 3)}
_EXAMPLES = {"min": "min(a, b)", "max": "max(a, b)", "abs": "abs(a)", "if": "if(condition, then, else)"}

_SPACE, _OPEN, _CLOSE, _COMMA = map(_pattern, (r"\s*", r"\(", r"\)", ","))
_OR, _OR_COMMA = _pattern(r"or\b|\|\|?"), _pattern(r"or\b|\|\|?|,")
_AND, _NOT = _pattern(r"and\b|&&?"), _pattern(r"not\b|!")
_COMPARISON, _COUNTING = _pattern("[=!<>]=|<>|[=<>]"), _pattern("[<>]=|>|<(?!>)")
_SIGN, _PRODUCT = _pattern("[-+]"), _pattern("[*/]")
_NUMBER, _TEXT, _BRACKETED = _pattern("[0-9]+"), _pattern('"([^"]*)"'), _pattern(r"\[([^\[\]]+)\]")
_FRACTION = _pattern(r"\.[0-9]")
_FUNCTION = _pattern(r"([a-z]+)\(|(min|max|abs|if)\s+\(")
_DIE = r"d(?=[0-9]+(?:k|\b)|[%(]|f(?:k[hl]?[0-9]*)?\b)"
_D, _CODE = _pattern(_DIE), _pattern(r"d\b(?![%(])")
_PIPS = _pattern(r"\+\s*([0-9]+)\b(?!\s*(?:[*/]|d\b|" + _DIE + "))")
_PERCENT, _FUDGE, _EXPLODE, _KEEP = map(_pattern, ("%", "f", "!(?!=)", r"k([hl]?)(?![a-z])"))

_NOT_KEYWORD = r"(?!(?:and|or|not)(?![\w'-]))"
_WORD = rf"{_NOT_KEYWORD}(?!{_DIE})[^\W\d][\w']*(?:\.\w+)*"
_KEY_WORD = rf"{_NOT_KEYWORD}#?\w[\w']*"
_NAME = _pattern(rf'{_WORD}(?:\s+{_WORD})*(?::\s*(?:"[^"]+"|{_KEY_WORD}(?:\s+{_KEY_WORD})*))?')
_LOCK_WORD = rf'{_NOT_KEYWORD}[^\s|,&!()<>="\[\]]+'
_LOCK_KEY = _pattern(rf'{_LOCK_WORD}(?:\s+{_LOCK_WORD})*(?:(?<=:)\s*"[^"]+")?')


class _Parser:
    def __init__(self, text: str, known: Collection[str] = (), *, lock: bool = False) -> None:
        if len(text) > LONGEST:
            raise ExpressionError(f"That is {len(text):,} characters long, and the limit is {LONGEST:,}.")
        self.original, self.text, self.lock = text, text.translate(_TYPOGRAPHY), lock
        self.known = tuple(name.translate(_TYPOGRAPHY).casefold() for name in known)
        self.at = self.depth = 0
        self.commas = True  # a comma means "or", except between the arguments of a function

    def error(self, cause: str, at: int | None = None) -> ExpressionError:
        return ExpressionError(cause, self.original, self.start() if at is None else at)

    def start(self) -> int:
        """Where the next word or mark begins."""
        space = _SPACE.match(self.text, self.at)
        return space.end() if space else self.at

    def take(self, pattern: re.Pattern[str], *, spaced: bool = True) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.start() if spaced else self.at):
            self.at = found.end()
        return found

    def finish(self, root: Node) -> Expression:
        if self.start() < len(self.text):
            closing = self.text[self.start()] == ")"
            raise self.error("This ) has no (." if closing else "An operator such as + or & is missing.")
        return Expression(self.original, root)

    def nested(self, part: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.error(f"That is nested too deeply. The limit is {DEEPEST} levels.")
        node = part()
        self.depth -= 1
        return node

    def chain(self, pattern: re.Pattern[str], operand: Callable[[str], Node]) -> Node:
        """`operand` is told the operator before it."""
        operands, operators = [operand("")], []
        while found := self.take(pattern):
            operators.append(_SPELLINGS.get(found[0], found[0].lower()))
            operands.append(operand(operators[-1]))
        return Chain(operands[0].at, tuple(operands), tuple(operators)) if operators else operands[0]

    def either(self) -> Node:
        return self.chain(
            _OR_COMMA if self.commas else _OR, lambda _: self.chain(_AND, lambda _: self.negation())
        )

    def negation(self) -> Node:
        if found := self.take(_NOT):
            return FunctionCall(found.start(), "not", (self.nested(self.negation),))
        return self.comparison()

    def comparison(self) -> Node:
        sides: list[Node] = []

        def side(_: str) -> Node:
            if sides[1:]:
                raise self.error("Compare two things at a time, as in: 1 < a and a < 5.")
            sides.append(self.key() if self.lock else self.chain(_SIGN, self.term))
            return sides[-1]

        return self.chain(_COMPARISON, side)

    def term(self, sign: str) -> Node:
        node = self.chain(_PRODUCT, self.factor)
        if isinstance(node, D6Code) and sign != "-" and self.text[self.at - 1] != ")":
            while pips := self.take(_PIPS):
                node = D6Code(node.at, node.dice, node.pips + self.number(pips[1], pips.start(1)))
        return node

    def factor(self, symbol: str = "") -> Node:
        if sign := self.take(_SIGN):
            node = self.nested(self.factor)
            node = node if sign[0] == "+" else FunctionCall(sign.start(), "-", (node,))
        else:
            node = self.dice_or_atom()
        if symbol == "/" and node.has_dice:
            raise self.error("You cannot divide by a roll.", node.at)
        return node

    def dice_or_atom(self) -> Node:
        at = self.start()
        if not self.known_length(at) and self.take(_D):
            return self.dice(at, Literal(at, 1))
        node = self.atom()
        if self.take(_D):
            return self.dice(at, node)
        if isinstance(node, Literal) and isinstance(node.value, int) and self.take(_CODE):
            return D6Code(at, node.value)
        return node

    def dice(self, at: int, count: Node) -> Node:
        fudge = self.take(_FUDGE)
        sides = None if fudge else Literal(at, 100) if self.take(_PERCENT) else self.atom()
        explodes, keep, kept = self.take(_EXPLODE, spaced=False), self.take(_KEEP), None
        if keep:
            numbered = _NUMBER.match(self.text, self.at) or _OPEN.match(self.text, self.at)
            kept = self.atom() if numbered else Literal(at, 1)
        test = self.take(_COUNTING)
        threshold = self.atom() if test else None
        if fudge and explodes:
            raise self.error("Fudge dice do not explode.", at)
        if keep and test:
            raise self.error("Keep dice or count them, not both. To compare the total, bracket the dice.", at)
        lowest = bool(keep and keep[1].lower() == "l")
        term = DiceTerm(at, count, sides, bool(explodes), kept, lowest, test[0] if test else "", threshold)
        if any(part.has_dice for part in term.children):
            raise self.error("A number of dice or sides, or a number to reach, cannot itself be rolled.", at)
        self.require_sensible_count(term)
        return term

    def require_sensible_count(self, term: DiceTerm) -> None:
        """Whoever writes `2d6>=8` means the total, and would always count nothing."""
        match term:
            case DiceTerm(sides=Literal(value=int(sides)), threshold=Literal(value=int(target))):
                alone = isinstance(term.count, Literal) and term.count.value == 1
                if target > sides and not alone:
                    passes = "every" if BINARY[term.test](sides, target) else "no"
                    raise self.error(
                        f"That counts the dice that are {term.test}{target}, and {passes} d{sides} is."
                        " To compare the total, bracket the dice.",
                        term.at,
                    )

    def atom(self) -> Node:
        at = self.start()
        if not self.known_length(at):
            if found := self.take(_NUMBER):
                if _FRACTION.match(self.text, self.at):
                    raise self.error("Numbers are whole. For a half, write /2, which rounds down.", at)
                return Literal(at, self.number(found[0], at))
            if found := self.take(_FUNCTION):
                return self.call(at, (found[1] or found[2]).lower())
        return self.enclosed() or self.name(_NAME, "A number, a name or dice")

    def key(self) -> Node:
        node = self.enclosed() or self.name(_LOCK_KEY, "A key")
        if isinstance(node, Name) and _NUMBER.fullmatch(self.text, node.at, node.end):
            return Literal(node.at, self.number(node.name, node.at))
        return node

    def enclosed(self) -> Node | None:
        at = self.start()
        if found := self.take(_TEXT):
            return Literal(at, found[1])
        if found := self.take(_BRACKETED):
            return Name(at, " ".join(found[1].split()), self.at)
        if self.take(_OPEN):
            return self.bracketed(at, commas=True)[0]
        if self.text[at : at + 1] in ('"', "["):
            raise self.error(f"This {self.text[at]} is never closed.")
        return None

    def bracketed(self, at: int, *, commas: bool) -> list[Node]:
        outer, self.commas = self.commas, commas
        nodes = [self.nested(self.either)]
        while self.take(_COMMA):
            nodes.append(self.nested(self.either))
        self.commas = outer
        if not self.take(_CLOSE):
            ended = self.start() == len(self.text)
            raise self.error("This ( is never closed.", at) if ended else self.error("A ) is missing.")
        return nodes

    def call(self, at: int, function: str) -> Node:
        if function not in _ARGUMENTS:
            raise self.error(f"There is no such function. Use {listed(_ARGUMENTS, 'or')}.", at)
        arguments, (least, most) = self.bracketed(at, commas=False), _ARGUMENTS[function]
        if not least <= len(arguments) <= most:
            raise self.error(f"Write {_EXAMPLES[function]}.", at)
        return FunctionCall(at, function, tuple(arguments))

    def name(self, pattern: re.Pattern[str], wanted: str) -> Node:
        at = self.start()
        found = pattern.match(self.text, at)
        end = max(found.end() if found else at, at + self.known_length(at))
        if end == at:
            raise self.error(f"{wanted} is missing.")
        self.at = end
        name = " ".join(self.text[at:end].replace('"', "").split())
        return Name(at, name.replace(": ", ":", 1), end)

    def known_length(self, at: int) -> int:
        """Of the longest known name that is written here in full."""
        rest = self.text[at:].casefold()
        if not rest.startswith(self.known):
            return 0
        fitting = (
            name for name in self.known if rest.startswith(name) and not rest[len(name) :][:1].isalnum()
        )
        return max(map(len, fitting), default=0)

    def number(self, digits: str, at: int) -> int:
        if int(digits) > LARGEST:
            raise self.error(f"That number is too large. The limit is {LARGEST:,}.", at)
        return int(digits)


def parse(text: str, known: Collection[str] = (), *, dice: bool = True) -> Expression:
    """Any name can be written `[in brackets]`. Those in `known` never need to be, even `Hand-to-Hand`."""
    parser = _Parser(text, known)
    expression = parser.finish(parser.either())
    for node in expression.root.walk():
        if not dice and isinstance(node, DiceTerm | D6Code):
            raise parser.error("Dice cannot be rolled here.", node.at)
    return expression


def parse_lock(text: str, known: Collection[str] = ()) -> Expression:
    """A lock has no arithmetic or dice, so its keys may be `Mary-Ann`, `*Blue`, `#12` or `group:Squad 7`."""
    parser = _Parser(text, known, lock=True)
    return parser.finish(parser.either())


def parse_start(text: str, known: Collection[str] = ()) -> tuple[Expression, str]:
    """The roll that a text begins with, and any words after it: `2d6+3 for the tin`."""
    parser = _Parser(text, known)
    root = parser.comparison()
    rest = text[parser.at :]
    if re.match(r"[\s,:;]+[^\W\d]", rest):
        return Expression(text[: parser.at], root), rest.lstrip(" ,:;").strip()
    return parser.finish(root), ""
