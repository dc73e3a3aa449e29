"""Data for the panels of GMCP clients and the web client. It never shows more than the text would."""

from throwdown.engine import Character, Exit, Keep, Registry, Room, Session, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn, LoggedOut
from throwdown.features.channels import Channel
from throwdown.features.gmcp import channels, login_data, room_info, tickets, vitals
from throwdown.features.gmcp.protocol import answer, refuse, subscribe_by_default
from throwdown.features.gmcp.subscriptions import USUAL_MODULES, Subscription, covers
from throwdown.features.messaging.membership import Membership
from throwdown.features.sheets import OwnSheet

__all__ = ["USUAL_MODULES", "Subscription", "answer", "covers", "refuse", "subscribe_by_default"]


def _character_changed(turn: Turn, old: Character | None, new: Character | None) -> None:
    if turn.all(Subscription) and room_info.outwardly(old) != room_info.outwardly(new):
        for panel in (room_info, vitals, channels):
            panel.character_changed(turn, old, new)


def install(registry: Registry) -> None:
    registry.settings(tickets.TicketSettings)
    registry.table("subscription", Subscription, keep=Keep.CONNECTION)
    registry.table("ticket", tickets.ResumeTicket, tickets.TICKETS_BY_DIGEST, tickets.TICKETS_BY_CHARACTER)
    registry.timers(tickets.expire)
    registry.on(LoggedIn, tickets.issue)
    registry.on(LoggedIn, lambda turn, _: login_data.send_all(turn))
    registry.on(LoggedOut, tickets.logged_out)
    registry.on(CharacterDeleted, tickets.forget)
    registry.watch(Session, tickets.session_changed)
    registry.watch(Session, room_info.session_changed)
    registry.watch(Character, _character_changed)
    registry.watch(OwnSheet, vitals.sheet_changed)
    registry.watch(Room, room_info.room_changed)
    registry.watch(Exit, room_info.exit_changed)
    registry.watch(Channel, channels.channel_changed)
    registry.watch(Membership, channels.membership_changed)
