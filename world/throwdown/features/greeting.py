"""world/greeting.txt, which a connection sees in place of the game's name and tagline."""

import attrs

from throwdown.engine import Problems, Registry, Settings, WorldFiles, parse_markup, plain, scrub

FILE = "greeting.txt"

_LONGEST = 8000


@attrs.frozen
class Greeting:
    text: str


def _load(files: WorldFiles, _: Settings) -> Greeting:
    text = files.get(FILE, "")
    if len(text) > _LONGEST:
        raise Problems(f"{FILE}: this has {len(text):,} characters, and the limit is {_LONGEST:,}.")
    # A drawing keeps its backslashes and percent signs: only a line with a colour code is read as markup.
    rows = (scrub(row.expandtabs()).rstrip() for row in text.splitlines())
    drawn = "\n".join(parse_markup(row) if "%x" in row or "[ansi(" in row else row for row in rows)
    return Greeting(drawn.strip("\n") if plain(drawn).strip() else "")


def install(registry: Registry) -> None:
    registry.data(Greeting, _load)
