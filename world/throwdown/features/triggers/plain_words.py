"""A trigger as `examine` explains it."""

from throwdown.engine import Character, Exit, Turn, listed, one_line, spelt_out
from throwdown.features.building import Built, tagged
from throwdown.features.triggers import model
from throwdown.features.triggers.model import Trigger, TriggerStep
from throwdown.features.triggers.object_names import built

_EVENTS = {
    model.VERB: "When someone types {phrases}",
    model.SAY: "When someone says {phrases}",
    model.EVERY: "Every {time}, while someone is there",
    model.CHANGE: "When a trigger changes {phrases}",
    model.ENTER: "When someone arrives",
    model.LEAVE: "When someone leaves",
    model.LOOK: "When someone looks at it",
    model.USE: "When someone tries to {use}",
    model.DROP: "When someone drops it",
}
_STEPS = {
    "emit": "show the room {texts}",
    "oemit": "show the others {texts}",
    "tell": "tell them {texts}",
    "describe": "add {texts}",
    "refuse": "stop them with {texts}",
    "lock": "lock {target}",
    "unlock": "unlock {target}",
    "show": "reveal {target}",
    "hide": "hide {target}",
    "set": "set {name} on {target} to {formula}",
    "link": "aim {target} at {room}",
    "move": "move {who} to {room}",
    "give": "give them one {name}",
    "take": "take their {name}, or stop if they have none",
    "roll": "have them roll {formula}{against}",
    "after": "wait {time}",
    "if": "if {formula}",
    "else": "otherwise",
}


def explained(turn: Turn, what: Built, trigger: Trigger) -> str:
    text = _EVENTS[trigger.event].format(
        phrases=listed((f'"{phrase}"' for phrase in trigger.phrases), "or"),
        time=spelt_out(trigger.seconds),
        use="go through it" if isinstance(what, Exit) else "pick it up",
    )
    joint = ": "
    for step in trigger.steps:
        text += joint + _step(turn, step)
        joint = ", " if step.action in ("if", "else") else "; "
    return f"{text}."


def author_name(turn: Turn, trigger: Trigger) -> str:
    author = turn.find(Character, trigger.author)
    return "the game" if trigger.author is None else author.name if author else "a deleted character"


def _step(turn: Turn, step: TriggerStep) -> str:
    return _STEPS[step.action].format(
        texts=listed((f'"{one_line(text)}"' for text in step.texts), "or"),
        target=_object(turn, step.target),
        room=_object(turn, step.room),
        name=step.name,
        formula=step.formula,
        who="them" if step.name == "actor" else "everyone there",
        against=step.name and f" against {step.name}",
        time=spelt_out(step.seconds),
    )


def _object(turn: Turn, key: int) -> str:
    return tagged(what) if (what := built(turn, key)) else f"#{key}, which is gone"
