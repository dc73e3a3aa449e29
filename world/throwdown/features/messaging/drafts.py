"""A mail or a post that is written a line at a time. It lasts until it is sent or thrown away."""

import attrs

from throwdown.engine import (
    KeyedTable,
    LongText,
    Refused,
    TextPiece,
    Turn,
    check_length,
    excerpt,
    lines,
    link,
    plain,
)
from throwdown.features.messaging.letters import Letter, opened
from throwdown.features.messaging.limits import message_limits
from throwdown.features.messaging.parties import Party


@attrs.frozen
class Draft:
    title: str
    text: str = ""
    to: tuple[Party, ...] = ()
    board: int | None = None
    note: str = ""

    def signed_by(self, turn: Turn) -> Letter:
        return Letter(Party.of(turn.me), turn.now, self.title, self.text, self.to, self.note)


DRAFTS = KeyedTable("messaging.drafts", Draft)
ADDED_LINES = LongText("core.draft_lines", TextPiece)  # they follow the text that is in DRAFTS


@attrs.frozen
class DraftEditor:
    """Where each character has one draft of one kind, and the commands that a player is pointed to."""

    what: str
    start: str
    add: str
    show: str
    send: str
    discard: str

    def find(self, turn: Turn) -> Draft | None:
        key = self._key(turn.me.id)
        if draft := DRAFTS.get(turn, key):
            added = ADDED_LINES.read(turn, key)
            return attrs.evolve(draft, text=draft.text + added if draft.text else added.lstrip("\n"))
        return None

    def get(self, turn: Turn) -> Draft:
        if (draft := self.find(turn)) is None:
            raise self._none()
        return draft

    def put(self, turn: Turn, draft: Draft) -> None:
        check_length(len(plain(draft.text)), message_limits(turn).letter_characters, "a message")
        DRAFTS.put(turn, self._key(turn.me.id), draft)
        ADDED_LINES.clear(turn, self._key(turn.me.id))

    def clear(self, turn: Turn, character: int) -> None:
        DRAFTS.delete(turn, self._key(character))
        ADDED_LINES.clear(turn, self._key(character))

    def begin(self, turn: Turn, draft: Draft, where: str) -> None:
        if earlier := self.find(turn):
            raise Refused(
                f'You are still writing "{excerpt(earlier.title)}". '
                f"Send it with {self.send} or throw it away with {self.discard}."
            )
        self.put(turn, draft)
        turn.tell(f'You start a {self.what} {where}, "{draft.title}". {self._advice}')

    def append(self, turn: Turn, text: str) -> None:
        if (draft := DRAFTS.get(turn, key := self._key(turn.me.id))) is None:
            raise self._none()
        start = len(plain(draft.text)) if draft.text else -1  # a first line follows no line break
        length = start + ADDED_LINES.append(turn, key, f"\n{text}")
        check_length(length, message_limits(turn).letter_characters, "a message")
        turn.tell("Text added.")

    def proof(self, turn: Turn) -> None:
        turn.tell(lines(opened(turn, "Draft", self.get(turn).signed_by(turn)), self._advice))

    def remind(self, turn: Turn) -> None:
        if draft := self.find(turn):
            turn.tell(
                f'Your {self.what} "{excerpt(draft.title)}" is still a draft. To read it: {link(self.show)}'
            )

    def throw_away(self, turn: Turn) -> None:
        turn.tell(f'You throw away "{self.get(turn).title}".')
        self.clear(turn, turn.me.id)

    @property
    def _advice(self) -> str:
        return f"Add lines with {self.add}<text>, then send it with {self.send}"

    def _none(self) -> Refused:
        return Refused(f"You are not writing a {self.what}. To start one: {self.start}")

    def _key(self, character: int) -> str:
        return f"{self.what} {character}"
