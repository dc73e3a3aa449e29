"""An owner's own words for "clearance" and "tab": the [words] table of rules.toml."""

import re
from typing import Annotated

import attrs
from msgspec import Meta

Word = Annotated[str, Meta(max_length=20, pattern=r"^[^\W\d_][\w -]*$", description="with no punctuation")]

# A lock's `clearance:Blue` is syntax, and stays as it is. So does a browser tab.
_TERM = re.compile(r"\b(a )?(?<!browser )((?:clearance|tab)s?)\b(?!:)", re.IGNORECASE)


@attrs.frozen
class OwnWords:
    clearance: Word = "clearance"
    tab: Word = "tab"
    clearances: Word | None = None  # a plural needs giving only if it does not just add an s
    tabs: Word | None = None

    def of(self, text: str) -> str:
        """The server's own text, in these words. Never give it a player's."""
        return _TERM.sub(self._renamed, text)

    def _renamed(self, found: re.Match[str]) -> str:
        article, term = found[1] or "", found[2].lower()
        word: str = getattr(self, term) or f"{getattr(self, term[:-1])}s"
        if article and word[0].lower() in "aeiou":
            article = f"{article[0]}n "
        return article + (word[0].upper() + word[1:] if found[2][0].isupper() else word)
