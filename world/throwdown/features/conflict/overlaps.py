"""What one conflict's result does to the others that its parties are in."""

import attrs

from throwdown.engine import Character, Turn, timer
from throwdown.features.conflict import lifecycle
from throwdown.features.conflict.declarations import release_queued
from throwdown.features.conflict.records import Conflict, ConflictChanged, RulesLine, waiting_for
from throwdown.features.conflict.states import State
from throwdown.features.conflict.system import in_place, system_of
from throwdown.features.sheets import GearChanged, health_of
from throwdown.ruleset import KO


def after_result(turn: Turn, event: ConflictChanged) -> None:
    """Cancel what the knocked-out had declared here, and let whatever waited for this result go on."""
    done = event.conflict
    if done.state.is_open or done.state is State.MERGED or done.outcome is None:
        return
    out = [change.who for change in done.outcome.changes if change.field == KO and change.amount > 0]
    others = [each.id for each in lifecycle.overlapping(turn, done.names) if each.state is State.WAITING]
    for number in others:
        conflict = turn.get(Conflict, number)
        changed = conflict.health.keys() & done.outcome.health.keys()
        health = {who: health_of(turn, who, conflict.room) for who in changed}
        conflict = turn.change(conflict, health=conflict.health | health)
        for who in out if conflict.fight and conflict.room == done.room else ():
            declared = [move for move in conflict.live if move.actor == who]
            conflict = lifecycle.lapse(turn, conflict, declared, f"{done.names[who]} is knocked out")
    for number in others if done.fight or system_of(turn, done).changes_sheets(done) else ():
        lifecycle.resume(turn, number)
    release_queued(turn, done.room)


def refit(turn: Turn, event: GearChanged) -> None:
    """Moves name gear by its slot, so those that wait are brought up to date before anything reads them."""
    who = event.character_id
    for conflict in waiting_for(turn, who):
        system, moves, gone, changed = system_of(turn, conflict), list(conflict.moves), [], []
        for move in (move for move in conflict.live if who in move.ends):
            with in_place(turn, conflict.room):
                now = system.refitted(turn, move)
            if now is None and move.actor == who:
                gone.append(move)
            elif now and now != move:
                moves[move.number] = now
                if system.declaration(conflict, now) != system.declaration(conflict, move):
                    changed.append(now)
        conflict = turn.add(attrs.evolve(conflict, moves=tuple(moves)))
        why = f"{turn.get(Character, who).name}'s gear has changed"
        conflict = lifecycle.lapse(turn, conflict, gone, why)
        for move in changed:
            totals = system.declaration(conflict, move)[1:]
            conflict = lifecycle.note(turn, conflict, RulesLine(f"{why}.", logged=False), *totals)
            conflict = turn.add(lifecycle.reopened(turn, conflict, list(system.reopens(conflict, move))))
        if gone or changed:
            turn.change(conflict, prompted=False)
            turn.schedule(carry_on, conflict.id, 0)  # not now, since other sheets may be about to change too


@timer("core.conflict_carry_on")
def carry_on(turn: Turn, number: int) -> None:
    lifecycle.resume(turn, number)
