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

`scripts/reference` writes this page from the code. [plugins.md](plugins.md) shows how these are used."""


def summary(thing):
    own = vars(thing).get("__doc__") if isinstance(thing, type) else inspect.getdoc(thing)
    return " ".join(inspect.cleandoc(own or "").partition("\n\n")[0].split()).replace("|", r"\|")


def call(name, thing):
    """`find(record, key)`, `Line(actor, target)` or just the name."""
    if isinstance(thing, type) and attrs.has(thing):
        return f"{name}({', '.join(field.name for field in attrs.fields(thing) if field.init)})"
    if not inspect.isfunction(thing):
        return name
    parameters = inspect.signature(thing).parameters.values()
    shown = (re.split("[:=]", str(one))[0] + "=" * (one.default is not one.empty) for one in parameters)
    return f"{name}({', '.join(one for one in shown if one != 'self')})"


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
        thing = getattr(engine, name)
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
