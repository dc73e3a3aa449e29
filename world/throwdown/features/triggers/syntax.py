"""A trigger as a builder writes it: `on say "friend": unlock Door; after 10s: lock Door`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from throwdown.engine import (
    Exit,
    Refused,
    Room,
    Thing,
    check_length,
    did_you_mean,
    excerpt,
    listed,
    plain,
    prose,
    seconds_in,
    spelt_out,
)
from throwdown.expressions import Expression, parse
from throwdown.features.building import Built, attribute_name, typed_form
from throwdown.features.rooms import name_fault
from throwdown.features.triggers import model
from throwdown.features.triggers.model import Trigger, TriggerStep, words_of
from throwdown.features.triggers.object_names import ObjectNames

TEXT_STEPS = ("emit", "oemit", "tell", "describe", "refuse")
_OBJECT_STEPS = ("lock", "unlock", "show", "hide")
_ACTIONS = (*TEXT_STEPS, *_OBJECT_STEPS, "set", "link", "move", "give", "take", "roll", "after", "if", "else")
_INSTEAD = {"wait": " Write: after 5s.", "say": ' Write: emit The barkeep says, "Hello."'}
_FOR_AN_ACTOR = ("tell", "give", "take", "roll", "refuse")
_EVENTS: dict[str, tuple[type, ...]] = {
    model.ENTER: (Room, Thing),
    model.LEAVE: (Room, Thing),
    model.LOOK: (Room, Thing),
    model.USE: (Exit, Thing),
    model.DROP: (Thing,),
}
_QUOTED = r'["“][^"“”]+["”]'
_HEAD = re.compile(
    rf"(?:on\s+)?(?:(?P<say>say\s+)?(?P<phrases>{_QUOTED}(?:\s*(?:or|,)\s*{_QUOTED})*)"
    r"|every\s+(?P<every>[\d.]+ ?[a-z]+)|change\s+(?P<attribute>[^\s:]+)|(?P<event>\w+))"
    r"\s*(?::|(?=if\b))",
    re.IGNORECASE,
)
_SEMICOLON, _BAR = re.compile(r"(?<![\\%]);"), re.compile(r"\s\|\s")
_UP_TO_COLON = re.compile(r'((?:[^":]|"[^"]*"|:(?!\s))*):\s(.*)', re.DOTALL)
_EQUALS, _TO = re.compile(r"(?<![<>!=])=(?!=)"), re.compile(r"\sto\s", re.IGNORECASE)
_HOW_TO_START = (
    'Start with an event and a colon: on "pull lever":, on say "ale":, on enter:, on leave:, on look:,'
    " on use:, on drop:, on change <attribute>: or every 5m:. See: help triggers"
)


@lru_cache(maxsize=4096)
def formula_of(text: str) -> Expression:
    check_length(len(text), model.LONGEST_CONDITION, "a condition or a value")
    return parse(text, dice=False)


def read_trigger(typed: str, names: ObjectNames, number: int, author: int | None) -> Trigger:
    """It is checked for sense here, and against its author's powers whenever it runs."""
    check_length(len(typed), model.LONGEST_TRIGGER, "a trigger")
    if (head := _HEAD.match(typed := typed.strip())) is None:
        raise Refused(_HOW_TO_START)
    pieces = (piece for part in _SEMICOLON.split(typed[head.end() :]) for piece in _unchained(part.strip()))
    steps = tuple(_step(piece, names) for piece in pieces)
    if not 0 < len(steps) <= model.MOST_STEPS:
        raise Refused(
            f"A trigger has 1 to {model.MOST_STEPS} steps after its colon, such as: emit It creaks."
        )
    if head["phrases"]:
        event, phrases = model.SAY if head["say"] else model.VERB, _phrases(head["phrases"])
    elif head["attribute"]:
        event, phrases = model.CHANGE, (attribute_name(head["attribute"]),)
    else:
        event, phrases = model.EVERY if head["every"] else _event(head["event"].lower(), names.source), ()
    seconds = _seconds(head["every"], model.SHORTEST_INTERVAL) if head["every"] else 0
    trigger = Trigger(number, author, event, steps, phrases, seconds)
    _require_fitting_steps(trigger)
    return trigger


