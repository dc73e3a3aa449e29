"""The names that the first release's manual showed to plugin authors."""

from importlib import import_module

import pytest

from throwdown.features import scenes
from throwdown.testing import Stage

SHOWN = """
    requests.file_request requests.close_request requests.RequestClosed
    safety.blocks_between safety.Blocked safety.withheld safety.is_paused safety.Paused
    safety.Evidence safety.Said
    help.public_topics help.find_topic help.as_html
    scenes.shared_scenes scenes.shared_scene scenes.shared_log scenes.every_scene scenes.plain_log
"""


@pytest.mark.parametrize("name", SHOWN.split())
def test_it_is_still_exported(name):
    feature, exported = name.split(".")
    assert exported in import_module(f"throwdown.features.{feature}").__all__


def test_a_log_is_given_out_only_once_it_is_shared(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        for line in ("+scene/start", ":waves.", ":bows.", "+scene/end"):
            stage.type("Ada", line)
        assert scenes.shared_log(stage.turn(), 1, limit=9) == []
        stage.type("Ada", "+scene/share 1")
        assert [one.text for one in scenes.shared_log(stage.turn(), 1, limit=9, skip=1)] == ["Ada bows."]
