"""E-mail on the portal. A link from an e-mail only shows a form, since mail scanners open every link."""

from throwdown.engine import Redirect, Registry, Turn, Verbatim, anyone, command, invoke, playing
from throwdown.features.email import digests, password_reset
from throwdown.features.email.address import own_contact
from throwdown.features.email.settings import sends_email


def settings(turn: Turn) -> dict[str, object]:
    return {"contact": own_contact(turn), "sends": sends_email(turn)}


def with_code(turn: Turn, code: str = "") -> dict[str, object]:
    return {"code": code, "sends": sends_email(turn)}


# A visitor can send only commands that are made for forms.


@command("email/forgot <name>", needs=(anyone,))
def forgot(turn: Turn, name: str) -> None:
    invoke(turn, password_reset.forgot, {"name": name})


@command("email/reset <code>=<new>", needs=(anyone,), secret=True)
def reset(turn: Turn, code: str, new: Verbatim) -> None:
    invoke(turn, password_reset.reset, {"code": code, "new": new})
    turn.request(Redirect("/login"))


@command("email/stop <code>", needs=(anyone,), secret=True)
def stop(turn: Turn, code: str) -> None:
    invoke(turn, digests.stop, {"code": code})


def install(registry: Registry) -> None:
    registry.form_commands(forgot, reset, stop)
    registry.panel("account", settings, "email_settings.html", needs=(playing,), order=30)
    registry.panel("login", with_code, "forgot_link.html", needs=(anyone,))
    registry.view("/email/confirm", with_code, "email_confirm.html", needs=(playing,))
    for path, template, posts in (
        ("/reset", "password_reset.html", ""),
        ("/email/stop/<code>", "email_stop.html", "email/stop"),
    ):
        registry.view(path, with_code, template, needs=(anyone,), posts=posts, even_if_private=True)