def _event(word: str, source: Built) -> str:
    word = model.USE if word == "get" else word
    if word not in _EVENTS:
        raise Refused(_HOW_TO_START)
    if not isinstance(source, _EVENTS[word]):
        kinds = listed((f"{kind.__name__.lower()}s" for kind in _EVENTS[word]), "and")
        raise Refused(f'"on {word}" is for {kinds}.')
    return word


def _phrases(typed: str) -> tuple[str, ...]:
    phrases = tuple(dict.fromkeys(" ".join(words_of(one)) for one in re.findall(_QUOTED, typed)))
    if not all(phrases) or len(phrases) > model.MOST_PHRASES or max(map(len, phrases)) > 80:
        raise Refused(f"Give up to {model.MOST_PHRASES} phrases, each with a word and at most 80 characters.")
    return phrases


def _seconds(typed: str, least: int) -> float:
    if (seconds := seconds_in(typed)) is None or not least <= seconds <= model.LONGEST_WAIT:
        longest = spelt_out(model.LONGEST_WAIT)
        raise Refused(f'"{excerpt(typed)}" is not a time from {spelt_out(least)} to {longest}, such as 30s.')
    return seconds


def _unchained(text: str) -> Iterator[str]:
    """`if`, `else` and `after` may have the next step after a colon: `else if lit: emit Click.`"""
    while found := re.match(r"(?i)(else)\b:?\s*|(?:if|after)\b", text):
        if found[1]:
            step, text = "else", text[found.end() :]
        elif split := _UP_TO_COLON.fullmatch(text):
            step, text = split[1].strip(), split[2].strip()
        else:
            break
        yield step
    if text:
        yield text


def _step(typed: str, names: ObjectNames) -> TriggerStep:
    word, rest = (*typed.split(None, 1), "")[:2]
    action = word.lower().removeprefix("@")
    if action not in _ACTIONS:
        hint = _INSTEAD.get(action) or did_you_mean(word, _ACTIONS) or f" The steps are {listed(_ACTIONS)}."
        raise Refused(f'"{excerpt(word)}" is not a step.{hint} For a semicolon in a text, write \\;')
    if action == "else":
        return TriggerStep(action)
    if not rest:
        raise Refused(f'"{action}" needs something after it. See: help triggers')
    if action in TEXT_STEPS:
        return TriggerStep(action, tuple(_text(names, one) for one in _BAR.split(rest)))
    if action in _OBJECT_STEPS:
        return TriggerStep(action, target=_of_kind(names.find(rest), action, Exit, Thing))
    if action == "after":
        return TriggerStep(action, seconds=_seconds(rest, 1))
    if action == "if":
        return TriggerStep(action, formula=formula_of(rest).text)
    return (
        _with_room(action, rest, names) if action in ("link", "move") else _with_equals(action, rest, names)
    )


def _text(names: ObjectNames, typed: str) -> str:
    return prose(names.turn, re.sub(r"[\\%](;)|\\(\|)", r"\1\2", typed.strip()))


def _of_kind(what: Built, action: str, *kinds: type) -> int:
    if not isinstance(what, kinds):
        wanted = listed((f"{kind.__name__.lower()}s" for kind in kinds), "and")
        raise Refused(f'"{action}" is for {wanted}, and {what.name} is not one.')
    return what.id


def _with_room(action: str, rest: str, names: ObjectNames) -> TriggerStep:
    first, place = (part.strip() for part in (*_TO.split(rest, maxsplit=1), "")[:2])
    if not place or (action == "move" and first.lower() not in ("actor", "everyone")):
        raise Refused("Write link <exit> to <room>, move actor to <room>, or move everyone to <room>.")
    if action == "move":
        return TriggerStep(action, name=first.lower(), room=names.room(place).id)
    return TriggerStep(action, target=_of_kind(names.find(first), action, Exit), room=names.room(place).id)


