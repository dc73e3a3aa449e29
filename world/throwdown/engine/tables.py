"""Live state: frozen records in dicts, with their indexes."""

from collections.abc import Callable, Collection, Hashable
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

import attrs

Key = int | str


class Record(attrs.AttrsInstance, Protocol):
    """An `attrs.frozen` class with an `id`. Give a new field a default, and older saves still open."""

    @property
    def id(self) -> Key: ...


R = TypeVar("R", bound=Record)


class Keep(Enum):
    """How long a table's records last."""

    DISK = auto()
    CONNECTION = auto()  # its id is a session's: it survives a new host, and goes with the connection
    MEMORY = auto()


@attrs.frozen(eq=False)
class Index(Generic[R]):
    """Finds records by something other than their id. `keys` gives all that a record is found under."""

    record: type[R]
    keys: Callable[[R], Collection[Hashable]]


class Table(Generic[R]):
    def __init__(self, name: str, record: type[R], keep: Keep) -> None:
        self.name, self.record, self.keep = name, record, keep
        self.rows: dict[Key, R] = {}
        self.indexes: dict[Index[R], dict[Hashable, set[Key]]] = {}
        self.on_put: Callable[[R | None, R | None], None] | None = None

    def put(self, key: Key, new: R | None) -> R | None:
        """The one place where a row changes, by a turn or by its undoing. Returns the old row."""
        old = self.rows.get(key)
        if new is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = new
        for index, entries in self.indexes.items():
            before = () if old is None else index.keys(old)
            after = () if new is None else index.keys(new)
            if before != after:
                for entry in set(before):
                    entries[entry].remove(key)
                    if not entries[entry]:
                        del entries[entry]
                for entry in after:
                    entries.setdefault(entry, set()).add(key)
        if self.on_put:
            self.on_put(old, new)
        return old

    def where(self, index: Index[R], entry: Hashable) -> list[R]:
        keys = self.indexes[index].get(entry)
        return [self.rows[key] for key in sorted(keys)] if keys else []
