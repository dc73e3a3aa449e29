"""Locks on exits and things. Any one of a lock's keys opens it."""

import re

import attrs

from throwdown.engine import (
    PLAYERS_BY_NAME,
    Character,
    DataLoaded,
    Exit,
    Object,
    Problems,
    Refused,
    Role,
    Room,
    Thing,
    Turn,
    choose_word,
    command,
    did_you_mean,
    excerpt,
    find_player,
    fold,
    listed,
    players_called,
)
from throwdown.features.building.limits import BuildingSettings, require_within
from throwdown.features.building.ownership import BUILD, require_control
from throwdown.features.building.targets import Target, tagged
from throwdown.features.rooms import FILE, BeforeExit, BeforeHandover, ExitLoaded
from throwdown.features.sheets import find_clearance, ruleset, sheet_of

_ROLES = {role.name.lower(): role for role in Role if role is not Role.GUEST}


@attrs.frozen
class Lock:
    id: int
    role: Role | None = None  # the lowest that passes, as with the clearance
    clearance: str | None = None
    characters: tuple[int, ...] = ()


def opens(turn: Turn, lock: Lock, character: Character) -> bool:
    if character.id in lock.characters or (lock.role is not None and character.role >= lock.role):
        return True
    rules = ruleset(turn)
    if lock.clearance not in rules.clearances or character.role is Role.GUEST:
        return False
    return (
        rules.clearance(sheet_of(turn, character.id))
        in rules.clearances[rules.clearances.index(lock.clearance) :]
    )


def keyholders(turn: Turn, lock: Lock) -> list[str]:
    return [one.name for key in lock.characters if (one := turn.find(Character, key))]


def _ranks(lock: Lock) -> list[str]:
    role = [] if lock.role is None else [f"the {lock.role.label} role"]
    return role + ([f"{lock.clearance} clearance"] if lock.clearance else [])


def keys_of(turn: Turn, lock: Lock) -> str:
    return listed(_ranks(lock) + keyholders(turn, lock), "or") or "nobody"


def _require_open(turn: Turn, what: Object) -> None:
    if (lock := turn.find(Lock, what.id)) and not opens(turn, lock, turn.me):
        needs = f": it takes {listed(_ranks(lock), 'or')}" if _ranks(lock) else ""  # who has a key is private
        raise Refused(f"{what.name} is locked{needs}.")


def guard_exit(turn: Turn, event: BeforeExit) -> None:
    _require_open(turn, event.exit)


def guard_thing(turn: Turn, event: BeforeHandover) -> None:
    if turn.find(Room, event.thing.holder):
        _require_open(turn, event.thing)


def _with_key(turn: Turn, lock: Lock, typed: str) -> Lock:
    """A bare word is a role, else a clearance, else a character, so no player's name can take a lock over."""
    kind, _, word = (part.strip() for part in typed.rpartition(":"))
    clearances = ruleset(turn).clearances
    if kind:
        kind = choose_word(kind, ("role", "clearance", "character"), "kind of key")
    elif fold(word) in _ROLES:
        kind = "role"
    elif fold(word) in map(fold, clearances):
        kind = "clearance"
    elif not players_called(turn, word):
        hint = did_you_mean(word, [*_ROLES, *clearances]) or " Name those who may pass, with commas between."
        raise Refused(f'"{excerpt(word)}" is not a role, a clearance or a character.{hint}')
    if kind == "role":
        role = _ROLES[choose_word(word, _ROLES, "role")]
        return attrs.evolve(lock, role=min(role, lock.role or role))
    if kind == "clearance":
        both = (find_clearance(turn, word), lock.clearance)
        return attrs.evolve(lock, clearance=next(name for name in clearances if name in both))
    return attrs.evolve(lock, characters=tuple(sorted({*lock.characters, find_player(turn, word).id})))


@command("@lock <what>=<keys>", needs=(BUILD,))
def lock_up(turn: Turn, what: Target, keys: str) -> None:
    """Say who may take an exit, or pick up a thing: `@lock Vault=Blue, gm, Bo`

    A key is a clearance or a role, which admits those above it too, or a character. Any one key is enough.
    For a character who is named like a clearance, write *Blue.
    """
    if not isinstance(what, Exit | Thing):
        raise Refused("Only exits and things have locks. To close a room, lock the exits that lead to it.")
    require_control(turn, what)
    typed = [key.strip() for key in re.split("[,|]", keys) if key.strip()]
    if not typed:
        raise Refused("Name at least one key: a clearance, a role or a character.")
    require_within(turn.settings(BuildingSettings).names_per_list, len(typed), "keys")
    lock = Lock(what.id)
    for key in typed:
        lock = _with_key(turn, lock, key)
    turn.tell(f"{tagged(what)} is locked to all but {keys_of(turn, turn.add(lock))}.")


@command("@unlock <what>", needs=(BUILD,))
def unlock(turn: Turn, what: Target) -> None:
    """Take the lock off an exit or a thing."""
    require_control(turn, what)
    if (lock := turn.find(Lock, what.id)) is None:
        raise Refused(f"{what.name} is not locked.")
    turn.delete(lock)
    turn.tell(f"{tagged(what)} is unlocked.")


def lock_from_entry(turn: Turn, event: ExitLoaded) -> None:
    entry, lock = event.entry, Lock(event.exit.id, _ROLES.get(event.entry.role or ""))
    if (entry.role, entry.clearance, entry.characters) == (None, None, None):
        turn.delete(turn.find(Lock, lock.id))
        return
    try:
        lock = lock if entry.clearance is None else _with_key(turn, lock, f"clearance:{entry.clearance}")
    except Refused as mistake:
        event.reader.problem(FILE, event.where, str(mistake))
    for name in entry.characters or ():
        if found := turn.where(PLAYERS_BY_NAME, fold(name)):
            lock = attrs.evolve(lock, characters=(*lock.characters, found[0].id))
        else:
            event.reader.problem(FILE, event.where, f'this game has no character called "{excerpt(name)}".')
    turn.add(lock)


def check_clearances(turn: Turn, _: DataLoaded) -> None:
    known = ruleset(turn).clearances
    problems = [
        f'rules.toml has no clearance "{lock.clearance}", but {tagged(what)} is locked with it.'
        f" While the game has that clearance, @lock #{what.id} afresh or @unlock it."
        for lock in turn.all(Lock)
        if lock.clearance and lock.clearance not in known
        if (what := turn.find(Exit, lock.id) or turn.find(Thing, lock.id))
    ]
    if problems:
        raise Problems(*problems)
