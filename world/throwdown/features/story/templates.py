"""Which NPC templates the world opens to players. With no `story.toml`, none: they may be secrets."""

import attrs

from throwdown.engine import (
    Character,
    DataLoaded,
    EntryReader,
    Problems,
    Settings,
    Turn,
    WorldFiles,
    did_you_mean,
    fold,
)
from throwdown.features.sheets import ruleset
from throwdown.features.story.runners import RUN_NPCS
from throwdown.ruleset import NpcTemplate

FILE = "story.toml"
_ALL = "*"


@attrs.frozen
class OpenTemplates:
    open_npcs: tuple[str, ...] = ()


def load(files: WorldFiles, _: Settings) -> OpenTemplates:
    reader = EntryReader(files)
    opened = reader.whole(FILE, OpenTemplates)
    reader.finish()
    return opened or OpenTemplates()


def check(turn: Turn, _: DataLoaded) -> None:
    known = ruleset(turn).npcs
    valid = {_ALL, *map(fold, known)}
    if unknown := [name for name in turn.data(OpenTemplates).open_npcs if fold(name) not in valid]:
        raise Problems(
            *(
                f'{FILE}: open_npcs: there is no NPC called "{name}".{did_you_mean(name, known)}'
                for name in unknown
            )
        )


def templates_for(turn: Turn, character: Character) -> list[NpcTemplate]:
    """Those that a character may know of, and bring in as a runner or a GM."""
    opened = set(map(fold, turn.data(OpenTemplates).open_npcs))
    every = _ALL in opened or RUN_NPCS.held_by(character)
    return [each for each in ruleset(turn).npcs.values() if every or fold(each.name) in opened]
