import re
from urllib.parse import quote

import pytest

from throwdown.engine import Problems, Role, Turn
from throwdown.engine.guards import least_role
from throwdown.features.help import as_html, find_topic, public_topics
from throwdown.features.help.manual import manual
from throwdown.features.help.reference import reference

RULES = """\
# House rules

No fights in the **chapel**.
Ask <b>first</b>, at [the forum](https://example.org/f).

1. Be kind.
2. Read [this](newbie.md).
"""
RULES_AS_READ = [
    "No fights in the chapel. Ask <b>first</b>, at the forum (https://example.org/f).",
    "",
    "1. Be kind.",
    "2. Read this (help newbie).",
]


@pytest.fixture
def publish(stage, act):
    def publish(path, content):
        file = stage.folder.world / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode())
        act("Wizard", Turn.reload_data)

    return publish


@pytest.mark.parametrize("role", Role)
def test_each_role_is_shown_just_the_commands_that_it_may_use(stage, act, role):
    act("Ada", lambda turn: turn.change(turn.me, role=role))
    role = max(role, Role.PLAYER)  # a guest may read all that the web shows
    index = re.split(r"[\s,]+", stage.ask("Ada", "help"))
    commands = set(stage.turn().state.command_table.by_name.values())
    for command in commands:
        stem, allowed = command.name.partition("/")[0], least_role(command) <= role
        shown = [line.strip() for line in stage.ask("Ada", f"help {command.name}").splitlines()]
        assert (command.usages[0] in shown) == allowed, command.name
        assert command.summary, command.name
        if allowed:
            assert stem in index
        elif not any(c.name.partition("/")[0] == stem and least_role(c) <= role for c in commands):
            assert stem not in index or stem.isalpha()


def test_every_topic_shows_and_every_topic_that_it_mentions_exists(stage):
    for role in (Role.PLAYER, Role.OWNER):
        for topic in manual(stage.turn(), role).values():
            assert topic.title in stage.ask("Wizard", f"help {topic.name}")
            for name in re.findall(r"`help ([^`<\[]+)`", topic.markdown):
                assert find_topic(stage.turn(), name, role), f"{topic.name} mentions {name}"


@pytest.mark.parametrize(
    "content",
    [
        RULES,
        "\ufeff" + RULES,
        RULES.replace(" ", "\xa0"),
        RULES.replace("\n", "\r\n"),
        "\n\n" + RULES.rstrip(),
    ],
)
def test_an_owners_page_reads_the_same_however_it_was_saved(stage, publish, content):
    publish("help/House_Rules.md", content)
    for typed in ("house rules", "House-Rules"):
        title, *body = stage.ask("Ada", f"help {typed}").splitlines()
        assert title.startswith("=== House rules =")
        assert body == RULES_AS_READ
    assert "house rules" in stage.ask("Ada", "help")


def test_search_covers_pages_news_and_commands(stage, publish):
    publish("help/rules of the house.md", RULES)
    publish("news/theme.md", "# Where we are\n\nA station. It has one chapel.")
    found = stage.ask("Ada", "help chapels")
    assert re.search(r"rules of the house +No fights in the chapel\.", found)
    assert re.search(r"news theme +It has one chapel\.", found)
    assert "theme" not in stage.ask("Ada", "help/search chapel forum")
    assert "IDLE" in stage.ask("Ada", "help/search keepalive")
    assert stage.ask("Ada", "help whsper") == 'There is no help on "whsper". Did you mean whisper?'


def test_news_is_listed_read_and_reloaded(stage, publish):
    publish("news/zeppelins.md", "# Airships\n\nThere are none.")
    assert re.search(r"zeppelins +Airships", stage.ask("Ada", "news"))
    assert stage.ask("Ada", "news zep").endswith("There are none.")
    publish("news/zeppelins.md", "There is one.")
    assert stage.ask("Ada", "news zep").endswith("There is one.")


def test_an_owners_page_replaces_the_built_in_one(stage, publish):
    publish("help/newbie.md", "# Welcome\n\nMind the gap.")
    assert stage.ask("Ada", "help newbie").splitlines()[1:] == ["Mind the gap."]


@pytest.mark.parametrize("key", ["help", "news"])
def test_a_page_for_staff_reaches_nobody_else(stage, publish, key):
    publish(f"{key}/Staff/zplots.md", "The quartermaster is the saboteur.")
    assert "saboteur" in stage.ask("Wizard", f"{key} zplots")
    stage.open("Stranger")
    for who in ("Ada", "Stranger"):
        for line in (key, f"{key} zplots", f"{key} zplot", "help/search quartermaster"):
            assert not re.search('saboteur|[^"]zplots', stage.ask(who, line))
    assert not any("saboteur" in topic.markdown for topic in public_topics(stage.turn()))


def test_a_misspelt_role_folder_is_refused_rather_than_published(stage):
    (stage.folder.world / "help/admins").mkdir(parents=True)
    (stage.folder.world / "help/admins/keys.md").write_text("Under the reactor.")
    with pytest.raises(Problems, match=r"help/admins/keys.md: .* staff, builder, gm, admin or owner"):
        stage.turn().reload_data()


def test_html_keeps_tags_as_text_and_links_only_to_topics_and_the_web():
    markdown = "<script>x</script> [a](javascript:x) [b](newbie.md) [c](https://example.org) `help +job`"
    html = as_html(
        markdown + " [d](//example.org/e) ![f](https://example.org/g)", lambda n: f"/help/{quote(n)}"
    )
    assert "<script" not in html
    assert "<img" not in html
    assert re.findall(r'href="(.*?)"', html) == [
        "/help/newbie",
        "https://example.org",
        "/help/%2Bjob",
        "/help/e",
        "https://example.org/g",
    ]


def test_the_reference_has_every_usage(stage):
    state = stage.turn().state
    text = reference(state.registry)
    assert all(f"\n{usage}\n" in text for one in state.command_table.by_name.values() for usage in one.usages)
