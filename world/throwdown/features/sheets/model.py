"""What is kept about characters' sheets."""

from typing import ClassVar

import attrs

from throwdown.engine import Index, Power, Role, Turn
from throwdown.owner_files.settings import Amount, Count
from throwdown.rules.book import Rulebook
from throwdown.rules.gear import Gear
from throwdown.rules.sheet import Sheet


@attrs.frozen
class CharacterSettings:
    SECTION: ClassVar[str] = "characters"
    approval: bool
    open_sheets: bool
    carried_gear: Count
    npcs_per_room: Count


@attrs.frozen
class KnockoutSettings:
    SECTION: ClassVar[str] = "rules"
    ko_hours: Amount


@attrs.frozen
class StartingSheet:
    """The one sheet that is shared by every character who has no `OwnSheet` yet."""

    id: int
    sheet: Sheet


@attrs.frozen
class OwnSheet:
    id: int
    sheet: Sheet
    kit: tuple[Gear, ...] = ()  # the starting gear, which +chargen takes back
    rest_due: float | None = None
    treated: float | None = None  # when +heal was last tried on them


@attrs.frozen
class Knockout:
    """How long a KO lasts: until the time has come and the scene, if any, has ended."""

    id: int
    until: float
    scene: int | None


@attrs.frozen
class Practice:
    """A character who is practising, and their sheet from before."""

    id: int
    before: Sheet


@attrs.frozen
class Npc:
    id: int
    automatic: bool  # it answers conflicts by itself


@attrs.frozen
class LooseGear:
    """What the `Thing` with this id is, while it is on nobody's sheet."""

    id: int
    gear: Gear


@attrs.frozen
class SheetDraft:
    id: int
    sheet: Sheet
    request: int | None = None  # while it waits for approval
    remark: str = ""  # why staff sent it back


@attrs.frozen
class Career:
    id: int
    made: bool = False  # +chargen is done
    xp: int = 0
    spent: int = 0


@attrs.frozen
class BeforeSheetChange:
    """Announced before any change that is not a conflict's own result. Refuse to stop it.

    It is also announced just to ask whether a change could be made, so a handler may do nothing but refuse.
    """

    character_id: int


@attrs.frozen
class RulesReloaded:
    """`@reload` has replaced this rulebook. Refuse to keep it."""

    before: Rulebook


KNOCKOUTS_BY_SCENE = Index(Knockout, lambda bar: () if bar.scene is None else (bar.scene,))

EDIT_SHEETS = Power("change sheets", Role.GM)


def career_of(turn: Turn, character_id: int) -> Career:
    return turn.find(Career, character_id) or Career(character_id)


def rulebook(turn: Turn) -> Rulebook:
    return turn.data(Rulebook)
