"""GMs bring NPCs into a room, speak for them and take them away. Each step carries the GM's name."""

from itertools import count
from typing import Annotated

from throwdown.engine import (
    NPCS_BY_ROOM,
    Character,
    Kind,
    Mark,
    Power,
    Prose,
    Refused,
    Role,
    Turn,
    among,
    choose,
    choose_word,
    command,
    fold,
    lines,
    only,
    table,
)
from throwdown.features.accounts import free_name
from throwdown.features.sheets.display import health_text, sections
from throwdown.features.sheets.model import (
    GM_ACTS,
    BeforeSheetChange,
    CharacterSettings,
    Npc,
    companion_of,
    ruleset,
)
from throwdown.features.sheets.npcs import create_npc, fights_by_itself, remove_npc
from throwdown.features.sheets.storage import health_of
from throwdown.features.speech import voiced

VOICED_BY = Mark("[GM {name}]", trailing=True)

RUN_NPCS = Power("run NPCs", Role.GM)


def _npcs_here(turn: Turn) -> list[Character]:
    return [npc for npc in turn.where(NPCS_BY_ROOM, turn.place) if companion_of(turn, npc) is None]


def _find_npc(turn: Turn, typed: str) -> Character:
    here = _npcs_here(turn)
    return only(typed, among(turn, typed, here), here, "NPC here")


NpcHere = Annotated[Character, _find_npc]


def _announce(turn: Turn, news: str) -> None:
    turn.send_to_room(f"{turn.mark(GM_ACTS, turn.me.name)} {news}", Kind.RULES)


@command("+npc <npc>=<text>", "+npc", needs=(RUN_NPCS,), aliases=("+npcs",))
def voice(turn: Turn, npc: NpcHere | None = None, text: Prose = "") -> None:
    """Speak as an NPC, or start with `:` to pose. Your name is shown after the line, and logged with it.

    Alone, +npc lists the NPCs here and the templates for +npc/add.
    """
    if npc is None:
        turn.tell(_overview(turn))
    else:
        turn.send_to_room(f"{voiced(npc.name, text)} {turn.mark(VOICED_BY, turn.me.name)}", Kind.POSE)


def _overview(turn: Turn) -> str:
    here = [
        [
            npc.name,
            health_text(health_of(turn, npc.id)),
            "itself" if fights_by_itself(turn, npc.id) else "a GM",
        ]
        for npc in _npcs_here(turn)
    ]
    templates = table(
        ["Template", "About"], [[each.name, each.description] for each in ruleset(turn).npcs.values()]
    )
    return sections(
        table(["NPC", "Health", "Answers by"], here) if here else "There are no NPCs here.",
        lines(templates, "Bring one in with +npc/add <template>[=<name>]."),
    )


@command("+npc/add <template>[=<name>]", needs=(RUN_NPCS,), aliases=("+npc/create",))
def add(turn: Turn, template: str, name: str = "") -> None:
    """Bring an NPC into this room. It answers conflicts by itself until you use +npc/auto.

    Its sheet is its own, so +sheet/set and +gear/give work on it.
    """
    chosen, here = choose(template, ruleset(turn).npcs.values(), "NPC template"), _npcs_here(turn)
    if len(here) >= (most := turn.settings(CharacterSettings).npcs_per_room):
        raise Refused(f"This room has no space for another NPC: the limit is {most}.")
    taken = {fold(npc.name) for npc in here}
    if fold(name) in taken:
        raise Refused(f"There is already an NPC called {name} here.")
    numbered = (f"{chosen.name} {number}" if number > 1 else chosen.name for number in count(1))
    name = free_name(turn, name or next(each for each in numbered if fold(each) not in taken))
    create_npc(turn, chosen, turn.place, name=name)
    _announce(turn, f"brings in {name}.")


@command("+npc/remove <npc>", needs=(RUN_NPCS,), aliases=("+npc/delete",))
def remove(turn: Turn, npc: NpcHere) -> None:
    """Take an NPC out of the game, with its gear."""
    turn.emit_event(BeforeSheetChange(npc.id))
    remove_npc(turn, npc)
    _announce(turn, f"takes {npc.name} away.")


@command("+npc/auto <npc>=<setting:on or off>", needs=(RUN_NPCS,))
def auto(turn: Turn, npc: NpcHere, setting: str) -> None:
    """Choose whether an NPC answers conflicts by itself. If not, a GM answers for it with +gm/for."""
    automatic = choose_word(setting, ("on", "yes", "off", "no"), "setting") in ("on", "yes")
    turn.add(Npc(npc.id, automatic, runner=turn.me.id))
    _announce(turn, f"leaves {npc.name} to fight by itself." if automatic else f"will answer for {npc.name}.")
