"""Pages written in Markdown: the built-in ones, and the owner's in `help/` and `news/`."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from importlib.resources import files

import attrs

from throwdown.engine import Problems, Role, Settings, WorldFiles, fold, listed, read_world, scrub

_READERS = {"": Role.GUEST, "staff": Role.BUILDER} | {r.name.lower(): r for r in Role if r > Role.PLAYER}
_OTHER_LOCKS = {
    "player",
    "guest",
    "private",
    "secret",
    "hidden",
    "wizard",
    "wiz",
    "dm",
    "gamemaster",
    "mod",
    "moderator",
    "storyteller",
}
_ALIKE = 0.8  # one wrong letter in five


@attrs.frozen
class Topic:
    name: str  # what to type after `help`
    title: str
    markdown: str  # without the title
    section: str  # where an index lists it
    role: Role = Role.GUEST  # the least that may read it
    folder: str = ""  # where the owner has sorted it, less any role's folder


Topics = dict[str, Topic]
GUIDES, NEWS = "Guides", "News"


@attrs.frozen
class Library:
    built_in: WorldFiles  # as written, before they are fitted to the game
    help: tuple[Topic, ...]  # the owner's. Of two with one name, the later is meant
    news: tuple[Topic, ...]
    manuals: dict[Role, Topics] = attrs.field(factory=dict, eq=False)  # each is made when first asked for


def key(name: str) -> str:
    """A topic's name for comparing, so that `House_Rules.md` and `house-rules` are one."""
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
    placed = sorted((_place(path, folder_name), path) for path in paths)  # a role's page outranks everyone's
    folders: dict[tuple[Role, str], str] = {}
    for (role, folder), path in placed:
        name = key(path.rpartition("/")[2].lower())
        if folders.setdefault((role, name), folder) != folder:
            raise Problems(f'{path}: another folder has a page called "{name}". Rename one of them.')
        yield attrs.evolve(_page(name, texts[path], section, role), folder=folder)


def _place(path: str, top: str) -> tuple[Role, str]:
    """Who may read a page, and its other folders. A misspelt role must not publish staff's pages."""
    folders, choices = path[len(top) :].lower().split("/")[:-1], listed(filter(None, _READERS), "or")
    sorting = [folder for folder in folders if folder not in _READERS]
    if sorting and top != "news/":
        raise Problems(f"{path}: a folder in {top} says who may read its pages. Call it {choices}.")
    for folder in filter(_looks_like_a_lock, sorting):
        raise Problems(
            f'{path}: "{folder}" looks like a lock, but anyone could read it. To lock it, call it {choices}.'
            " To only sort pages, give it another name."
        )
    return max((_READERS.get(folder, Role.GUEST) for folder in folders), default=Role.GUEST), "/".join(
        sorting
    )


def _looks_like_a_lock(folder: str) -> bool:
    words = re.findall("[a-z]+", fold(folder))
    whole = "".join(words)
    if whole.removesuffix("s").removesuffix("only") in _OTHER_LOCKS:
        return True
    return any(
        word.startswith(role)
        or sorted(word) == sorted(role)
        or SequenceMatcher(None, word, role).ratio() >= _ALIKE
        for word in (*words, whole)
        for role in filter(None, _READERS)
    )


def _page(name: str, text: str, section: str, role: Role) -> Topic:
    text = scrub(text).strip("\n")
    first, _, rest = text.partition("\n")
    if first.lstrip().startswith("#") and (title := first.strip("# \t")):
        return Topic(name, title, rest.strip("\n"), section, role)
    return Topic(name, name.capitalize(), text, section, role)
