"""What a client that takes data is sent."""

import json
import re

from throwdown.testing import Stage
from throwdown_server import wire


def records(stage, label):
    return [
        json.loads(found)
        for found in re.findall(rb"Throwdown\.Conflict (.*?)\xff\xf0", stage.received.pop(label, b""))
    ]


def test_data_keeps_pace_with_the_beats(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Ada", "Bo", "Cy"):
            stage.join(name, wire.Negotiation(name="dumb", gmcp=True))
        stage.type("Cy", "@reveals whole")
        stage.type("Ada", "+challenge Bo=Blaster")
        stage.type("Ada", "+throw 5")
        assert records(stage, "Ada")[-1]["answers"] == [{"label": "Withdraw", "command": "+withdraw 1"}]
        assert {"label": "3", "command": "+throw #1 Ada=3"} in records(stage, "Bo")[-1]["answers"]
        stage.received.clear()
        stage.dice.script += [3, 3, 3, 3, 3, 3, 3]
        stage.type("Bo", "+throw 0")
        stage.wait(5)
        beats = [
            (r["pairs"][0]["throws"], r["pairs"][0]["winner"], r["health"]["Bo"]["hp"])
            for r in records(stage, "Bo")
        ]
        assert beats == [(None, None, 9), ([5, 0], None, 9), ([5, 0], "Ada", 9), ([5, 0], "Ada", 6)]
        whole = [(r["state"], r["pairs"][0]["throws"]) for r in records(stage, "Cy")]
        assert whole == [("revealing", None), ("resolved", [5, 0])]


def test_a_challenger_has_a_button_that_proposes(stage):
    stage.type("Ada", "+challenge Bo=Blaster")
    answers = json.loads(stage.ask("Ada", "+conflict/json"))["answers"]
    (button,) = [each for each in answers if each["label"].startswith("Propose")]
    assert button == {"label": "Propose an outcome", "command": "+ooc-agree Bo=<outcome>"}
    assert "It settles #1." in stage.ask("Ada", button["command"].replace("<outcome>", "We both miss."))
