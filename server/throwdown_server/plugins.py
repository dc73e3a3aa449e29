"""Plugins: installed packages that name themselves, and then the Python files in the game's plugins/."""

import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from throwdown.engine import Problems, Registry
from throwdown.owner_files.problems import ProblemList
from throwdown_server.folder import GameFolder

ENTRY_POINTS = "throwdown.plugins"
_OWN_PACKAGES = ("throwdown", "throwdown_server", "importlib")


def install(registry: Registry, folder: GameFolder) -> list[str]:
    """Install them all and return their names, or raise `Problems` for each that is broken."""
    loaders: dict[str, Callable[[], object]] = {
        f"{point.name} ({point.value})": point.load for point in sorted(entry_points(group=ENTRY_POINTS))
    }
    for path in sorted([*folder.plugins.glob("[!._]*.py"), *folder.plugins.glob("[!._]*/__init__.py")]):
        loaders[str(path.relative_to(folder.path))] = partial(_run_file, folder, path)
    registry.command_table.mark_built_in()
    mistakes = ProblemList()
    for stray in sorted(folder.plugins.glob("[!._]*.py.txt")):  # as Notepad saves one
        mistakes.note(f"{stray}: nothing reads this file. Rename it to {stray.stem}, or remove it.")
    for name, load in loaders.items():
        with mistakes.noted():
            _install_one(registry, name, load)
    mistakes.finish()
    return list(loaders)


def _run_file(folder: GameFolder, path: Path) -> ModuleType:
    """Load a plugin from its source each time, since cached bytecode can miss an edit."""
    package = path.parent != folder.plugins
    module = ModuleType(f"throwdown_plugin_{path.parent.name if package else path.stem}")
    module.__file__ = str(path)
    if package:
        module.__path__ = [str(path.parent)]
    sys.modules[module.__name__] = module  # where relative imports and annotations look for it
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _install_one(registry: Registry, name: str, load: Callable[[], object]) -> None:
    try:
        plugin = load()
        if not callable(install_it := getattr(plugin, "install", plugin)):
            raise Problems(f"The plugin {name} has no function install(registry).")
        install_it(registry)
    except Problems:
        raise
    except (Exception, SystemExit) as error:
        raise Problems(f"The plugin {name} is broken. Fix or remove it.\n{_explained(error)}") from error


def _explained(error: BaseException) -> str:
    """The traceback, less the lines that are Throwdown's or the import system's."""
    trace = traceback.TracebackException.from_exception(error)
    hidden = ("<frozen ", *(f"{sys.modules[name].__path__[0]}/" for name in _OWN_PACKAGES))
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(hidden)]
    return "".join(trace.format(chain=False)).removeprefix("Traceback (most recent call last):\n").rstrip()
