"""Conflicts: challenges, tests, combat rounds, rolls and agreements, all run by one table.

A plugin adds a rule system with the names exported here. `system.py` has the contract.
"""

from throwdown.engine import Keep, Kind, Power, Registry, Started
from throwdown.features.accounts import CharacterDeleted, LoggedIn, LoggedOut
from throwdown.features.conflict import (
    archive,
    conflict_refer,
    deadlines,
    defend_withdraw_concede,
    eligibility,
    gm,
    lifecycle,
    missed_results,
    records,
    sparring,
    throw,
)
from throwdown.features.conflict.arguments import Stakes
from throwdown.features.conflict.beats_file import Wordings, load_wordings
from throwdown.features.conflict.broadcast import open_conflicts
from throwdown.features.conflict.effects import hold_rules, hold_sheet
from throwdown.features.conflict.eligibility import conflict_for
from throwdown.features.conflict.gm import TOPIC
from throwdown.features.conflict.lifecycle import declare
from throwdown.features.conflict.records import Ask, Conflict, ConflictChanged, Move, RulesLine
from throwdown.features.conflict.reveal import Reveal
from throwdown.features.conflict.stance import Stance
from throwdown.features.conflict.states import State
from throwdown.features.conflict.system import Prompt, System
from throwdown.features.conflict.systems import (
    agreement,
    attack,
    challenging,
    heal,
    ooc_agree,
    roll_odds,
    simple_test,
)
from throwdown.features.conflict.systems.challenge import CHALLENGE
from throwdown.features.conflict.systems.combat import COMBAT
from throwdown.features.conflict.systems.rolls import ROLL
from throwdown.features.pose_recovery import Recalled
from throwdown.features.rooms import Moved
from throwdown.features.safety import Blocked, Paused
from throwdown.features.sheets import BeforeSheetChange, RulesReloaded

__all__ = [
    "TOPIC",
    "Ask",
    "Conflict",
    "ConflictChanged",
    "Move",
    "Prompt",
    "Reveal",
    "RulesLine",
    "Stakes",
    "State",
    "System",
    "conflict_for",
    "declare",
    "open_conflicts",
]


def install(registry: Registry) -> None:
    registry.settings(records.ConflictTiming, records.ConflictSettings)
    registry.data(Wordings, load_wordings)
    registry.table(
        "conflict",
        Conflict,
        records.CONFLICTS_BY_PARTY,
        records.CONFLICTS_BY_ROOM,
        records.CONFLICTS_BY_REMINDED,
    )
    registry.table("stance", Stance)
    registry.table("sitting out", eligibility.SittingOut, eligibility.SITTING_OUT_BY_PLACE)
    registry.table("missed conflicts", missed_results.Missed)
    registry.table("deputy", lifecycle.ActingFor, keep=Keep.MEMORY)
    registry.index(sparring.PARTNERS)
    registry.history(archive.PAST, archive.MENTIONS, archive.SETBACKS)
    registry.timers(
        lifecycle.next_beat,
        deadlines.remind,
        deadlines.time_up,
        deadlines.stop_expecting,
        eligibility.stop_sitting_out,
    )
    registry.offer(Power, conflict_refer.READ_ANY)
    for system in (
        CHALLENGE,
        simple_test.TEST,
        COMBAT,
        ROLL,
        heal.TREATMENT,
        agreement.AGREEMENT,
        gm.RULING,
    ):
        registry.offer(System, system)
    registry.fallback(throw.hint_at_throw)
    _install_handlers(registry)
    registry.commands("Sheets", heal.heal)
    registry.commands(
        TOPIC, challenging.challenge, throw.throw, defend_withdraw_concede.defend, simple_test.simple_test
    )
    registry.commands(
        TOPIC, attack.attack, attack.pass_round, roll_odds.roll, roll_odds.roll_privately, roll_odds.odds
    )
    registry.commands(
        TOPIC,
        ooc_agree.agree,
        ooc_agree.agree_on_winner,
        defend_withdraw_concede.decline,
        defend_withdraw_concede.withdraw,
    )
    registry.commands(
        TOPIC, defend_withdraw_concede.concede, defend_withdraw_concede.stance, conflict_refer.refer
    )
    registry.commands(
        TOPIC, conflict_refer.show_conflict, conflict_refer.show_json, gm.rule, gm.act_for, gm.bonus, gm.undo
    )


def _install_handlers(registry: Registry) -> None:
    registry.on(BeforeSheetChange, hold_sheet)
    registry.on(ConflictChanged, deadlines.set_deadlines)
    registry.on(ConflictChanged, missed_results.note_absent)
    registry.on(ConflictChanged, agreement.follow_up)
    registry.on(ConflictChanged, sparring.after_conflict)
    registry.on(Started, deadlines.on_new_rules)
    registry.on(Started, deadlines.restart_deadlines)
    registry.on(Started, sparring.update_all_partners)
    registry.on(RulesReloaded, hold_rules)
    registry.on(RulesReloaded, deadlines.on_new_rules)
    registry.on(Recalled, missed_results.forget_recalled)
    registry.on(Blocked, deadlines.on_block)
    registry.on(Paused, deadlines.on_pause)
    registry.on(CharacterDeleted, deadlines.on_deletion)
    registry.on(LoggedIn, missed_results.tell_missed)
    registry.on(Moved, deadlines.on_move)
    registry.observe(deadlines.note_pose, Kind.POSE)
    registry.on(Moved, sparring.follow)
    registry.on(LoggedIn, sparring.follow)
    registry.on(LoggedIn, sparring.suggest_practice)
    registry.on(LoggedOut, sparring.follow)
    registry.on(CharacterDeleted, sparring.follow)
