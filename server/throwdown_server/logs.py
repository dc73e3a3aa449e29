"""The server's log, on standard error. It holds no passwords and nothing that a player wrote."""

import logging
import traceback
from typing import Any

from throwdown.owner_files.problems import Problems

# These errors name only code and files. Any other may quote its input, as `int("a secret")` does.
_IMPERSONAL = (
    ArithmeticError,
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    OSError,
    Problems,
    RecursionError,
    SyntaxError,
    TypeError,
)


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)


def summary(error: BaseException) -> str:
    from_sqlite = type(error).__module__ == "sqlite3"  # by name, so the gateway need not import it
    safe = from_sqlite or isinstance(error, _IMPERSONAL) or all(isinstance(each, int) for each in error.args)
    return f"{type(error).__name__}: {error if safe else '(its text is withheld, as it may quote a player)'}"


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        return _trace(ei[1], set())


def _trace(error: BaseException, seen: set[BaseException]) -> str:
    seen.add(error)
    cause = error.__cause__ or error.__context__
    before = f"{_trace(cause, seen)}\nThat led to:\n" if cause and cause not in seen else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{before}Traceback (most recent call last):\n{frames}{summary(error)}"
