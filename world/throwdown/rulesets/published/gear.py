"""One piece of gear, and the wear that it takes."""

import attrs

from throwdown.rulesets.published.book import Ability, Effect, Result, Rulebook, Tab


@attrs.frozen
class Gear:
    kind: str
    clearance: str
    torn: int = 0
    broken: bool = False
    stowed: bool = False
    dropped_from: str | None = None  # the clearance that a repair gives back
    issued_to: int | None = None  # whose starting gear it was, once it has left their hands

    @property
    def model(self) -> tuple[str, str]:
        """Its kind, and the clearance that it had when new."""
        return self.kind, self.dropped_from or self.clearance


def new_gear(book: Rulebook, kind: str, clearance: str | None = None) -> Gear:
    return Gear(kind, clearance or book.gear[kind].clearance)


def claim(pieces: list[Gear], like: Gear) -> Gear | None:
    """Take out of the list the first piece of the same model, whatever its wear."""
    found = next((piece for piece in pieces if piece.model == like.model), None)
    if found:
        pieces.remove(found)
    return found


def tabs_left(book: Rulebook, gear: Gear) -> int:
    return max(0, len(book.gear[gear.kind].tabs) - gear.torn)


def abilities_of(book: Rulebook, gear: Gear) -> list[Ability]:
    return [] if gear.broken else [book.abilities[name] for name in book.gear[gear.kind].abilities]


def tear(book: Rulebook, gear: Gear) -> tuple[Gear, Tab | None]:
    """Tear off the lowest tab, if there is one. Tearing the last breaks the item."""
    left = tabs_left(book, gear)
    if gear.broken or not left:
        return gear, None
    return attrs.evolve(gear, torn=gear.torn + 1, broken=left == 1), book.gear[gear.kind].tabs[gear.torn]


def worn_by(book: Rulebook, gear: Gear, result: Result) -> Gear:
    level = book.clearance_level(gear.clearance)
    if Effect.DROP_CLEARANCE in result.effects and level:
        lower = list(book.clearances)[level - 1]
        gear = attrs.evolve(gear, clearance=lower, dropped_from=gear.dropped_from or gear.clearance)
    return attrs.evolve(gear, broken=True) if Effect.BREAK in result.effects else gear


def with_wear_of(book: Rulebook, new: Gear, old: Gear) -> Gear:
    """A new piece with as many tabs torn as the one that it replaces."""
    tabs = len(book.gear[new.kind].tabs)
    return attrs.evolve(new, torn=min(old.torn, tabs), broken=old.broken or 0 < tabs <= old.torn)


def repaired(gear: Gear, tabs: int | None = None) -> Gear:
    """Put back some tabs, or all. One makes it work again; the last also restores its clearance."""
    if tabs is None or tabs >= max(gear.torn, 1):
        return Gear(*gear.model, stowed=gear.stowed, issued_to=gear.issued_to)
    return attrs.evolve(gear, torn=gear.torn - tabs, broken=gear.broken and not tabs)