def _with_equals(action: str, rest: str, names: ObjectNames) -> TriggerStep:
    left, right = (part.strip() for part in (*_EQUALS.split(rest, maxsplit=1), "")[:2])
    if action == "roll":
        check_length(len(rest), model.LONGEST_CONDITION, "a roll")
        return TriggerStep(action, formula=left, name=right)
    if action == "set":
        place, _, name = left.rpartition("/")
        if not right:
            raise Refused(
                'Write set <attribute> = <value>, as in: set pulls = pulls + 1, or set mood = "sour"'
            )
        target = names.find(place.strip()) if place else names.source
        return TriggerStep(action, (), formula_of(right).text, attribute_name(name.strip()), target.id)
    name = plain(_text(names, left))
    if fault := name_fault(name):
        raise Refused(fault)
    return TriggerStep(action, (_text(names, right),) if right and action == "give" else (), name=name)


def _require_fitting_steps(trigger: Trigger) -> None:
    event, waited, tested = trigger.event, False, False
    for step in trigger.steps:
        action, why = step.action, ""
        moves_actor = action == "move" and step.name == "actor"
        if (event == model.LOOK) != (action == "describe") and action not in ("if", "else"):
            why = '"on look" takes only describe, if and else, and describe is only for "on look"'
        elif event in (model.EVERY, model.CHANGE) and (action in _FOR_AN_ACTOR or moves_actor):
            why = "this event has no actor"
        elif action in ("roll", "take") and (event not in model.CHOSEN or waited):
            why = "a player must choose it, by a verb, a use or a drop, with no wait between"
        elif action == "refuse" and (event not in (model.USE, model.VERB) or waited):
            why = "only a use or a verb can be refused, and not after a wait"
        elif moves_actor and event == model.LEAVE:
            why = "it would keep people from leaving"
        elif action == "else" and not tested:
            why = 'no "if" comes before it'
        if why:
            raise Refused(f'"{action}" cannot go there: {why}.')
        waited, tested = waited or action == "after", tested or action == "if"


def source_of(trigger: Trigger, names: ObjectNames) -> str:
    """What `read_trigger` reads back as the same."""
    phrases = " or ".join(f'"{phrase}"' for phrase in trigger.phrases)
    head = {
        model.VERB: f"on {phrases}",
        model.SAY: f"on say {phrases}",
        model.CHANGE: f"on change {''.join(trigger.phrases)}",
        model.EVERY: f"every {_time(trigger.seconds)}",
    }.get(trigger.event, f"on {trigger.event}")
    written = head + (" " if trigger.steps[0].action == "if" else ": ")
    for step in trigger.steps:
        written += _written(step, names) + (": " if step.action in ("if", "else", "after") else "; ")
    return written[:-2]


def _time(seconds: float) -> str:
    size, unit = next((one for one in ((3600, "h"), (60, "m")) if not seconds % one[0]), (1, "s"))
    return f"{round(seconds / size, 3):.10g}{unit}"


def _written(step: TriggerStep, names: ObjectNames) -> str:
    texts = " | ".join(typed_form(one).replace("|", "\\|").replace(";", "\\;") for one in step.texts)
    match step.action:
        case "set":
            place = "" if step.target == names.source.id else f"{names.called(step.target)}/"
            rest = f"{place}{step.name} = {step.formula}"
        case "link" | "move":
            rest = f"{step.name or names.called(step.target)} to {names.called(step.room)}"
        case "roll":
            rest = "=".join(filter(None, (step.formula, step.name)))
        case "give" | "take":
            rest = " = ".join(filter(None, (typed_form(step.name).replace(";", "\\;"), texts)))
        case "after":
            rest = _time(step.seconds)
        case _:
            rest = names.called(step.target) if step.target else texts or step.formula
    return f"{step.action} {rest}".rstrip()
