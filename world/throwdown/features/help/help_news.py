"""The commands that show help and news."""

from throwdown.engine import (
    Page,
    Refused,
    Role,
    Turn,
    anyone,
    command,
    did_you_mean,
    excerpt,
    heading,
    least_role,
    lines,
    link,
    matches,
    only,
    strong,
    table,
)
from throwdown.features.help.game_facts import commands_in_use, is_in_use, reworded
from throwdown.features.help.manual import GROUPS, described, manual, stem
from throwdown.features.help.markdown import as_text
from throwdown.features.help.search import passage, search
from throwdown.features.help.topics import GUIDES, NEWS, Library, Topic, Topics, key, readable

PUBLIC = Role.PLAYER  # whose help is shown before login, and on the web
_RESULTS_ON_A_PAGE = 12


def find_topic(turn: Turn, name: str, role: Role = PUBLIC) -> Topic | None:
    """By its name, or by any spelling of a command that the game would take."""
    topics = manual(turn, role)
    if found := topics.get(key(name)):
        return found
    family = turn.commands.family(name.partition(" ")[0])
    return topics.get(key(stem(family[0]))) if family else None


def public_topics(turn: Turn) -> list[Topic]:
    """What anyone may read without logging in: guides first, and nothing that is for staff."""
    return [topic for topic in manual(turn, PUBLIC).values() if topic.section != GROUPS]


def _role(turn: Turn) -> Role:
    return PUBLIC if turn.actor is None else max(turn.me.role, PUBLIC)


def _news(turn: Turn) -> Topics:
    return readable(turn.data(Library).news, Role.GUEST if turn.actor is None else turn.me.role)


def news_topics(turn: Turn) -> list[Topic]:
    """The owner's news files that the actor may read."""
    return list(_news(turn).values())


def _link(topic: Topic) -> str:
    return link(topic.name, f"{'news' if topic.section == NEWS else 'help'} {topic.name}")


def _shown(topic: Topic) -> str:
    return lines(heading(topic.title), as_text(topic.markdown))


def _index(turn: Turn) -> str:
    role = _role(turn)
    guides = ", ".join(_link(topic) for topic in manual(turn, role).values() if topic.section == GUIDES)
    listing = [
        f"{link(group, f'help {group.lower()}')}: " + ", ".join(link(name, f"help {name}") for name in names)
        for group, commands in commands_in_use(turn).items()
        if (names := dict.fromkeys(stem(one) for one in commands if least_role(one) <= role))
    ]
    return lines(
        heading("Help"),
        f"New here? Start with {link('help newbie')}.",
        f"{strong('help <name>')} explains any of these. {strong('help/search <words>')} looks inside.",
        f"\n{strong('Guides:')} {guides}\n",
        *listing,
        f"\nThis game's own pages: {link('news')}" if _news(turn) else "",
    )


def _results(turn: Turn, words: str, page: int) -> str:
    topics = manual(turn, _role(turn))
    searched = [topic for topic in (*topics.values(), *_news(turn).values()) if topic.section != GROUPS]
    if not (found := search(searched, words)):
        hint = did_you_mean(words, (topic.name for topic in topics.values())) or ' "help" lists the topics.'
        raise Refused(f'There is no help on "{excerpt(words)}".{hint}')
    shown = Page(page, len(found), f"help/search {excerpt(words, 200)}={{}}", _RESULTS_ON_A_PAGE)
    rows = (
        (("news " if topic.section == NEWS else "") + _link(topic), passage(topic, words))
        for topic in shown.of(found)
    )
    return lines(heading(f'Help that mentions "{excerpt(words, 40)}"'), table(("", ""), rows), shown.footer)


@command("help [<topic>]", needs=(anyone,), aliases=("+help", "@help", "?"))
def show_help(turn: Turn, topic: str = "") -> None:
    """Read about a command or a topic. Alone, list them. Words that name no topic are searched for."""
    role, named = _role(turn), turn.commands.by_name.get(topic.lower())
    if not topic:
        turn.tell(_index(turn))
    elif named and "/" in named.name and least_role(named) <= role and is_in_use(turn, named):
        more = f"The rest: {link(f'help {stem(named)}')}"
        turn.tell(lines(heading(named.name), as_text(reworded(turn, described(named))), more))
    elif found := find_topic(turn, topic, role) or _news(turn).get(key(topic)):
        turn.tell(_shown(found))
    else:
        turn.tell(_results(turn, topic, 1))


@command("help/search <words>[=<page>]", needs=(anyone,))
def search_help(turn: Turn, words: str, page: int = 1) -> None:
    """List the help and news that hold all of these words."""
    turn.tell(_results(turn, words, page))


@command("news [<topic>]", needs=(anyone,), aliases=("+news",))
def news(turn: Turn, topic: str = "") -> None:
    """Read this game's own pages, such as its theme and its policies. Alone, list them."""
    pages = sorted(news_topics(turn), key=lambda page: page.folder)
    if not pages:
        turn.tell("There is no news.")
    elif topic:
        found = matches(key(topic), pages, lambda page: (page.name, page.title))
        turn.tell(_shown(only(topic, found, pages, "news page")))
    else:
        rows = ((_link(page), f"{page.folder}: " * bool(page.folder) + page.title) for page in pages)
        turn.tell(lines(heading("News"), table(("Topic", "Title"), rows), "To read one: news <topic>"))
