"""A character's own name, health and sheet. A conflict changes a sheet only at its last beat."""

from collections.abc import Collection
from typing import Any

from throwdown.engine import Character, Role, Turn, plain
from throwdown.features.gmcp.subscriptions import push, subscribers
from throwdown.features.scenes import Scene
from throwdown.features.sheets import OwnSheet, SceneHarm, keeps_own_harm, ruleset, sheet_of, sheet_record
from throwdown.ruleset import Cell


def send(turn: Turn, me: Character, sessions: Collection[int]) -> None:
    for session in subscribers(turn, "Char.Name", sessions):
        push(turn, session, "Char.Name", {"name": me.name})
    if me.role is not Role.GUEST:
        _send_sheet(turn, me, sessions)


def _send_sheet(turn: Turn, me: Character, sessions: Collection[int]) -> None:
    """As it is where they stand, whoever's turn this is: a slow scene keeps its own harm."""
    with turn.acting_as(me.id, me.room):
        _push_sheet(turn, me, sessions)


def _push_sheet(turn: Turn, me: Character, sessions: Collection[int]) -> None:
    for session in subscribers(turn, "Char.Vitals", sessions):
        sheet = sheet_record(turn, me, me)
        vitals = {key: sheet[key] for key in ("hp", "max_hp", "band", "penalty_dice", "ko")}
        push(turn, session, "Char.Vitals", vitals | {"maxhp": sheet["max_hp"]})  # as clients' gauges spell it
    for session in subscribers(turn, "Throwdown.Sheet", sessions):
        push(turn, session, "Throwdown.Sheet", sheet_record(turn, me, me) | _view(turn, me))


def _view(turn: Turn, me: Character) -> dict[str, object]:
    """The sheet in a form that a client can draw without knowing the rules."""
    rules, sheet = ruleset(turn), sheet_of(turn, me.id)
    sections = [
        {"title": each.title, "headers": each.headers, "rows": [list(map(_cell, row)) for row in each.rows]}
        for each in rules.view(sheet)
        if each.rows
    ]
    return {"wound": rules.health(sheet).wound, "sections": sections}


def _cell(cell: str | Cell) -> dict[str, str]:
    if isinstance(cell, str):
        return {"text": plain(cell)}
    return {"text": plain(cell.text)} | ({"command": cell.command} if cell.command else {})


def character_changed(turn: Turn, old: Character | None, new: Character | None) -> None:
    if old and new and old.name != new.name:
        send(turn, new, turn.presence.sessions(new.id))
    elif old and new and old.room != new.room and any(keeps_own_harm(turn, one.room) for one in (old, new)):
        _resend(turn, new)


def harm_changed(turn: Turn, old: SceneHarm[Any] | None, new: SceneHarm[Any] | None) -> None:
    if (harm := new or old) and (me := turn.find(Character, harm.character)) and me.room == harm.room:
        _resend(turn, me)


def scene_changed(turn: Turn, old: Scene | None, new: Scene | None) -> None:
    def is_slow(scene: Scene | None) -> bool:
        return scene is not None and scene.slow and scene.ended is None

    if (scene := new or old) and is_slow(old) != is_slow(new):
        for who in turn.audience(scene.room):
            _resend(turn, turn.get(Character, who))


def _resend(turn: Turn, me: Character) -> None:
    if me.role is not Role.GUEST:
        _send_sheet(turn, me, turn.presence.sessions(me.id))


def sheet_changed(turn: Turn, old: OwnSheet[Any, Any] | None, new: OwnSheet[Any, Any] | None) -> None:
    if (own := new or old) and (sessions := turn.presence.sessions(own.id)):
        _send_sheet(turn, turn.get(Character, own.id), sessions)
