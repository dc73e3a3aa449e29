"""`pytest --check-refusals` fails unless every refusal in the source was reached by a test that looked at it.

Random play and a transcript's unchecked steps do not count, since they would pass without the refusal.
"""

import ast
import sys
from pathlib import Path

import pytest

from throwdown.refusal import Refused
from throwdown.testing import transcript

ROOT = Path(__file__).parent.parent
UNCHECKED_TESTS = ("tests/fuzz/", "tests/storm/", "test_random_play.py")
REACHED = pytest.StashKey[set]()


def pytest_addoption(parser):
    parser.addoption("--check-refusals", action="store_true", help="fail if no test reaches some refusal")


def pytest_configure(config):
    config.stash[REACHED] = set()


def in_an_unchecked_step(frame):
    while frame and frame.f_code is not transcript._run.__code__:
        frame = frame.f_back
    return bool(frame) and not getattr(frame.f_locals.get("step"), "checked", True)


@pytest.fixture(autouse=True)
def note_refusals(request):
    if any(part in request.node.nodeid for part in UNCHECKED_TESTS):
        yield
        return

    def note(self, *args):
        Exception.__init__(self, *args)
        frame = sys._getframe(1)
        while frame.f_code.co_name == "__init__" and frame.f_locals.get("self") is self:  # of a subclass
            frame = frame.f_back
        if not in_an_unchecked_step(frame):
            request.config.stash[REACHED].add(f"{frame.f_code.co_filename}:{frame.f_lineno}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Refused, "__init__", note)
        yield


def refusals():
    """Each place in the source that makes a refusal."""
    trees = {
        path: ast.parse(path.read_bytes())
        for top in ("world", "server")
        for path in (ROOT / top).rglob("*.py")
    }
    nodes = [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]
    classes = [node for _, node in nodes if isinstance(node, ast.ClassDef)]
    kinds = {"Refused", *(node.name for node in classes if "Refused" in map(ast.unparse, node.bases))}
    calls = ((path, node) for path, node in nodes if isinstance(node, ast.Call))
    return {f"{path}:{call.lineno}" for path, call in calls if getattr(call.func, "id", "") in kinds}


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    node.config.stash[REACHED].update(getattr(node, "workeroutput", {}).get("refusals", ()))


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["refusals"] = list(config.stash[REACHED])
    elif config.getoption("--check-refusals") and (missed := refusals() - config.stash[REACHED]):
        places = sorted(place.removeprefix(f"{ROOT}/") for place in missed)
        config.get_terminal_writer().line("\n".join(["", "No test reaches these refusals:", *places]))
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
