"""Live state: frozen records in dicts, with their indexes."""

import inspect
from bisect import bisect_left
from collections.abc import Callable, Collection, Container, Hashable, Iterable
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar, get_origin

import attrs

Key = int | str


class Record(attrs.AttrsInstance, Protocol):
    """An `attrs.frozen` class with an `id`.

    Give a new field a default, and older saves still open.
    """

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
    reads: Collection[str] | None = None
    ordered: bool = False  # its entries are texts, and `Table.starting` finds them by their start

    @classmethod
    def of_fields(
        cls, record: type[R], keys: Callable[..., Collection[Hashable]], *, ordered: bool = False
    ) -> "Index[R]":
        """`keys` takes fields by name in place of the record, so a change to any other costs nothing."""
        names = tuple(inspect.signature(keys).parameters)
        return cls(record, lambda row: keys(*[getattr(row, name) for name in names]), names, ordered)


class Table(Generic[R]):
    def __init__(self, name: str, record: type[R], keep: Keep) -> None:
        self.name, self.keep = name, keep
        self.stored_as = record  # with its type arguments, if it is generic
        self.record: type[R] = get_origin(record) or record
        self.rows: dict[Key, R] = {}
        self.indexes: dict[Index[R], dict[Hashable, set[Key]]] = {}
        self.on_put: Callable[[R | None, R | None], None] | None = None
        self._in_order: dict[Index[R], list[str]] = {}
        self._unindexed = set(attrs.fields_dict(self.record))

    def add_index(self, index: Index[R]) -> None:
        self.indexes[index] = {}
        if index.ordered:
            self._in_order[index] = []
        self._unindexed.difference_update(index.reads or attrs.fields_dict(self.record))

    def starting(self, index: Index[R], start: str, most: int) -> list[str]:
        """The first `most` entries of an ordered index that begin with `start`."""
        first = bisect_left(ordered := self._in_order[index], start)
        return [entry for entry in ordered[first : first + most] if entry.startswith(start)]

    def put(self, key: Key, new: R | None, changed: Collection[str] = ()) -> R | None:
        """The one place where a row changes, by a turn or by its undoing. Returns the old row.

        `changed` names the fields that differ, if that is known.
        """
        old = self.rows.get(key)
        if new is None:
            self.rows.pop(key, None)
        else:
            self.rows[key] = new
        if not (changed and self._unindexed.issuperset(changed)):
            self._reindex(key, old, new)
        if self.on_put:
            self.on_put(old, new)
        return old

    def _reindex(self, key: Key, old: R | None, new: R | None) -> None:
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
                if index.ordered:
                    _keep_in_order(self._in_order[index], entries, map(str, (*before, *after)))


def _keep_in_order(ordered: list[str], entries: Container[Hashable], touched: Iterable[str]) -> None:
    for entry in touched:
        place = bisect_left(ordered, entry)
        listed = ordered[place : place + 1] == [entry]
        ordered[place : place + listed] = [entry] if entry in entries else []
