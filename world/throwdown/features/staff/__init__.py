"""Roles, moderation and the audit."""

from throwdown.engine import Keep, Power, PowerUsed, Registry, SessionOpened
from throwdown.features.accounts import CharacterDeleted, LoggedIn, LoggingIn, Registering
from throwdown.features.staff import (
    audit,
    characters,
    ejecting,
    moderating,
    notices,
    registration,
    roles,
    sanctions,
)


def install(registry: Registry) -> None:
    registry.settings(registration.StaffSettings)
    registry.index(roles.STAFF_BY_ROLE)
    registry.table("sanction", sanctions.Sanction, sanctions.SANCTIONS)
    registry.table("motd", notices.Motd)
    registry.table("registration", registration.Door)
    registry.table("registration.invitation", registration.Invitation, registration.INVITATIONS_BY_CODE)
    registry.table("registration.redeeming", registration.Redeeming, keep=Keep.CONNECTION)
    registry.history(audit.AUDIT, audit.TOUCHED)
    registry.timers(sanctions.expire, ejecting.drop_frozen, registration.lapse)
    registry.capture(ejecting.FROZEN, ejecting.take_frozen_line)
    registry.filter(sanctions.silence, *sanctions.SILENCED)
    registry.on(PowerUsed, audit.record)
    registry.on(SessionOpened, registration.warn_at_greeting)
    registry.on(Registering, sanctions.bar_registration)
    registry.on(Registering, registration.admit)
    registry.on(LoggingIn, sanctions.bar_login)
    registry.on(LoggedIn, notices.show_motd)
    registry.on(CharacterDeleted, sanctions.forget_account)
    registry.offer(Power, moderating.BY_ADDRESS)
    registry.commands("Account", registration.redeem, audit.audit_me)
    registry.commands(
        "Staff",
        roles.list_staff,
        roles.list_powers,
        roles.set_role,
        moderating.boot,
        moderating.gag,
        moderating.list_gags,
        moderating.ungag,
        moderating.ban,
        moderating.list_bans,
        moderating.unban,
        notices.wall,
        notices.motd,
        notices.set_motd,
        notices.clear_motd,
        notices.hide,
        notices.unhide,
        audit.audit,
        characters.new_password,
        characters.nuke,
        registration.registration,
        registration.invite,
        registration.list_invitations,
        registration.cancel_invitation,
    )
