"""Conflicts: challenges, tests, combat rounds, rolls and agreements, all run by one table.

A plugin adds a rule system with the names exported here. `system.py` has the contract.
"""

from throwdown.engine import Keep, Kind, Power, Registry, Started
from throwdown.features.accounts import CharacterDeleted, LoggedIn, LoggedOut
from throwdown.features.conflict import (
    answering,
    archive,
    consulting,
    entry,
    gm,
    pace,
    records,
    returning,
    sparring,
    table,
    throwing,
)
from throwdown.features.conflict.arguments import Stakes
from throwdown.features.conflict.effects import hold_rules, hold_sheet
from throwdown.features.conflict.entry import conflict_for
from throwdown.features.conflict.gm import TOPIC
from throwdown.features.conflict.records import Ask, Conflict, ConflictChanged, Move, Said
from throwdown.features.conflict.reveal import Reveal
from throwdown.features.conflict.stance import Stance
from throwdown.features.conflict.states import State
from throwdown.features.conflict.system import Prompt, System
from throwdown.features.conflict.systems import (
    agreeing,
    agreement,
    attacking,
    challenging,
    rolling,
    simple_test,
    treating,
)
from throwdown.features.conflict.systems.challenge import CHALLENGE
from throwdown.features.conflict.systems.combat import COMBAT
from throwdown.features.conflict.systems.rolls import ROLL
from throwdown.features.conflict.table import declare
from throwdown.features.conflict.telling import open_conflicts
from throwdown.features.conflict.wording import Wordings, load_wordings
from throwdown.features.keeping import Recalled
from throwdown.features.rooms import Moved
from throwdown.features.safety import Blocked, Paused
from throwdown.features.sheets import RulesReloaded, SheetChanging

__all__ = [
    "TOPIC",
    "Ask",
    "Conflict",
    "ConflictChanged",
    "Move",
    "Prompt",
    "Reveal",
    "Said",
    "Stakes",
    "State",
    "System",
    "conflict_for",
    "declare",
    "open_conflicts",
]


def install(registry: Registry) -> None:
    registry.settings(records.Pace, records.ConflictSettings)
    registry.data(Wordings, load_wordings)
    registry.table(
        "conflict",
        Conflict,
        records.CONFLICTS_BY_PARTY,
        records.CONFLICTS_BY_ROOM,
        records.CONFLICTS_BY_REMINDED,
    )
    registry.table("stance", Stance)
    registry.table("sitting out", entry.SittingOut, entry.SITTING_OUT_BY_PLACE)
    registry.table("missed conflicts", returning.Missed)
    registry.table("deputy", table.Deputy, keep=Keep.MEMORY)
    registry.index(sparring.PARTNERS)
    registry.history(archive.PAST, archive.MENTIONS, archive.SETBACKS)
    registry.timers(table.next_beat, pace.remind, pace.time_up, pace.stop_expecting, entry.stop_sitting_out)
    registry.offer(Power, consulting.READ_ANY)
    for system in (
        CHALLENGE,
        simple_test.TEST,
        COMBAT,
        ROLL,
        treating.TREATMENT,
        agreement.AGREEMENT,
        gm.RULING,
    ):
        registry.offer(System, system)
    registry.fallback(throwing.hint_at_throw)
    _install_handlers(registry)
    registry.commands("Sheets", treating.heal)
    registry.commands(TOPIC, challenging.challenge, throwing.throw, answering.defend, simple_test.simple_test)
    registry.commands(
        TOPIC, attacking.attack, attacking.pass_round, rolling.roll, rolling.roll_privately, rolling.odds
    )
    registry.commands(TOPIC, agreeing.agree, agreeing.agree_on_winner, answering.decline, answering.withdraw)
    registry.commands(TOPIC, answering.concede, answering.stance, consulting.refer)
    registry.commands(
        TOPIC, consulting.show_conflict, consulting.show_json, gm.rule, gm.act_for, gm.bonus, gm.undo
    )


def _install_handlers(registry: Registry) -> None:
    registry.on(SheetChanging, hold_sheet)
    registry.on(ConflictChanged, pace.keep_time)
    registry.on(ConflictChanged, returning.note_absent)
    registry.on(ConflictChanged, agreement.follow_up)
    registry.on(ConflictChanged, sparring.after_conflict)
    registry.on(Started, pace.on_new_rules)
    registry.on(Started, pace.start_afresh)
    registry.on(Started, sparring.tend_all)
    registry.on(RulesReloaded, hold_rules)
    registry.on(RulesReloaded, pace.on_new_rules)
    registry.on(Recalled, returning.forget_recalled)
    registry.on(Blocked, pace.on_block)
    registry.on(Paused, pace.on_pause)
    registry.on(CharacterDeleted, pace.on_deletion)
    registry.on(LoggedIn, returning.welcome_back)
    registry.on(Moved, pace.on_move)
    registry.observe(pace.note_pose, Kind.POSE)
    registry.on(Moved, sparring.follow)
    registry.on(LoggedIn, sparring.follow)
    registry.on(LoggedIn, sparring.point_the_way)
    registry.on(LoggedOut, sparring.follow)
    registry.on(CharacterDeleted, sparring.follow)
