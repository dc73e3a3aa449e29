"""Characters that no player owns."""

from throwdown.engine import OBJECTS, Character, Turn, parse_markup
from throwdown.features.accounts import delete_character
from throwdown.features.sheets import model
from throwdown.features.sheets.model import Npc, OwnSheet, ruleset
from throwdown.features.sheets.storage import catch_up
from throwdown.ruleset import NpcTemplate


def create_npc(
    turn: Turn,
    template: NpcTemplate,
    room_id: int,
    *,
    name: str = "",
    automatic: bool = True,
    companion_of: int | None = None,
) -> Character:
    """Put an NPC in a room, telling nobody. The templates are in `ruleset(turn).npcs`."""
    npc = Character(
        turn.next_id(OBJECTS),
        name or template.name,
        account=None,
        room=room_id,
        home=room_id,
        description=parse_markup(template.description),
    )
    turn.add(npc)
    turn.add(Npc(npc.id, automatic, companion_of, None if companion_of else turn.actor))
    turn.add(OwnSheet(npc.id, ruleset(turn).new_sheet(template.name)))
    catch_up(turn, npc.id)
    return npc


def remove_npc(turn: Turn, npc: Character) -> None:
    """Delete an NPC. Players are told nothing, and `CharacterDeleted` is announced."""
    delete_character(turn, npc)


def fights_by_itself(turn: Turn, character_id: int) -> bool:
    """False for a player, and for an NPC that someone answers for."""
    npc = turn.find(Npc, character_id)
    return npc is not None and npc.automatic


def player_behind(turn: Turn, character: Character) -> Character:
    """Whoever runs an NPC. A player's character, or an NPC that nobody runs, stands for itself."""
    npc = turn.find(Npc, character.id)
    return (turn.find(Character, npc.runner) if npc else None) or character


def scene_of_npc(turn: Turn, character_id: int) -> int | None:
    """The scene whose runner brought this NPC in. None for a player, and for a GM's NPC."""
    npc = turn.find(Npc, character_id)
    return npc.scene if npc else None


def is_anothers_companion(turn: Turn, npc: Character, viewer: Character | None) -> bool:
    owner = model.companion_of(turn, npc)
    return owner is not None and (viewer is None or viewer.id != owner)
