"""Who may use a command."""

import attrs

from throwdown.engine.commands import Command
from throwdown.engine.model import Character, Role
from throwdown.engine.refusal import Refused
from throwdown.engine.turn import Turn


def anyone(turn: Turn) -> None:
    """Logged in or not."""


def logged_out(turn: Turn) -> None:
    if turn.actor is not None:
        raise Refused(f"You are already playing {turn.me.name}. LOGOUT first.")


def visiting(turn: Turn) -> None:
    """Logged in, if only as a guest."""
    if turn.actor is None:
        raise Refused("Log in first: connect <name> <password>, or create <name> <password>.")


def playing(turn: Turn) -> None:
    visiting(turn)
    if turn.me.role is Role.GUEST:
        raise Refused("Guests can look and chat. For the rest, LOGOUT and then create <name> <password>.")


@attrs.frozen
class Power:
    """A staff power, held by one role and all above it. Use it as a guard, or call it part-way."""

    does: str  # completes "You may not ..."
    role: Role

    def held_by(self, character: Character) -> bool:
        return character.role >= self.role

    def __call__(self, turn: Turn) -> None:
        visiting(turn)
        if not self.held_by(turn.me):
            raise Refused(f"Permission denied: it takes the {self.role.label} role to {self.does}.")
        turn.used_power = True


def least_role(command: Command) -> Role:
    roles = [need.role for need in command.needs if isinstance(need, Power)]
    return max(roles, default=Role.PLAYER if playing in command.needs else Role.GUEST)
