"""Who is connected."""

from throwdown.engine import Page, Session, Turn, anyone, brief, command, counted, lines, table


@command("WHO [<page>]", needs=(anyone,))
def who(turn: Turn, page: int = 1) -> None:
    """List who is connected."""
    online = turn.online()
    shown = Page(page, len(online), "WHO {}", size=100)
    rows = []
    for one in shown.of(online):
        since = min(turn.get(Session, key).opened for key in turn.presence.sessions(one.id))
        rows.append((one.name, brief(turn.now - since), brief(turn.idle_seconds(one))))
    total = f"{counted(len(online), 'player')} connected."
    turn.tell(lines(table(("Name", "On for", "Idle"), rows), total, shown.footer))
