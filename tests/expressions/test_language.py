"""The expression language, in each of its uses."""

import random
import subprocess
import sys
from fractions import Fraction

import pytest

from fuzz.expressions import expression
from throwdown.expressions import (
    ExpressionError,
    evaluate,
    find_circle,
    holds,
    odds,
    parse,
    parse_lock,
    parse_start,
    roll,
    scope_of,
)

SHEET = scope_of(
    {"Strength": 3, "Brawl": 2, "Sleight of Hand": 4, "Hand-to-Hand": 5, "actor.mood": "Sad", "Zoë": 7}
    | {"Might": parse("Strength * 2"), "Wild": parse("1d4"), "Loop": parse("Back"), "Back": parse("1 + Loop")}
)


class Loaded:
    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("10 - 3 - 2", 5),
        ("(Strength − 10) ÷ 2", -4),
        ("-7 / 2", -4),
        ("sleight  of hand + zoe", 11),
        ("Hand-to-Hand-1 + [Hand-to-Hand]", 9),
        ("Might + 1", 7),
        ("min(4, Strength, 9) + max (1, 2) + abs(-5)", 10),
        ('if(Strength >= 3, "strong", 1/0)', "strong"),
        ("actor.mood = “sad” and not Brawl > 2", 1),
        ('actor.mood != "sad" | 0, 0', 0),
        ("1 or 0 and 0", 1),
        ("0 & Missing", 0),
        ("max(0, (0, 5))", 1),
    ],
)
def test_formulas(text, value):
    assert evaluate(parse(text, ["Hand-to-Hand"]), SHEET) == value


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("2d6+3", (3, 4), 10, "[3 4]"),
        ("1d8 + 2D6", (8, 1, 2), 11, "[8] [1 2]"),
        ("d%", (100,), 100, "[100]"),
        ("4dF+2", (1, 2, 3, 3), 3, "[- 0 + +]"),
        ("3d10 >= 8", (8, 7, 10), 2, "[8 7 10]"),
        ("(Brawl)d10!>=8", (10, 10, 2, 9), 3, "[10! 10! 2 9]"),
        ("(Brawl-5)d10>=8", (), 0, "[no dice]"),
        ("2d20kh1", (4, 17), 17, "[(4) 17]"),
        ("4d6kl3", (6, 1, 2, 3), 6, "[(6) 1 2 3]"),
        ("2d6!kh", (6, 1, 5), 7, "[6! 1 (5)]"),
        ("1d2!", (2,) * 10, 20, "[" + "2! " * 9 + "2]"),
        ("(2d6)>=8", (4, 4), 1, "[4 4]"),
        ("2D+5", (1, 1, 1), 5, "[1 1 1]"),
        ("3d - 1D + 4", (1, 1), 6, "[1 1]"),
        ("1D+2+1D+1", (1, 1, 1), 3, "[1 1 1]"),
        ("1D+3d4", (6, 1, 1, 1), 9, "[6] [1 1 1]"),
        ("2D-1", (1, 1), 1, "[1 1]"),
    ],
)
def test_rolls_record_every_die(text, faces, total, shown):
    dice = Loaded(*faces)
    rolled = roll(parse(text), dice, SHEET)
    assert (rolled.total, rolled.shown, len(rolled.dice), dice.faces) == (total, shown, len(faces), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A number, a name or dice is missing. (At the end.)"),
        ("2d6 + * 3", "is missing. (At character 7: * 3)"),
        ("1 + Strenght", "Did you mean Strength? (At character 5: Strenght)"),
        ("2 3", "operator"),
        ("(1", "never closed"),
        ("(1 2)", "A ) is missing"),
        ('"a', "never closed"),
        ("1)", "has no ("),
        ("1.5", "whole"),
        ("1 < 2 < 3", "two things at a time"),
        ("sqrt(4)", "no such function"),
        ("if(1, 2)", "if(condition, then, else)"),
        ("1/0", "divides by zero"),
        ("6/1d2", "divide by a roll"),
        ("actor.mood + 1", "That is text"),
        ("Loop", "Loop uses Back uses Loop"),
        ("9999d9999", "1 to 1,000 sides"),
        ("60d6+41d6", "The limit is 100."),
        ("1d1!", "explode for ever"),
        ("1d0", "1 to 1,000 sides"),
        ("4dF!", "do not explode"),
        ("2d6kh0", "at least one"),
        ("4d6kh3>=4", "not both"),
        ("2d6>=8", "no d6 is. To compare the total"),
        ("(1d4)d6", "cannot itself be rolled"),
        ("(Wild)d6", "In Wild: A number of dice"),
        ("1D-2D", "more D than"),
        ("(" * 17 + "1" + ")" * 17, "16 levels"),
        ("-" * 500 + "1", "16 levels"),
        ("1+" * 500 + "1", "the limit is 1,000"),
        ("9" * 900, "too large"),
        ("99999*99999", "too large"),
    ],
)
def test_mistakes_and_limits(text, message):
    for use in (lambda parsed: roll(parsed, random.Random(0), SHEET), lambda parsed: odds(parsed, SHEET)):
        with pytest.raises(ExpressionError) as raised:
            use(parse(text))
        assert message in str(raised.value)


