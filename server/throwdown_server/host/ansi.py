"""Colour codes as ANSI sequences, degraded to what a client has."""

from functools import lru_cache

from throwdown.engine.markup import Colours
from throwdown_server.host.style import TRUECOLOUR

RESET = "\x1b[0m"

_LETTERS = "xrgybmcw"
_EFFECTS = {"h": "1", "u": "4", "i": "7"}


@lru_cache(maxsize=1024)
def sequence(codes: str, colours: int) -> str:
    wanted = Colours().after(codes)
    parts = [_EFFECTS[effect] for effect in wanted.effects]
    if wanted.foreground.startswith("#"):
        parts.append(_nearest(bytes.fromhex(wanted.foreground[1:]), colours))
    elif wanted.foreground:
        parts.append(f"3{_LETTERS.index(wanted.foreground)}")
    if wanted.background:
        parts.append(f"4{_LETTERS.index(wanted.background.lower())}")
    return f"\x1b[{';'.join(parts)}m"


def _nearest(rgb: bytes, colours: int) -> str:
    if colours >= TRUECOLOUR:
        return "38;2;{};{};{}".format(*rgb)
    if colours >= 256:
        red, green, blue = (0 if level < 48 else 1 if level < 115 else (level - 35) // 40 for level in rgb)
        return f"38;5;{16 + 36 * red + 6 * green + blue}"
    basic = sum(1 << place for place, level in enumerate(rgb) if level * 2 > max(rgb))
    return f"1;3{basic}" if max(rgb) > 200 else f"3{basic}"
