"""Talking and posing in a room."""

from throwdown.engine import (
    Kind,
    Line,
    Message,
    Nearby,
    Prose,
    Refused,
    Registry,
    Turn,
    command,
    plain,
    playing,
    visiting,
)

SAYS = Line(actor='You say, "{text}"', room='{actor} says, "{text}"', kind=Kind.POSE)


def voiced(name: str, text: str, verb: str = "says") -> str:
    """`hi` as speech, `:waves` as a pose, and `;'s hand` as a pose with no space."""
    if len(text) > 1 and text[0] == ":":
        return f"{name} {text[1:].lstrip()}"
    if len(text) > 1 and text[0] == ";":
        return name + text[1:]
    return f'{name} {verb}, "{text}"'


def is_pose(text: str) -> bool:
    return len(text) > 1 and text[0] in ":;"


def _something(text: str, example: str) -> str:
    if not plain(text) or text.isspace():
        raise Refused(f"That was empty, so nobody saw it. Try: {example}")
    return text


@command("say [<text>]", needs=(visiting,), aliases=('"', "“", "”"))
def say(turn: Turn, text: Prose = "") -> None:
    """Speak, in character."""
    turn.show(SAYS, text=_something(text, "say Hello."))


@command("pose [<text>]", needs=(visiting,), aliases=(":", "emote"))
def pose(turn: Turn, text: Prose = "") -> None:
    """Show what your character does. Your name goes in front: `:waves.` shows "Bo waves."."""
    turn.send_to_room(f"{turn.me.name} {_something(text, ':waves.')}", Kind.POSE)


@command("semipose [<text>]", needs=(visiting,), aliases=(";",))
def semipose(turn: Turn, text: Prose = "") -> None:
    """Pose with no space after your name: `;'s hand shakes.` shows "Bo's hand shakes."."""
    turn.send_to_room(turn.me.name + _something(text, ";'s hand shakes."), Kind.POSE)


@command("@emit [<text>]", needs=(playing,), aliases=("\\", "\\\\"))
def emit(turn: Turn, text: Prose = "") -> None:
    """Show the room your text as it stands, with no name in front."""
    turn.send_to_room(_something(text, "@emit The lights flicker."), Kind.POSE)


@command("ooc [<text>]", needs=(visiting,), aliases=("'", "‘", "’", "+ooc"))
def ooc(turn: Turn, text: Prose = "") -> None:
    """Talk to the room out of character. Start with `:` to pose. It stays out of scene logs."""
    turn.send_to_room("<OOC> " + voiced(turn.me.name, _something(text, "ooc Back in five.")), Kind.OOC)


@command("whisper <who>=<text>", needs=(visiting,))
def whisper(turn: Turn, who: Nearby, text: Prose) -> None:
    """Say something that only one person in the room hears. Start with `:` to pose."""
    me = turn.me
    if is_pose(text):
        heard, echo = f"You sense: {voiced(me.name, text)}", f"{who.name} senses: {voiced(me.name, text)}"
    else:
        heard, echo = voiced(me.name, text, "whispers"), f'You whisper, "{text}" to {who.name}.'
    turn.send(Message(heard, Kind.WHISPER, me), frozenset([who.id]))
    turn.tell(echo, Kind.WHISPER)


@command("think [<text>]", needs=(visiting,))
def think(turn: Turn, text: Prose = "") -> None:
    """Show a text to yourself alone, such as to try out its colours."""
    turn.tell(_something(text, "think %xrred%xn and plain"))


def install(registry: Registry) -> None:
    registry.commands("Speech", say, pose, semipose, emit, ooc, whisper, think)
