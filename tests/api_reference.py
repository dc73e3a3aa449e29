"""Writes docs/api.md from the code. `scripts/reference` runs this."""

import ast
import inspect
import re
import sys
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import attrs

from throwdown import engine, features
from throwdown.engine.history import Histories
from throwdown.features.conflict import Reveal, System
from throwdown.ruleset import Ruleset

INTRODUCTION = """\
# The plugin API

`scripts/reference` writes this page from the code. [plugins.md](plugins.md) shows how these are used.
An `int` that stands for a character, a room or a session is its id."""


def summary(thing):
    own = vars(thing).get("__doc__") if isinstance(thing, type) else inspect.getdoc(thing)
    return " ".join(inspect.cleandoc(own or "").partition("\n\n")[0].split()).replace("|", r"\|")


def written(annotation):
    """A type as the source has it, without its modules."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"Optional\[((?:[^][]|\[[^][]*\])*)\]", r"\1 | None", text)
    text = re.sub(r"Unpack\[(.*)\]", r"\1", text)  # Python 3.11 prints it another way
    text = re.sub(r"\*?<class '(.*)'>", r"\1", text)
    text = re.sub(r"ForwardRef\('(.*?)'\)", r"\1", text)
    return re.sub(r"\b[a-z_][\w.]*\.|[~']", "", text).replace("|", r"\|")


def parameter(one):
    stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
    typed = "" if one.annotation is one.empty or one.name == "turn" else f": {written(one.annotation)}"
    return stars + one.name + typed + " = ..." * (one.default is not one.empty)


def call(name, thing):
    """`notify(character: int, text: str)`, `place: int` or just the name."""
    if isinstance(thing, property):
        return f"{name}: {written(inspect.signature(thing.fget).return_annotation)}"
    if not (inspect.isfunction(thing) or (isinstance(thing, type) and attrs.has(thing))):
        return name
    signature = inspect.signature(thing)
    shown = ", ".join(parameter(one) for one in signature.parameters.values() if one.name != "self")
    result = signature.return_annotation
    return f"{name}({shown})" + ("" if result in (None, signature.empty) else f" -> {written(result)}")


def table(heading, columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return f"## {heading}\n\n" + "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def members(heading, kind, prefix):
    rows = [
        (f"`{prefix}{call(name, one)}`", summary(one))
        for name, one in vars(kind).items()
        if not name.startswith("_") and (inspect.isfunction(one) or isinstance(one, property))
    ]
    return table(heading, ["Member", "Does"], rows)


def emitted():
    """The names of the classes that anything passes to `emit_event` or `registry.on`."""
    for path in Path(engine.__file__).parents[1].rglob("*.py"):
        yield from re.findall(r"(?:emit_event|registry\.on)\(\s*([A-Z]\w+)", path.read_text("utf-8"))


def events():
    names, rows = set(emitted()), []
    for module in (engine, *(import_module(f"{features.__name__}.{name}") for name in features.BUILT_IN)):
        for name in sorted(names.intersection(getattr(module, "__all__", ()))):
            event = getattr(module, name)
            rows.append((f"`{call(name, event)}`", f"`{module.__name__}`", summary(event)))
    return table("Events", ["Event", "From", "Means"], rows), names


def notes_on_values():
    """The text that follows a constant or an argument type in the engine's source."""
    for path in Path(engine.__file__).parent.glob("*.py"):
        for pair in pairwise(ast.parse(path.read_bytes()).body):
            match pair:
                case ast.Assign([ast.Name(name)]), ast.Expr(ast.Constant(str(note))):
                    yield name, " ".join(note.split())


def names(left_out):
    notes, rows = dict(notes_on_values()), []
    for name in sorted(set(engine.__all__) - left_out, key=lambda name: (name.lower(), name)):
        thing = inspect.unwrap(getattr(engine, name))  # some functions are cached
        documented = inspect.isfunction(thing) or isinstance(thing, type)
        rows.append((f"`{call(name, thing)}`", summary(thing) if documented else notes.get(name, "")))
    return table("Names in throwdown.engine", ["Name", "Is"], rows)


def reference():
    event_table, event_names = events()
    parts = [
        INTRODUCTION,
        members("Turn", engine.Turn, "turn."),
        members("Histories", Histories, "turn.histories."),
        members("Registry", engine.Registry, "registry."),
        event_table,
        names(event_names),
        members("Ruleset", Ruleset, ""),
        members("System", System, ""),
        members("Reveal", Reveal, "reveal."),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
