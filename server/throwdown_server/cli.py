"""The `throwdown` command. Each verb imports what it needs itself, so that all of them start quickly."""

import logging
import os
from pathlib import Path

import click

from throwdown.problems import Problems
from throwdown_server.folder import GameFolder


class _Verbs(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Problems as problems:
            click.echo(problems, err=True)
            ctx.exit(1)


game_option = click.option(
    "--game",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="game",
    metavar="DIR",
    show_default=True,
    callback=lambda _context, _option, path: GameFolder(path.expanduser().absolute()),
    help="The folder that holds the game.",
)


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="throwdown")
def main() -> None:
    """Run and look after a Throwdown game."""
    os.umask(0o077)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")


@main.command()
@game_option
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The telnet port; 0 picks a free one."
)
@click.option(
    "--web-port", type=click.IntRange(0, 65535), metavar="N", help="The web port; 0 picks a free one."
)
@click.option("--set", "overrides", multiple=True, metavar="SECTION.KEY=VALUE", help="Override a setting.")
def serve(folder: GameFolder, overrides: tuple[str, ...], **ports: int | None) -> None:
    """Run the game until Ctrl-C or SIGTERM. A missing or empty folder gets the starter world."""
    from throwdown_server.gateway import start

    chosen = [f"network.{key}={port}" for key, port in ports.items() if port is not None]
    start.serve(folder, [*overrides, *chosen])
