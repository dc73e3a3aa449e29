"""A channel or a board: a named place with one lock on reading and another on writing."""

from typing import Annotated, ClassVar, Generic, Literal, TypeVar

import attrs

from throwdown.engine import (
    STARTER_WORLD,
    Character,
    EntryReader,
    Refused,
    Role,
    Turn,
    WorldFiles,
    choose,
    choose_word,
    fold,
    parse_markup,
    read_text,
)

LONGEST_NAME = 30
MOST_VENUES = 200

RoleName = Literal["guest", "player", "builder", "gm", "admin", "owner"]


def _role(turn: Turn, typed: str) -> Role:
    role = Role[choose_word(typed, [role.label for role in Role], "role").upper()]
    if role > turn.me.role:
        raise Refused(f"That would lock you out: your own role is {turn.me.role.label}.")
    return role


Lock = Annotated[Role, _role]


@attrs.frozen
class Venue:
    NOUN: ClassVar[str]
    id: int
    name: str
    description: str = ""
    read: Role = Role.GUEST  # to anyone below it, the venue does not exist
    write: Role = Role.GUEST
    automatic: bool = True  # whoever may read it is on it, until they leave

    @property
    def key(self) -> str:
        return f"{self.NOUN} {self.id}"

    @property
    def locks(self) -> str:
        """Empty if every player may read and write."""
        read = f"{self.read.label}+" if self.read > Role.PLAYER else ""
        write = f"{self.write.label}+ to write" if self.write > max(self.read, Role.PLAYER) else ""
        return ", ".join(filter(None, (read, write)))

    def check_writer(self, writer: Character) -> None:
        if writer.role < self.write:
            raise Refused(f"It takes the {self.write.label} role to write on {self.name}.")


def _name_fault(name: str) -> str:
    if (
        len(name) > LONGEST_NAME
        or not name[:1].isalpha()
        or not all(c.isalnum() or c in " '-_&" for c in name)
    ):
        return (
            f"a name starts with a letter, and has up to {LONGEST_NAME} letters, digits, spaces and ' - _ &"
        )
    return '"all" means every one of them' if fold(name) == "all" else ""


@attrs.frozen
class VenueEntry:
    name: str
    description: str = ""
    read: RoleName = "guest"
    write: RoleName = "guest"
    automatic: bool = True

    def __attrs_post_init__(self) -> None:
        if fault := _name_fault(self.name):
            raise ValueError(f"{fault}.")


V = TypeVar("V", bound=Venue)


@attrs.frozen
class Venues(Generic[V]):
    """All the venues of one kind."""

    kind: type[V]

    def visible(self, turn: Turn) -> list[V]:
        role = turn.me.role
        return sorted((one for one in turn.all(self.kind) if one.read <= role), key=lambda one: one.id)

    def find(self, turn: Turn, typed: str) -> V:
        """By its name, the start of its name, or its number."""
        visible = self.visible(turn)
        numbered = (one for one in visible if str(one.id) == typed.removeprefix("#"))
        return next(numbered, None) or choose(typed, visible, self.kind.NOUN)

    def find_exactly(self, turn: Turn, typed: str) -> V:
        """For what cannot be undone."""
        venue = self.find(turn, typed)
        if fold(typed) != fold(venue.name):
            raise Refused(f"That cannot be undone, so give the whole name: {venue.name}")
        return venue

    def create(self, turn: Turn, name: str, read: Role, *, automatic: bool) -> V:
        self._check_name(turn, name, None)
        if len(turn.all(self.kind)) >= MOST_VENUES:
            raise Refused(f"There are {MOST_VENUES} {self.kind.NOUN}s, which is the limit.")
        return turn.add(self.kind(turn.next_id(self.kind.NOUN), name, read=read, automatic=automatic))

    def rename(self, turn: Turn, venue: V, name: str) -> None:
        self._check_name(turn, name, venue)
        turn.change(venue, name=name)
        turn.tell(f"{venue.name} is now called {name}.")

    def describe(self, turn: Turn, venue: V, description: str) -> None:
        turn.change(venue, description=description)
        turn.tell(f"Description of {venue.name}: Set.")

    def lock_reading(self, turn: Turn, venue: V, role: Role) -> None:
        turn.change(venue, read=role)
        turn.tell(f"It now takes the {role.label} role to see {venue.name}.")

    def lock_writing(self, turn: Turn, venue: V, role: Role) -> None:
        turn.change(venue, write=role)
        turn.tell(f"It now takes the {role.label} role to write on {venue.name}.")

    def load(self, files: WorldFiles) -> list[VenueEntry]:
        """From the world's file, or from the starter's if the world has none."""
        file = f"{self.kind.NOUN}s.toml"
        reader = EntryReader(files if file in files else {file: read_text(STARTER_WORLD / file)})
        entries = reader.entries(file, self.kind.NOUN, VenueEntry)
        reader.finish()
        return entries

    def found(self, turn: Turn, entries: list[VenueEntry]) -> None:
        for entry in entries:
            read, write = Role[entry.read.upper()], Role[entry.write.upper()]
            number, description = turn.next_id(self.kind.NOUN), parse_markup(entry.description)
            turn.add(self.kind(number, entry.name, description, read, write, entry.automatic))

    def _check_name(self, turn: Turn, name: str, renamed: V | None) -> None:
        if fault := _name_fault(name):
            raise Refused(f"Choose another name: {fault}.")
        if any(fold(one.name) == fold(name) and one != renamed for one in turn.all(self.kind)):
            raise Refused(f"There is already a {self.kind.NOUN} called {name}.")
