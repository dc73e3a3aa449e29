"""Pages written in Markdown: the built-in ones, and the owner's in `help/` and `news/`."""

from collections.abc import Iterator
from importlib.resources import files

import attrs

from throwdown.engine import Problems, Role, Settings, WorldFiles, fold, listed, read_world, scrub

_READERS = {"": Role.GUEST, "staff": Role.BUILDER} | {r.name.lower(): r for r in Role if r > Role.PLAYER}


@attrs.frozen
class Topic:
    name: str  # what to type after `help`
    title: str
    markdown: str  # without the title
    section: str  # where an index lists it
    role: Role = Role.GUEST  # the least that may read it


Topics = dict[str, Topic]
GUIDES, NEWS = "Guides", "News"


@attrs.frozen
class Library:
    built_in: WorldFiles  # as written, before they are fitted to the game
    help: tuple[Topic, ...]  # the owner's. Of two with one name, the later is meant
    news: tuple[Topic, ...]
    manuals: dict[Role, Topics] = attrs.field(factory=dict, eq=False)  # each is made when first asked for


def key(name: str) -> str:
    """`House_Rules.md` and `house-rules` name one topic."""
    return fold(name.removesuffix(".md").replace("_", " ").replace("-", " "))


def readable(pages: tuple[Topic, ...], role: Role) -> Topics:
    return dict(sorted({key(page.name): page for page in pages if page.role <= role}.items()))


def load_library(world: WorldFiles, _: Settings) -> Library:
    built_in = read_world(files(__package__).joinpath("pages"))
    return Library(built_in, tuple(_pages(world, "help/", GUIDES)), tuple(_pages(world, "news/", NEWS)))


def guides(texts: WorldFiles) -> tuple[Topic, ...]:
    return tuple(_pages(texts, "", GUIDES))


def _pages(texts: WorldFiles, folder_name: str, section: str) -> Iterator[Topic]:
    paths = [path for path in texts if path.lower().startswith(folder_name) and path.endswith(".md")]
    for path in sorted(paths, key=lambda path: path.count("/")):  # a role's own page outranks everyone's
        folder, _, file = path[len(folder_name) :].lower().rpartition("/")
        if folder not in _READERS:  # a misspelt folder must not publish what was meant for staff
            choices = listed(filter(None, _READERS), "or")
            raise Problems(
                f"{path}: a folder in {folder_name} says who may read its pages. Call it {choices}."
            )
        yield _page(key(file), texts[path], section, _READERS[folder])


def _page(name: str, text: str, section: str, role: Role) -> Topic:
    text = scrub(text).strip("\n")
    first, _, rest = text.partition("\n")
    if first.lstrip().startswith("#") and (title := first.strip("# \t")):
        return Topic(name, title, rest.strip("\n"), section, role)
    return Topic(name, name.capitalize(), text, section, role)
