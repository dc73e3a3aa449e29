"""Characters in the one search."""

from collections.abc import Iterator
from urllib.parse import quote

from throwdown.engine import PLAYERS_BY_NAME, Role, Turn, fold
from throwdown.features.people.lfrp import hook_of
from throwdown.features.people.profiles import shown_profile
from throwdown.features.search import SearchHit, SearchSource


def _by_name(turn: Turn, words: str) -> Iterator[SearchHit]:
    if turn.actor is None or not (wanted := fold(words)):
        return
    names = sorted((name for name in turn.entries(PLAYERS_BY_NAME) if wanted in name), key=len)
    for who in (one for name in names for one in turn.where(PLAYERS_BY_NAME, name) if one.role > Role.GUEST):
        about = hook_of(turn, who) or shown_profile(turn, who).doing
        yield SearchHit(who.name, about, f"/characters/{quote(who.name, safe='')}", f"+finger {who.name}")


CHARACTER_SEARCH = SearchSource[None]("characters", in_memory=_by_name)
