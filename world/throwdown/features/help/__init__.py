"""Help, made from Markdown pages and from each command's usage and docstring."""

from throwdown.engine import Registry, UnknownCommand, anyone
from throwdown.features.help import help_news, replacements, web_pages
from throwdown.features.help.game_facts import HelpSource, InUse
from throwdown.features.help.help_news import find_topic, news_topics, public_topics
from throwdown.features.help.manual import described
from throwdown.features.help.markdown import as_html, new_parser, tokens_as_text, topic_at
from throwdown.features.help.search import search as matching_topics
from throwdown.features.help.topics import Library, Topic, load_library
from throwdown.features.help.topics import key as topic_key
from throwdown.features.search import SearchSource

__all__ = [
    "HelpSource",
    "InUse",
    "Topic",
    "as_html",
    "described",
    "find_topic",
    "matching_topics",
    "new_parser",
    "news_topics",
    "public_topics",
    "tokens_as_text",
    "topic_at",
    "topic_key",
]


def install(registry: Registry) -> None:
    registry.offer(SearchSource, SearchSource("help", in_memory=web_pages.search_hits))
    registry.on(UnknownCommand, replacements.name_replacement)
    registry.data(Library, load_library)
    registry.view("/help", web_pages.index, "help.html", needs=(anyone,), nav="Help", order=90)
    registry.view("/help/<path:name>", web_pages.topic_page, "topic.html", needs=(anyone,))
    registry.commands("Help", help_news.show_help, help_news.search_help, help_news.news)
