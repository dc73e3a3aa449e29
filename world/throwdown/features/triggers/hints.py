"""What a builder is told about a trigger that is allowed, but may not do what they meant."""

import re
from collections.abc import Iterator

from throwdown.engine import Thing, fold, listed
from throwdown.features.building import attributes_of
from throwdown.features.story_time import Climate
from throwdown.features.triggers import model
from throwdown.features.triggers.conditions import is_built_in
from throwdown.features.triggers.firing import Firing, names_thing
from throwdown.features.triggers.model import triggers_on
from throwdown.features.triggers.syntax import formula_of

_WEATHER_TEST = re.compile(r'\bweather *[=!]?= *"([^"]*)"', re.IGNORECASE)
_USED_AS_TEXT = re.compile(
    r"\b(?:weather|season|name) *[=!]?= *([a-z]\w*) *(?:$|\)|and\b|or\b)", re.IGNORECASE
)


def hints(firing: Firing) -> Iterator[str]:
    what, trigger = firing.what, firing.trigger
    if isinstance(what, Thing) and trigger.event == model.VERB:
        for verb in (verb for verb in trigger.phrases if not names_thing(verb, what)):
            yield f'"{verb}" does not name {what.name}, so it works only in rooms that you can change.'
    kinds = [kind.name for kind in firing.turn.data(Climate).kinds]
    for step in (step for step in trigger.steps if step.action in ("if", "set")):
        words = _USED_AS_TEXT.findall(step.formula)
        if step.action == "set" and step.formula in formula_of(step.formula).names:
            words.append(step.formula)
        for word in (word for word in words if not _is_known(firing, word.lower())):
            yield f'{word} is read as an attribute, and is 0 until set. For the word itself, write "{word}".'
        for kind in _WEATHER_TEST.findall(step.formula):
            if fold(kind) not in map(fold, kinds):
                yield f'The weather is never "{kind}". This game has {listed(kinds) or "no weather"}.'


def _is_known(firing: Firing, name: str) -> bool:
    turn = firing.turn
    return (
        ":" in name
        or is_built_in(turn, name)
        or any(name in attributes_of(turn, key) for key in (firing.what.id, firing.room.id))
        or any(step.name == name for one in triggers_on(turn, firing.what.id) for step in one.steps)
    )
