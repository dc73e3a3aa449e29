"""The manual's plugin, transcript and test, saved as it says and run as printed."""

import re
import runpy
from pathlib import Path

import pytest

from throwdown.testing import Stage, play

PAGE = Path(__file__).parents[2] / "docs" / "plugins.md"


def blocks_after(heading):
    return re.findall(r"```(?:python|text)\n(.*?)```", PAGE.read_text("utf-8").partition(heading)[2], re.S)


*TEA, TEA_TRANSCRIPT = blocks_after("## A command")[:6]
PLUGIN, TRANSCRIPT, TEST = blocks_after("## A rule system")[:3]


@pytest.fixture
def plugin(tmp_path):
    (plugin := tmp_path / "example" / "plugins" / "cards.py").parent.mkdir(parents=True)
    plugin.write_text(PLUGIN, "utf-8")
    return plugin


def test_the_first_plugin_works_at_every_step(plugin):
    helped = "@folder example\n@players Ada\nAda> help tea\n Ada| [...]\n Ada| [...]+sip[...]\n Ada| [...]"
    for steps in range(1, len(TEA) + 1):
        (plugin.parent / "tea.py").write_text("\n".join(TEA[:steps]), "utf-8")
        play(helped, plugin)
    play(TEA_TRANSCRIPT, plugin)


def test_the_manuals_test_passes(plugin, tmp_path):
    (tmp_path / "cards.txt").write_text(TRANSCRIPT, "utf-8")
    (tmp_path / "test_cards.py").write_text(TEST, "utf-8")
    runpy.run_path(str(tmp_path / "test_cards.py"))["test_cards"]()


@pytest.mark.parametrize("throws", [0, 1, 2])
def test_removing_a_rule_system_leaves_nobody_stuck_in_its_fight(plugin, throws):
    with Stage(plugin.parents[1]) as stage:
        stage.join("Ada")
        stage.join("Bo")
        stage.type("Ada", "+cut Bo")
        for who in ("Ada", "Bo")[:throws]:
            stage.type(who, "+throw 1")
        plugin.unlink()
        stage.restart()
        stage.wait(3600)
        assert "#1" in stage.ask("Ada", "+conflict 1")
        assert "<Rules #2>" in stage.ask("Ada", "+challenge Bo=Blaster")
