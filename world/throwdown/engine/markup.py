"""From what a player typed to styled text."""

import re

import attrs

from throwdown.engine.text import coloured

_UNSAFE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # whole escape sequences
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")
_CODE = r"#[0-9a-fA-F]{6}|[hunifxrgybmcwXRGYBMCW]"
_CODES = re.compile(_CODE)
_TOKEN = re.compile(
    r"%(?P<escape>[rtbRTB%])"
    r"|%[xcXC](?P<code>[hunifxrgybmcwXRGYBMCW]|<#[0-9a-fA-F]{6}>)"
    rf"|\[ansi\((?P<codes>(?:{_CODE}| ){{1,16}}),"
    r"|(?P<close>\)\])"
)
_ESCAPES = {"r": "\n", "t": "\t", "b": " ", "%": "%"}


def scrub(line: str) -> str:
    """A line without anything that could steer a terminal or pass for a span."""
    if line.isprintable():
        return line
    kept: list[str] = []
    for character in line:
        if character not in "\b\x7f":
            kept.append(character)
        elif kept:  # a client in character mode sends its backspaces
            kept.pop()
    return _UNSAFE.sub("", _LINE_BREAK.sub("\n", "".join(kept)))


@attrs.frozen
class Colours:
    """What a run of colour codes adds up to."""

    effects: str = ""  # any of h (bright), i (inverse), u (underline)
    foreground: str = ""  # a letter, or #rrggbb
    background: str = ""

    def after(self, codes: str) -> "Colours":
        effects, foreground, background = self.effects, self.foreground, self.background
        for code in _CODES.findall(codes):
            if code == "n":
                effects = foreground = background = ""
            elif code in "hiu":
                effects = "".join(sorted({*effects, code}))
            elif len(code) == 1 and code.isupper():
                background = code
            elif code != "f":  # nothing flashes
                foreground = code.lower()
        return Colours(effects, foreground, background)

    @property
    def codes(self) -> str:
        return self.effects + self.foreground + self.background


def parse_markup(typed: str) -> str:
    """Apply `%r %t %b %%`, `%xr` and `[ansi(hr,text)]`. Anything else stays as it was typed."""
    if "%" not in typed and "[" not in typed:
        return typed
    tokens = list(_TOKEN.finditer(typed))
    paired = _paired_brackets(tokens)
    runs: list[tuple[Colours, list[str]]] = [(Colours(), [])]
    outer: list[Colours] = []
    position = 0
    for token in tokens:
        if (token["codes"] or token["close"]) and token.start() not in paired:
            continue
        colours, pieces = runs[-1]
        pieces.append(typed[position : token.start()])
        position = token.end()
        if token["escape"]:
            pieces.append(_ESCAPES[token["escape"].lower()])
        elif token["close"]:
            runs.append((outer.pop(), []))
        else:
            outer += [colours] if token["codes"] else []
            runs.append((colours.after(token["code"] or token["codes"]), []))
    runs[-1][1].append(typed[position:])
    return "".join(coloured(colours.codes, "".join(pieces)) for colours, pieces in runs)


def _paired_brackets(tokens: list[re.Match[str]]) -> set[int]:
    unclosed: list[int] = []
    paired: set[int] = set()
    for token in tokens:
        if token["codes"]:
            unclosed.append(token.start())
        elif token["close"] and unclosed:
            paired |= {unclosed.pop(), token.start()}
    return paired
