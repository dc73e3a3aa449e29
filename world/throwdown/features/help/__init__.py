"""Help, made from each command's usage and docstring."""

from throwdown.engine import (
    Command,
    Refused,
    Registry,
    Role,
    Turn,
    anyone,
    command,
    did_you_mean,
    excerpt,
    heading,
    lines,
    link,
    strong,
)
from throwdown.engine.guards import least_role


@command("help [<topic>]", needs=(anyone,), aliases=("+help", "@help", "?"))
def show_help(turn: Turn, topic: str = "") -> None:
    """Read about a command or a topic."""
    role = Role.PLAYER if turn.actor is None else max(turn.me.role, Role.PLAYER)
    if not topic:
        listing = (
            f"{strong(name + ':')} "
            + ", ".join(link(c.name, f"help {c.name}") for c in commands if least_role(c) <= role)
            for name, commands in turn.state.registry.topics.items()
        )
        turn.tell(lines(heading("Help"), *listing))
    elif family := turn.state.vocabulary.family(topic):
        turn.tell(lines(*map(_page, family)))
    else:
        raise Refused(
            f'There is no help on "{excerpt(topic)}".{did_you_mean(topic, turn.state.vocabulary.by_name)}'
        )


def _page(subject: Command) -> str:
    return lines(heading(subject.name), *map(strong, subject.usages), subject.help)


def install(registry: Registry) -> None:
    registry.commands("Help", show_help)
