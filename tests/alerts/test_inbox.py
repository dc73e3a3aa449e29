import json

import pytest

from throwdown.testing import Browser, Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Ada", "Bo"):
            stage.join(name)
        yield stage


def test_an_answer_owed_has_its_deadline_and_goes_when_given(stage):
    stage.type("Ada", "+scene/start")
    stage.type("Ada", "+scene/slow")
    stage.type("Bo", "+scene/join 1")
    stage.type("Ada", "+test Bo=odd")
    stage.restart()
    assert "You owe" in (owed := stage.ask("Bo", "+alerts")) and "1 day left" in owed
    stage.type("Bo", "+throw 2")
    assert "You owe" not in stage.ask("Bo", "+alerts")


def test_the_portal_shows_an_account_only_its_own(stage):
    stage.type("Ada", "+alts/create Zed")
    stage.type("Bo", "@mail Zed=Hello/Text.")
    ada = Browser(stage).log_in("Ada")
    (alert,) = json.loads(ada.get("/alerts.json").html)["alerts"]
    assert alert["character"] == "Zed" and alert["path"] in ada.get("/").links
    assert "/static/alerts.js" in ada.get("/events").links
    theirs = alert["path"].partition("?")[2]
    assert "Zed" not in Browser(stage).log_in("Bo").get(f"/alerts?{theirs}").text
    assert Browser(stage).get("/alerts.json").path.startswith("/login")
