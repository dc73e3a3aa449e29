"""The owner's world files, as text."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from throwdown.mistakes import Mistakes
from throwdown.problems import Problems

STARTER_WORLD = files("throwdown").joinpath("starter")

WorldFiles = dict[str, str]
"""The text of each file in a world folder, by its path there: `skills.toml`, `help/theme.md`."""


def read_text(file: Traversable) -> str:
    """Text copied from a web page has no-break spaces, which TOML would refuse and nobody can see."""
    try:
        return file.read_text(encoding="utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
    except UnicodeDecodeError as error:
        raise Problems(f"{file}: this is not UTF-8 text. Save it again as UTF-8.") from error
    except OSError as error:
        raise Problems(f"{file}: {error.strerror}.") from error


def read_world(folder: Traversable) -> WorldFiles:
    texts, mistakes = {}, Mistakes()
    for name, file in _walk(folder, ""):
        with mistakes.noted():
            texts[name] = read_text(file)
    mistakes.finish()
    return texts


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith((".toml", ".md")):
            yield prefix + entry.name, entry
