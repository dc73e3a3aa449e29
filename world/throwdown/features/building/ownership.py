"""Who may change what. A room or a thing has an owner, and an exit goes with the room that it leaves."""

import attrs

from throwdown.engine import (
    Character,
    Exit,
    Index,
    Object,
    Player,
    Power,
    Refused,
    Role,
    Room,
    Turn,
    command,
    require_junior,
)
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.building.limits import BuildingSettings, require_within
from throwdown.features.building.targets import Target, tagged

BUILD = Power("build", Role.BUILDER)
GO_ANYWHERE = Power("teleport to any room", Role.GM)
CHANGE_NPCS = Power("rename and describe NPCs", Role.GM)
CHANGE_ANYTHING = Power("change what others have built", Role.ADMIN)
MOVE_START = Power("choose where new characters arrive", Role.ADMIN)
CHANGE_PLAYERS = Power("rename, describe and examine other players", Role.ADMIN)


@attrs.frozen
class Ownership:
    id: int
    owner: int | None = None  # without one it is the game's
    granted: tuple[int, ...] = ()

    @property
    def holders(self) -> tuple[int, ...]:
        return self.granted if self.owner is None else (self.owner, *self.granted)


OWNERSHIPS_BY_HOLDER = Index(Ownership, lambda ownership: ownership.holders)


def ownership_of(turn: Turn, what: Object) -> Ownership:
    key = what.room if isinstance(what, Exit) else what.id
    return turn.find(Ownership, key) or Ownership(key)


def controls(turn: Turn, what: Object, who: Character | None = None) -> bool:
    """Whether a character, or else the actor, may change it."""
    me = who or turn.me
    return CHANGE_ANYTHING.held_by(me) or (BUILD.held_by(me) and me.id in ownership_of(turn, what).holders)


def require_control(turn: Turn, what: Object) -> None:
    if isinstance(what, Character):
        if what.id != turn.actor:
            (CHANGE_NPCS if what.account is None else CHANGE_PLAYERS)(turn)
            require_junior(turn, what)
        return
    BUILD(turn)
    if not controls(turn, what):
        raise Refused(f"{tagged(what)} is not yours to change. Its owner or an admin can @grant it to you.")


def require_owner(turn: Turn, what: Object) -> None:
    if ownership_of(turn, what).owner != turn.actor and not CHANGE_ANYTHING.held_by(turn.me):
        raise Refused(f"Only the owner of {tagged(what)}, or an admin, can do that.")


def is_welcome(turn: Turn, room: Room, who: Character | None = None) -> bool:
    return not room.flags.isdisjoint(("public", "start")) or controls(turn, room, who)


def require_welcome(turn: Turn, room: Room) -> None:
    """Without this, a new exit, a teleport or a home would be a way round any lock."""
    if not is_welcome(turn, room):
        raise Refused(f"{tagged(room)} is neither public nor yours.")


def claim(turn: Turn, what: Object) -> None:
    _record(turn, Ownership(what.id, turn.me.id), turn.me)


def _record(turn: Turn, ownership: Ownership, holder: Character) -> None:
    turn.add(ownership)
    if not CHANGE_ANYTHING.held_by(holder):
        limit = turn.settings(BuildingSettings).objects_per_builder
        require_within(
            limit, len(turn.ids(OWNERSHIPS_BY_HOLDER, holder.id)), "rooms and things for one builder"
        )


def _as_owner(turn: Turn, what: Object) -> Ownership:
    if isinstance(what, Exit | Character):
        raise Refused("Only rooms and things have owners. An exit goes with the room that it leaves.")
    require_owner(turn, what)
    return ownership_of(turn, what)


def _require_builder(who: Character) -> None:
    if not BUILD.held_by(who):
        raise Refused(f"{who.name} is not a builder. An admin can make them one: @role {who.name}=builder")


@command("@grant <what>=<who>", needs=(BUILD,))
def grant(turn: Turn, what: Target, who: Player) -> None:
    """Let another builder change your room, with its exits, or your thing. It stays yours to destroy."""
    ownership = _as_owner(turn, what)
    _require_builder(who)
    if who.id in ownership.holders:
        raise Refused(f"{who.name} can already change {what.name}.")
    require_within(turn.settings(BuildingSettings).names_per_list, len(ownership.granted) + 1, "grants")
    _record(turn, attrs.evolve(ownership, granted=(*ownership.granted, who.id)), who)
    turn.tell(f"{who.name} can now change {tagged(what)}.")
    turn.notify(who.id, f"You can now change {tagged(what)}.")


@command("@revoke <what>=<who>", needs=(BUILD,))
def revoke(turn: Turn, what: Target, who: Player) -> None:
    """Take back a @grant."""
    ownership = _as_owner(turn, what)
    if who.id not in ownership.granted:
        raise Refused(f"{what.name} was not granted to {who.name}.")
    turn.add(_without(ownership, who.id))
    turn.tell(f"{who.name} can no longer change {tagged(what)}.")


@command("@chown <what>=<who>", needs=(BUILD,))
def chown(turn: Turn, what: Target, who: Player) -> None:
    """Give your room or thing to another builder, for good."""
    ownership = _as_owner(turn, what)
    _require_builder(who)
    _record(turn, attrs.evolve(_without(ownership, who.id), owner=who.id), who)
    turn.tell(f"{who.name} now owns {tagged(what)}.")
    if who.id != turn.actor:
        turn.notify(who.id, f"You now own {tagged(what)}.")


def _without(ownership: Ownership, holder: int) -> Ownership:
    owner = None if ownership.owner == holder else ownership.owner
    return Ownership(ownership.id, owner, tuple(key for key in ownership.granted if key != holder))


def release_ownerships(turn: Turn, event: CharacterDeleted) -> None:
    for ownership in turn.where(OWNERSHIPS_BY_HOLDER, event.character.id):
        turn.add(_without(ownership, event.character.id))
