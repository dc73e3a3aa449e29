"""A scene's title, summary, privacy, pace and setting. Any participant may change them."""

import attrs

from throwdown.engine import (
    Kind,
    Message,
    Prose,
    Refused,
    Room,
    Title,
    Turn,
    check_length,
    command,
    plain,
    playing,
)
from throwdown.features.scenes.model import SCENE, BeforePaceChange, Scene, SceneSettings
from throwdown.features.scenes.start_end import end_if_quiet, quiet_limit
from throwdown.features.scenes.storage import (
    announce,
    audience,
    here_or_latest,
    last_entry_id,
    numbered,
    own,
    save,
    unshared,
    with_byline,
)
from throwdown.features.speech import mark_spoofs


def _scene_and_text(turn: Turn, typed: str) -> tuple[Scene, str]:
    """`12=text` names a scene. Any other `=` is part of the text."""
    number, equals, text = typed.partition("=")
    if equals and number.strip().removeprefix("#").isdecimal():
        return own(turn, numbered(turn, number.strip())), text.strip()
    return own(turn, here_or_latest(turn)), typed


def _rewrite(turn: Turn, scene: Scene, what: str, text: str) -> None:
    """The text is a player's own, so it goes out as their words, past gags and blocks."""
    news = f"{turn.mark(SCENE, scene.id)} {turn.me.name} " + (
        f"sets the {what}: {mark_spoofs(turn, text)}" if text else f"clears the {what}."
    )
    turn.send(Message(news, Kind.OOC, turn.me), audience(turn, scene) | {turn.me.id})
    if any(one.shares for one in scene.cast.values()):
        announce(
            turn, scene, f"That changes what was shared, so each of you must +scene/share {scene.id} again."
        )
    save(turn, unshared(scene))


@command("+scene/title <text:[number=]title>", needs=(playing,))
def title(turn: Turn, text: Title) -> None:
    """Give a title to the scene here, or your latest, or the one whose number you put in front."""
    scene, text = _scene_and_text(turn, text)
    scene = attrs.evolve(scene, title=mark_spoofs(turn, text))
    _rewrite(turn, with_byline(turn, scene, "title"), "title", text)


@command("+scene/summary <text:[number=]summary>", needs=(playing,))
def summarise(turn: Turn, text: Prose) -> None:
    """Say what happened in the scene here, or your latest, or the one whose number you put in front."""
    scene, text = _scene_and_text(turn, text)
    check_length(len(plain(text)), turn.settings(SceneSettings).summary_characters, "a summary")
    scene = attrs.evolve(scene, summary=mark_spoofs(turn, text))
    _rewrite(turn, with_byline(turn, scene, "summary"), "summary", text)


@command("+scene/private", needs=(playing,))
def make_private(turn: Turn) -> None:
    """Take the scene off the public list. Only its participants and those they invite can catch up on it."""
    if (scene := own(turn)).private:
        raise Refused("The scene is already private.")
    announce(turn, save(turn, attrs.evolve(scene, private=True)), f"{turn.me.name} makes the scene private.")


@command("+scene/open", needs=(playing,), aliases=("+scene/public",))
def make_open(turn: Turn) -> None:
    """List the scene in `+scenes`, for anyone to join. Newcomers cannot read what was posed in private."""
    if not (scene := own(turn)).private:
        raise Refused("The scene is already open.")
    scene = save(turn, attrs.evolve(scene, private=False, open_after=last_entry_id(turn, scene)))
    announce(turn, scene, f"{turn.me.name} opens the scene to anyone.")


def _set_pace(turn: Turn, *, slow: bool, meaning: str) -> None:
    turn.emit_event(BeforePaceChange(own(turn), slow))
    scene = save(turn, attrs.evolve(own(turn), slow=slow))
    turn.schedule(end_if_quiet, scene.id, quiet_limit(turn, scene))
    announce(turn, scene, f"{turn.me.name} sets {meaning}")


@command("+scene/slow", needs=(playing,))
def make_slow(turn: Turn) -> None:
    """Play over days. Conflicts wait a day for their answers, and the scene stays up between visits."""
    _set_pace(turn, slow=True, meaning="a slow pace: pose when you can, and conflicts will wait.")


@command("+scene/live", needs=(playing,), aliases=("+scene/fast",))
def make_live(turn: Turn) -> None:
    """Go back from a slow pace to playing in one sitting."""
    _set_pace(turn, slow=False, meaning="a live pace.")


def _own_temporary(turn: Turn) -> Scene:
    if not (scene := own(turn)).temporary:
        raise Refused("Only a temporary room can be changed like that. +scene/temp makes one.")
    return scene


@command("+scene/place <name>", needs=(playing,), aliases=("+scene/location",))
def name_place(turn: Turn, name: Title) -> None:
    """Name your scene's temporary room."""
    scene = _own_temporary(turn)
    if not (name := mark_spoofs(turn, plain(name).strip())):
        raise Refused("A place needs a name.")
    turn.change(turn.get(Room, turn.place), name=name)
    _rewrite(turn, with_byline(turn, attrs.evolve(scene, place=name), "place"), "place", name)


@command("+scene/desc <text>", needs=(playing,), aliases=("+scene/set",))
def describe_place(turn: Turn, text: Prose) -> None:
    """Describe your scene's temporary room."""
    _rewrite(turn, _own_temporary(turn), "description", text)
    turn.change(turn.get(Room, turn.place), description=mark_spoofs(turn, text))
