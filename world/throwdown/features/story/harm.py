"""Harm from a runner's NPCs, which ends when its victim leaves the scene. All other harm stays."""

from contextlib import suppress
from typing import Any

import attrs

from throwdown.engine import Character, Index, Refused, Room, Turn
from throwdown.features.conflict import CONFLICTS_BY_PARTY, ChangesApplied, State, opponents_in
from throwdown.features.scenes import BeforePaceChange, scene_in
from throwdown.features.sheets import LIVE_PLAY, Practice, keeps_own_harm, put_sheet, ruleset, sheet_of, wake
from throwdown.ruleset import HP, KO, Change


@attrs.frozen
class StoryHarm:
    id: str
    character: int
    scene: int
    place: int  # that keeps this harm: a slow scene's room, or LIVE_PLAY
    hp: int  # as they last had
    hp_otherwise: int  # what they would then have had, but for the scene's NPCs
    knocked_out: bool = False  # and would not otherwise be
    wear: dict[str, tuple[int, int]] = attrs.Factory(dict)  # for other fields, as they were and became
    over: bool = False  # they have left, and it is mended as soon as it can be

    def due(self, hp: int) -> int:
        """The HP that someone who now has these should have. Any healing has mended this harm first."""
        return max(hp, self.hp_otherwise - max(self.hp - hp, 0))


HARM_BY_CHARACTER = Index.of_fields(StoryHarm, lambda character: (character,))
HARM_BY_SCENE = Index.of_fields(StoryHarm, lambda scene: (scene,))


def _key(character: int, scene: int, place: int) -> str:
    return f"{character}:{scene}:{place}"


def note_result(turn: Turn, event: ChangesApplied) -> None:
    conflict = event.conflict
    room = turn.find(Room, conflict.room)
    for who in conflict.names:
        if not (conflict.scene_npcs or turn.ids(HARM_BY_CHARACTER, who)):
            continue
        character = turn.find(Character, who)
        if character and character.account is not None and not (room and "practice" in room.flags):
            _note(turn, event, who)
        mend(turn, who)


def _note(turn: Turn, event: ChangesApplied, who: int) -> None:
    conflict, outcome = event.conflict, event.outcome
    place = conflict.room if keeps_own_harm(turn, conflict.room) else LIVE_PLAY
    changes = {change.field: change.amount for change in outcome.changes if change.who == who}
    now = outcome.health.get(who) or ruleset(turn).health(sheet_of(turn, who, place))
    before, opponents = now.hp - changes.get(HP, 0), opponents_in(conflict, who)
    for scene in (
        {conflict.scene_npcs[npc] for npc in opponents & conflict.scene_npcs.keys()} if changes else ()
    ):
        if not turn.find(StoryHarm, key := _key(who, scene, place)):
            running = scene_in(turn, conflict.room)
            over = not (running and running.id == scene and who in running.joined)
            turn.add(StoryHarm(key, who, scene, place, before, before, over=over))
    for harm in (each for each in turn.where(HARM_BY_CHARACTER, who) if each.place == place):
        npcs = {npc for npc in opponents if conflict.scene_npcs.get(npc) == harm.scene}
        only_npcs = bool(npcs) and npcs == opponents
        # Others' blows count in full, or being brought low by an NPC would soften them.
        dealt = [(each.by in npcs, each.hp) for each in outcome.damage if each.to == who]
        by_npcs, by_others = (sum(hp for theirs, hp in dealt if theirs is side) for side in (True, False))
        other = 0 if only_npcs else max(by_others, before - now.hp - by_npcs, 0)
        otherwise = max(harm.due(before) - other, now.hp)
        felled = changes.get(KO, 0) > 0 and (only_npcs or otherwise > now.hp)
        wear = dict(harm.wear)
        for field in changes.keys() - {HP, KO} if only_npcs else ():
            became = outcome.fields[who][field]
            was, left_at = wear.get(field, (0, None))
            wear[field] = (was if left_at == became - changes[field] else became - changes[field], became)
        knocked_out = otherwise > 0 and now.ko and (felled or harm.knocked_out)
        turn.change(harm, hp=now.hp, hp_otherwise=otherwise, knocked_out=knocked_out, wear=wear)


def on_pace_change(turn: Turn, event: BeforePaceChange) -> None:
    """A scene that slows down starts from the wounds taken in it, so there are then two copies to mend."""
    for harm in turn.where(HARM_BY_SCENE, event.scene.id) if event.slow else ():
        if not turn.find(StoryHarm, key := _key(harm.character, harm.scene, event.scene.room)):
            turn.add(attrs.evolve(harm, id=key, place=event.scene.room))


def end_harm(turn: Turn, harms: list[StoryHarm]) -> None:
    for harm in harms:
        turn.change(harm, over=True)
    for who in sorted({harm.character for harm in harms}):
        mend(turn, who)


def mend(turn: Turn, who: int) -> None:
    """Undo the harm that is over, unless a result that was decided with it has yet to reach the sheet."""
    keys = [harm.id for harm in turn.where(HARM_BY_CHARACTER, who) if harm.over]
    if not keys or any(each.state is State.REVEALING for each in turn.where(CONFLICTS_BY_PARTY, who)):
        return
    mended = False
    for harm in (turn.get(StoryHarm, key) for key in keys):
        if harm.place == LIVE_PLAY and turn.find(Practice, who):  # leaving practice would bring it back
            continue
        turn.delete(harm)
        if harm.place == LIVE_PLAY or keeps_own_harm(turn, harm.place):
            mended |= _undo(turn, harm)
    if mended:
        turn.notify(who, "You are out of that scene, so the harm that its NPCs did you has ended.")


def _undo(turn: Turn, harm: StoryHarm) -> bool:
    rules, who = ruleset(turn), harm.character
    health = rules.health(sheet := sheet_of(turn, who, harm.place))
    gain = min(harm.due(health.hp), health.max_hp) - health.hp
    restored = _without_wear(turn, harm, rules.apply(sheet, Change(who, HP, gain)) if gain else sheet)
    put_sheet(turn, who, restored, harm.place)
    if woken := harm.knocked_out and health.ko and health.hp + gain > 0:
        wake(turn, who, harm.place)
    for other in turn.where(HARM_BY_CHARACTER, who):
        if other.place == harm.place:
            turn.change(other, hp=other.hp + gain, hp_otherwise=other.hp_otherwise + gain)
    return bool(woken or restored != sheet)


def _without_wear(turn: Turn, harm: StoryHarm, sheet: Any) -> Any:
    """Only what is still as the NPCs left it, and only as far as the rules count it as harm."""
    rules, whole = ruleset(turn), sheet
    fields = rules.fields(sheet)
    for field, (was, became) in sorted(harm.wear.items(), key=lambda item: item[1][0] - item[1][1]):
        if fields.get(field, 0) == became != was:
            with suppress(Refused):  # the world files have since lost something that it names
                whole = rules.apply(whole, Change(harm.character, field, was - became))
    return rules.with_harm_of(sheet, whole)