def test_formulas_have_no_dice_and_bounded_work():
    with pytest.raises(ExpressionError, match="cannot be rolled here"):
        parse("1 + d6", dice=False)
    with pytest.raises(ExpressionError, match="cannot be rolled here"):
        evaluate(parse("Wild"), SHEET)
    with pytest.raises(ExpressionError, match="Nothing has that name"):
        evaluate(parse("Strength"))
    for formula in ("f{0} - f{0}", "f{0}"):
        formulas = {f"f{n}": parse(formula.format(n + 1)) for n in range(50 if "-" in formula else 500)}
        with pytest.raises(ExpressionError, match="too much to work out"):
            evaluate(parse("f0"), scope_of({"f50": 1} | formulas))


def test_circular_formulas_are_found_without_evaluating():
    formulas = {"A": parse("b + Strength"), "B": parse("if(1, 2, C)"), "C": parse("a"), "E": parse("A")}
    assert find_circle(formulas) == ["A", "B", "C", "A"]
    assert find_circle(formulas | {"C": parse("1")}) == []


def test_locks():
    lock = parse_lock('Mary-Ann, *Blue | group: Squad 7 & !#12 or group:"Rose and Crown" and Dodge>=3 | d20')
    keys = ("Mary-Ann", "*Blue", "group:Squad 7", "#12", "group:Rose and Crown", "Dodge", "d20")
    assert lock.names == keys
    assert holds(lock, lambda key: key == "group:Squad 7")
    assert not holds(lock, lambda key: key in ("group:Squad 7", "#12"))
    assert parse_lock("Bo|!(Cy)").with_names(str.upper) == "BO|!(CY)"
    assert parse("group:Night Watch & Strength > 2").names == ("group:Night Watch", "Strength")
    with pytest.raises(ExpressionError, match="A key is missing"):
        parse_lock("Bo &")


@pytest.mark.parametrize(
    "words", ["for the tin", "damage", "and pray!", "kill it", "dodge", "dfence", "död", "do it"]
)
@pytest.mark.parametrize("dice", ["2d6", "3D", "3D+1", "1d20 + 5", "4dF"])
def test_words_after_dice_are_left_over(dice, words):
    parsed, rest = parse_start(f"{dice} {words}")
    assert (parsed.text, rest) == (dice, words)


def test_known_odds():
    assert odds(parse("2d6")).chance(7, 9) == Fraction(15, 36)
    assert odds(parse("2d20kh1")).chance(20) == Fraction(39, 400)
    assert odds(parse("1d2!")).chance(20) == Fraction(1, 2**10)
    assert odds(parse("1d6")).chance_to_beat(odds(parse("1d6")), least=6) == Fraction(5, 36)
    assert odds(parse("4dF+2")).mean == 2
    with pytest.raises(ExpressionError, match="may divide by zero"):
        odds(parse("1/(Wild-1)"), SHEET)


@pytest.mark.parametrize("text", ["100d1000", "50d20kh25", "d1000*d1000", "20d100!"])
def test_odds_that_would_be_slow_are_refused(text):
    with pytest.raises(ExpressionError, match="too large to work out"):
        odds(parse(text))


def test_icepool_is_not_imported_until_odds_are_asked_for():
    code = (
        "import sys, throwdown.expressions, throwdown.features as f, throwdown.engine as e;"
        "f.install(e.Registry()); sys.exit('icepool' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_random_text_is_parsed_or_refused():
    source = random.Random(0)
    for _ in range(3000):
        expression(source.randbytes(source.randint(1, 9)))
