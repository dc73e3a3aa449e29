"""Help, made from Markdown pages and from each command's usage and docstring."""

from throwdown.engine import Registry, UnknownCommand, anyone
from throwdown.features.help import help_news, replacements, web_pages
from throwdown.features.help.fitting import HelpSource, InUse
from throwdown.features.help.help_news import find_topic, public_topics
from throwdown.features.help.manual import described
from throwdown.features.help.markdown import as_html
from throwdown.features.help.topics import Library, Topic, load_library

__all__ = ["HelpSource", "InUse", "Topic", "as_html", "described", "find_topic", "public_topics"]


def install(registry: Registry) -> None:
    registry.on(UnknownCommand, replacements.name_replacement)
    registry.data(Library, load_library)
    registry.view("/help", web_pages.index, "help.html", needs=(anyone,), nav="Help", order=90)
    registry.view("/help/<path:name>", web_pages.topic_page, "topic.html", needs=(anyone,))
    registry.commands("Help", help_news.show_help, help_news.search_help, help_news.news)
