"""Help, made from Markdown pages and from each command's usage and docstring."""

from throwdown.engine import Registry
from throwdown.features.help import reading
from throwdown.features.help.library import Library, Topic, load_library
from throwdown.features.help.manual import described
from throwdown.features.help.markdown import as_html
from throwdown.features.help.reading import find_topic, public_topics

__all__ = ["Topic", "as_html", "described", "find_topic", "public_topics"]


def install(registry: Registry) -> None:
    registry.data(Library, load_library)
    registry.commands("Help", reading.show_help, reading.search_help, reading.news)
