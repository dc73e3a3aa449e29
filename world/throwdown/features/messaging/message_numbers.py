"""Sets of message numbers: which exist, which are read, which were asked for."""

import re
from collections.abc import Iterator

import attrs

from throwdown.engine import KeyedTable, Refused, Turn, excerpt

NUMBERS = KeyedTable("messaging.numbers", str)

_RANGE = re.compile(r"#?(\d{0,9})(-?)(\d{0,9})")
_MOST_RANGES = 200


@attrs.frozen
class Numbers:
    """A set of message numbers, one bit each, so that finding the unread is one subtraction."""

    bits: int = 0

    @classmethod
    def of(cls, *numbers: int) -> "Numbers":
        return cls(sum(1 << number for number in set(numbers)))

    @classmethod
    def load(cls, turn: Turn, key: str) -> "Numbers":
        saved = NUMBERS.get(turn, key)
        return cls(int(saved, 16) if saved else 0)

    def save(self, turn: Turn, key: str) -> None:
        if self:
            NUMBERS.put(turn, key, f"{self.bits:x}")
        else:
            NUMBERS.delete(turn, key)

    def __or__(self, other: "Numbers") -> "Numbers":
        return Numbers(self.bits | other.bits)

    def __and__(self, other: "Numbers") -> "Numbers":
        return Numbers(self.bits & other.bits)

    def __sub__(self, other: "Numbers") -> "Numbers":
        return Numbers(self.bits & ~other.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, number: int) -> bool:
        return bool(self.bits >> number & 1)

    def __iter__(self) -> Iterator[int]:
        return (found.start() for found in re.finditer("1", f"{self.bits:b}"[::-1]))

    def __reversed__(self) -> Iterator[int]:
        last = self.last
        return (last - found.start() for found in re.finditer("1", f"{self.bits:b}"))

    @property
    def last(self) -> int:
        """The highest number, or 0 if there are none."""
        return max(self.bits.bit_length() - 1, 0)

    def between(self, low: int, high: int) -> "Numbers":
        """The numbers from `low` to `high`, both included."""
        high = min(high, self.last)
        return Numbers(self.bits & ((2 << high) - (1 << low)) if low <= high else 0)


def picked(typed: str, among: Numbers, unread: Numbers, what: str) -> Numbers:
    """Those that `3`, `1 4-6`, `7-`, `all`, `read`, `unread` or `last` means. `what` reads like "mail"."""
    words = {
        "all": among,
        "read": among - unread,
        "last": among.between(among.last, among.last),
        **dict.fromkeys(("unread", "u", "new"), among & unread),
    }
    parts = "-".join(map(str.strip, typed.lower().split("-"))).replace(",", " ").split()
    if len(parts) > _MOST_RANGES:
        raise Refused(f"That is more than {_MOST_RANGES} numbers. A range, like 1-50, counts as one.")
    found = Numbers()
    for part in parts:
        found |= words[part] if part in words else _range(part, among, what)
    if not found:
        raise Refused(f'No {what} matches "{excerpt(typed)}".')
    return found


def missing(what: str, number: int) -> Refused:
    return Refused(f"There is no {what} numbered {number}.")


def _range(part: str, among: Numbers, what: str) -> Numbers:
    match = _RANGE.fullmatch(part)
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        raise Refused(f'"{excerpt(part)}" is not a number. Write 3, 2-5, all, read, unread or last.')
    low, dash, high = match.groups()
    if not dash and int(low) not in among:
        raise missing(what, int(low))
    ends = (int(low or 0), int(high or (among.last if dash else low)))
    return among.between(*(sorted(ends) if high else ends))
