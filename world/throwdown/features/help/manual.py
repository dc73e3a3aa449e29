"""All the help that one role may read: the pages, each group of commands, and each command."""

from collections.abc import Iterable

import attrs

from throwdown.engine import Command, Role, Turn, least_role
from throwdown.features.help.game_facts import commands_in_use, fitted_pages, reworded
from throwdown.features.help.topics import Library, Topic, Topics, guides, key, readable

GROUPS = "Commands"


def manual(turn: Turn, role: Role) -> Topics:
    library = turn.data(Library)
    if role not in library.manuals:
        pages = readable((*guides(fitted_pages(turn, library.built_in)), *library.help), role)
        library.manuals[role] = _compile(turn, pages, role)
    return library.manuals[role]


def stem(command: Command) -> str:
    return command.name.partition("/")[0]


def described(command: Command) -> str:
    """One command's help, as Markdown."""
    role = least_role(command)
    notes = (
        f"Also: {', '.join(map(_code, command.aliases))}." if command.aliases else "",
        f"Needs the {role.label} role." if role > Role.PLAYER else "",
    )
    usages = "\n".join(("```", *command.usages, "```"))
    return _paragraphs(usages, " ".join((command.summary, *filter(None, notes))), _details(command))


def _details(command: Command) -> str:
    return command.help.partition("\n\n")[2]


def _compile(turn: Turn, pages: Topics, role: Role) -> Topics:
    topics = dict(pages)
    for group, commands in commands_in_use(turn).items():
        families: dict[str, list[Command]] = {}
        for command in commands:
            if least_role(command) <= role:
                families.setdefault(stem(command), []).append(command)
        for name, family in families.items():
            _merge(topics, Topic(name, name, reworded(turn, _paragraphs(*map(described, family))), group))
        if families:
            overview = _mentions(families) if key(group) in topics else _summaries(families.values())
            _merge(topics, Topic(group.lower(), group, reworded(turn, overview), GROUPS))
    return topics


def _merge(topics: Topics, topic: Topic) -> None:
    """Topics with one name are read as one."""
    if earlier := topics.get(key(topic.name)):
        topic = attrs.evolve(earlier, markdown=_paragraphs(earlier.markdown, topic.markdown))
    topics[key(topic.name)] = topic


def _mentions(names: Iterable[str]) -> str:
    return "Commands: " + ", ".join(f"[{name}]({name}.md)" for name in names) + "."


def _summaries(families: Iterable[list[Command]]) -> str:
    return "\n".join(
        f"- [{_code(command.usages[0])}]({stem(command)}.md): {command.summary}"
        for family in families
        for command in family
    )


def _code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
