"""The game's own look on the web: world/home.md, world/theme.css and world/logo.*."""

from throwdown.engine import Redirect, Registry, Turn, WebFile, anyone
from throwdown.features.branding.files import Branding, load_branding


def _logo(turn: Turn) -> WebFile | Redirect:
    return turn.data(Branding).logo or Redirect("/static/icon.svg")


def _theme(turn: Turn) -> WebFile:
    return WebFile(turn.data(Branding).theme.encode(), "text/css; charset=utf-8")


def _branding(turn: Turn) -> Branding:
    return turn.data(Branding)


def install(registry: Registry) -> None:
    registry.data(Branding, load_branding)
    registry.view("/logo", _logo, needs=(anyone,), even_if_private=True)
    registry.view("/theme.css", _theme, needs=(anyone,), even_if_private=True)
    registry.panel("head", _branding, "head.html", needs=(anyone,))
    registry.panel("logo", _branding, "logo.html", needs=(anyone,))
    registry.panel("about", _branding, "home.html", needs=(anyone,))
