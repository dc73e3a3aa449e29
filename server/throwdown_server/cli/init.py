"""`throwdown init`: a game folder that explains itself."""

import shlex

import click

from throwdown.owner_files.first_config import first_config
from throwdown.owner_files.problems import Problems
from throwdown.owner_files.world import KITS, STARTER_KIT, kit_names, read_text
from throwdown_server.folder import GameFolder

_LONGEST_NAME = 80
_ABOUT_PLUGINS = """\
Each Python file here is a plugin, with a function install(registry). The manual's plugins page builds one.
A plugin can do anything that the server can, so use only code that you trust.
To switch one off, put _ before its name. Its records are kept.
"""


def game_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise click.BadParameter(f"a game's name has 1 to {_LONGEST_NAME} printable characters.")
    return name


def ask(folder: GameFolder, name: str | None, kit: str | None) -> tuple[str | None, str | None]:
    """Prompt for whichever of the two was not given, and is not in the folder already."""
    if not (name or folder.config.exists()):
        name = click.prompt("What is your game called", default="Throwdown", value_proc=game_name)
    if not (kit or folder.world.exists()):
        click.echo("A kit has rules, characters and a small map, all yours to change.")
        for each in kit_names():
            click.echo(f"  {each:<10} {_about(each)}")
        kits = click.Choice(kit_names(), case_sensitive=False)
        kit = click.prompt("Which kit", default=STARTER_KIT, type=kits, show_choices=False)
    return name, kit


def _about(kit: str) -> str:
    """A kit's ruleset.toml opens with a line about it."""
    own = KITS.joinpath(kit).joinpath("ruleset.toml")
    if own.is_file():
        return read_text(own).partition("\n")[0].lstrip("# ")
    setting = "A space station" if kit == STARTER_KIT else "Smugglers and sea-witches"
    return f"{setting}, with the published rules: throws of the fingers, and six-sided dice."


def init(folder: GameFolder, kit: str | None = None, name: str | None = None) -> str:
    if kit and folder.world.exists():
        raise Problems(
            f"{folder.world} is there already, and is kept. Name a new folder with --game,"
            f" or set this game aside with: throwdown start-over --world {kit}"
        )
    if name and folder.config.exists():
        raise Problems(f"{folder.config} is there already, and is kept. Set the name in it, under [game].")
    folder.make()
    missing = [part for part in folder.owners_parts if not part.exists()]
    if folder.config in missing:
        folder.config.write_text(first_config(name or ""), encoding="utf-8")
    if folder.world in missing:
        folder.copy_starter_world(kit)
    if folder.plugins in missing:
        folder.plugins.mkdir()
        (folder.plugins / "README.txt").write_text(_ABOUT_PLUGINS, encoding="utf-8")
    done = [f"{'Wrote' if part in missing else 'Kept'} {part}" for part in folder.owners_parts]
    return "\n".join([*done, how_to_play(folder)])


def how_to_play(folder: GameFolder) -> str:
    return f"To play: throwdown serve --game {shlex.quote(str(folder.path))}"
