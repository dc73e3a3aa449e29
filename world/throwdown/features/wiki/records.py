"""Wiki pages as they are stored. Only titles and locks are in memory."""

from typing import ClassVar

import attrs

from throwdown.engine import Count, History, Index, KeyedTable, Power, Role, Turn
from throwdown.features.help import topic_key
from throwdown.features.locks import UNLOCKED, Lock
from throwdown.features.wiki.credits import CreditedText

OPEN_ANY_PAGE = Power("read and edit locked wiki pages", Role.ADMIN)
RUN_WIKI = Power("lock, rename and delete the wiki pages of others", Role.GM)

CODE_MARK = "~"


@attrs.frozen
class WikiLimits:
    SECTION: ClassVar[str] = "wiki"
    pages: Count
    pages_per_account: Count
    revisions: Count


@attrs.frozen
class WikiPage:
    """Its id is never shown, since a gap in the numbers would give a locked page away.

    For the same reason a title is not unique: whoever cannot read a page may start another of that title.
    """

    id: int
    title: str
    code: str  # tells apart pages of one title. It comes from the time when the page was started.
    creator: int | None  # a character
    account: int | None  # the creator's
    read_lock: Lock = UNLOCKED
    edit_lock: Lock = UNLOCKED
    authors: frozenset[int] = frozenset()
    current: int = 0  # the revision that readers see
    last: int = 0  # later than that, if an edit has been set aside
    changed: float = 0

    @property
    def exact_name(self) -> str:
        return f"{self.title}{CODE_MARK}{self.code}"


@attrs.frozen
class Revision:
    number: int
    parent: int  # the revision that was current before it
    author: int | None
    author_name: str
    at: float
    body: CreditedText
    lock: Lock  # for reading, while it was current. Opening a page does not open what was cut from it before.
    note: str = ""  # the game's own words
    set_aside: bool = False  # it clashed with another edit, so it never became current
    removed: bool = False  # by staff


@attrs.frozen
class SearchedText:
    title: str
    text: str


REVISIONS = History("core.wiki_revisions", Revision)
"""By page, in order, with none left out."""
TEXTS = KeyedTable("core.wiki_texts", SearchedText, lambda one: f"{one.title}\n{one.text}")
"""By page: its current text."""
LAST_READ = KeyedTable("core.wiki_last_read", dict[int, int])
"""By character: the revision that they last read of each page, which is where `+wiki/set` began from."""

WIKI_BY_TITLE = Index.of_fields(WikiPage, lambda title: (topic_key(title),))
WIKI_BY_READ_LOCK = Index.of_fields(WikiPage, lambda read_lock: (read_lock,))
WIKI_BY_ACCOUNT = Index.of_fields(WikiPage, lambda account: (account,))
WIKI_BY_AUTHOR = Index.of_fields(WikiPage, lambda authors: authors)


def revision_id(turn: Turn, page: WikiPage, number: int) -> int:
    (found,) = turn.histories.ids(REVISIONS, page.id, limit=1, skip=page.last - number)
    return found


def revision_of(turn: Turn, page: WikiPage, number: int) -> Revision:
    """Whoever may read it."""
    row = turn.histories.get(REVISIONS, revision_id(turn, page, number))
    assert row
    return row.entry


def text_of(turn: Turn, page: WikiPage) -> str:
    return found.text if (found := TEXTS.get(turn, page.id)) else ""
