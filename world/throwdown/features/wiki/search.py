"""The wiki's part in the one search."""

import re
from collections.abc import Iterator

from throwdown.engine import HistoryRow, Turn
from throwdown.features.help import matching_topics
from throwdown.features.search import SearchHit, SearchSource
from throwdown.features.wiki.lookup import WikiTitles, name_of, readable_ids
from throwdown.features.wiki.markdown import wiki_path
from throwdown.features.wiki.records import TEXTS, SearchedText, WikiPage, text_of

_MARKS = re.compile(r"[*`\[\]]|^[#>]+", re.MULTILINE)


def _hit(name: str, title: str, text: str) -> SearchHit:
    return SearchHit(title, _MARKS.sub("", text), wiki_path(name), f"+wiki {name}")


def _titles_and_news(turn: Turn, words: str) -> Iterator[SearchHit]:
    titles = WikiTitles(turn)
    for page in titles.containing(words):
        name = titles.listing(page).name
        yield _hit(name, name, text_of(turn, page))
    yield from (_hit(one.name, one.title, one.markdown) for one in matching_topics(titles.news, words))


def _page(turn: Turn, row: HistoryRow[SearchedText]) -> SearchHit:
    name = name_of(turn, turn.get(WikiPage, row.key))
    return _hit(name, name, row.entry.text)


WIKI_SEARCH = SearchSource(
    "wiki",
    in_memory=_titles_and_news,
    history=TEXTS,
    keys=lambda turn, skip, limit: readable_ids(turn)[skip : skip + limit],
    hit=_page,
    keys_at_once=600,
)
