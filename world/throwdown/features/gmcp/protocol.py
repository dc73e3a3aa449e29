"""Answers what a client's program says, in GMCP's terms. docs/gmcp.md lists it all."""

from throwdown.engine import USUAL_MODULES, Subscription, Turn
from throwdown.features.gmcp import login_data, tickets
from throwdown.features.gmcp.subscriptions import push

_MOST_MODULES = 100
_MODULE_LIST = 'a list of modules, such as ["Char 1", "Room 1"]'
_TAKES = {
    "core.hello": '{"client": ..., "version": ...}',
    "core.supports.set": _MODULE_LIST,
    "core.supports.add": _MODULE_LIST,
    "core.supports.remove": _MODULE_LIST,
    "char.login.credentials": '{"account": ..., "password": ...}',
    "throwdown.session.resume": '{"ticket": ...}',
}


def answer(turn: Turn, package: str, payload: object) -> None:
    """Packages that the game does not know are ignored, since clients offer many."""
    match (name := package.lower()), payload:
        case "core.ping", _:
            push(turn, turn.session.id, "Core.Ping", None)
        case "core.hello" | "char.login.credentials", dict() if name == "core.hello" or not payload:
            pass
        case "core.supports.set", list(entries) if _are_modules(entries):
            _subscribe(turn, _modules(entries))
        case "core.supports.add", list(entries) if _are_modules(entries):
            _subscribe(turn, _subscribed(turn) | _modules(entries))
        case "core.supports.remove", list(entries) if _are_modules(entries):
            _subscribe(turn, _subscribed(turn) - _modules(entries))
        case "throwdown.refresh", _ if turn.actor is not None:
            login_data.send_all(turn)
        case "throwdown.session.resume", {"ticket": str(ticket)}:
            tickets.resume(turn, ticket)
        case _ if name in _TAKES:
            refuse(turn, package, f"It takes {_TAKES[name]}.")


def refuse(turn: Turn, package: str, reason: str) -> None:
    push(turn, turn.session.id, "Throwdown.Error", {"package": package, "message": reason})


def subscribe_by_default(turn: Turn) -> None:
    if turn.find(Subscription, turn.session.id) is None:
        _subscribe(turn, set(USUAL_MODULES))


def _are_modules(entries: list[object]) -> bool:
    return all(isinstance(entry, str) and entry.strip() and len(entry) < 100 for entry in entries)


def _modules(entries: list[str]) -> set[str]:
    return {entry.split()[0].lower() for entry in entries}


def _subscribed(turn: Turn) -> set[str]:
    found = turn.find(Subscription, turn.session.id)
    return set(found.modules if found else ())


def _subscribe(turn: Turn, modules: set[str]) -> None:
    if len(modules) > _MOST_MODULES:
        refuse(turn, "Core.Supports", f"A client may ask for at most {_MOST_MODULES} modules.")
        return
    added = modules - _subscribed(turn)
    turn.add(Subscription(turn.session.id, tuple(sorted(modules))))
    if turn.actor is not None and added:
        login_data.send_all(turn)
    elif "char.login" in added:
        push(turn, turn.session.id, "Char.Login.Default", {"type": ["password-credentials"]})
