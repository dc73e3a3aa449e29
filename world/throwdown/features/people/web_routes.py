"""Where characters appear in the portal."""

from throwdown.engine import Registry, anyone, playing
from throwdown.features.people import character_page, directory, pictures


def install(registry: Registry) -> None:
    registry.view(
        "/characters", directory.directory, "characters.html", needs=(anyone,), nav="Characters", order=20
    )
    registry.view("/characters/<name>", character_page.character, "character.html", needs=(anyone,))
    registry.view(
        "/profile", character_page.own_page, needs=(playing,), nav="Profile", menu="account", order=5
    )
    registry.view("/characters/<name>/pictures/<int:number>", pictures.picture_file, needs=(anyone,))
    registry.form_commands(pictures.add)
