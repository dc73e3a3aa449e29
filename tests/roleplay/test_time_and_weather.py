"""The story's clock and the weather, from the owner's files to what players read."""

import random
import shutil
from datetime import date

import pytest

from throwdown.engine import DAY, STARTER_WORLD
from throwdown.features.story_time.calendar_file import DateParts, moment_of, parts_of
from throwdown.testing import Stage

CALENDAR = """
[clock]
ratio = 2
start = "1204-02-30 17:00"
era = "AR"
weekdays = ["Sun", "Moon"]
[[month]]
name = "Thaw"
days = 40
season = "wet"
[[month]]
name = "Ember"
days = 30
season = "dry"
"""
WEATHER = """
[[weather]]
name = "clear"
text = "The sun is out."
night = "The stars are out."
[[weather]]
name = "rain"
text = "It is raining."
begins = "Rain begins to fall."
seasons = ["wet"]
[[weather]]
name = "storm"
text = "A storm rages."
after = ["rain"]
"""


@pytest.fixture
def stage(tmp_path):
    shutil.copytree(str(STARTER_WORLD), tmp_path / "world")
    (tmp_path / "world/calendar.toml").write_text(CALENDAR)
    (tmp_path / "world/weather.toml").write_text(WEATHER)
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        stage.join("Ada")
        stage.type("Ada", "@width 200")
        yield stage


def rewrite(stage, name, text):
    (stage.folder.path / "world" / name).write_text(text)
    return " ".join(stage.ask("Wizard", "@reload").split())


def test_dates_and_moments_agree_in_any_calendar():
    chance = random.Random(0)
    for _ in range(500):
        own = [chance.randint(1, 50) for _ in range(chance.randint(0, 5))]
        moment = chance.randint(-(10**11), 10**13)
        assert moment_of(own, parts_of(own, moment)) == moment
    assert moment_of((), DateParts(2024, 3, 1, 0)) == (date(2024, 3, 1).toordinal() - 1) * DAY


def test_with_no_files_it_is_the_real_time_and_there_is_no_weather(stage):
    for name in ("calendar.toml", "weather.toml"):
        rewrite(stage, name, "")
    assert "This game has no weather" in stage.ask("Wizard", "+weather/set rain")
    stage.wait(DAY)
    with Stage(stage.folder.path / "plain") as plain:
        plain.join("Bo")
        assert "08:00 on Friday, 15 January 2027: day, in winter." in plain.ask("Bo", "+time")


def test_the_clock_runs_at_its_ratio_through_a_restart_and_a_change_of_ratio(stage):
    assert "17:00 on Moon, 30 Ember 1204 AR: day, in dry." in stage.ask("Ada", "+time")
    stage.wait(4 * 3600)
    stage.restart()
    assert "01:00 on Sun, 1 Thaw 1205 AR: night, in wet." in stage.ask("Ada", "+time")
    assert "Thaw (now)" in stage.ask("Ada", "+time/calendar")
    rewrite(stage, "calendar.toml", CALENDAR.replace("ratio = 2", "ratio = 0").replace("40", "45"))
    stage.wait(3600)
    assert "1 Thaw 1205 AR: night" in stage.ask("Ada", "+time")


def test_since_ties_the_start_to_a_real_date(stage):
    rewrite(stage, "calendar.toml", CALENDAR.replace("era =", 'since = "2027-01-14 08:00"\nera ='))
    assert "17:00 on Moon, 2 Thaw 1205" in stage.ask("Ada", "+time")


@pytest.mark.parametrize(
    ("when", "answer"),
    [
        ("9-1-40 6:05", "06:05 on Moon, 40 Thaw 9 AR"),
        ("21:00", "21:00 on Moon, 30 Ember"),
        ("-2 days", "17:00 on Moon, 28 Ember"),
        ("9-2-31", "that month has days 1 to 30"),
        ("9-3-1", "numbered from 1 to 2"),
        ("25:00", "write year-month-day"),
    ],
)
def test_a_gm_sets_the_clock(stage, when, answer):
    assert answer in stage.ask("Wizard", f"+time/set {when}")


def test_weather_changes_by_season_and_reaches_only_those_outdoors(stage):
    assert "sun is out" not in stage.ask("Ada", "look")
    stage.type("Wizard", "@dig Yard=Yard")
    stage.type("Wizard", "@flag Yard=outdoors")
    assert "The sun is out." in stage.ask("Ada", "Yard")
    stage.take("Wizard")
    stage.dice.script.extend([2, 3])
    stage.wait(8 * 3600)
    assert (stage.take("Ada"), stage.take("Wizard")) == (["Rain begins to fall.", "A storm rages."], [])
    assert "clear, for 2 days" in stage.ask("Wizard", "+weather/set clear=2 days")
    stage.restart()
    stage.wait(30 * 3600)
    assert stage.ask("Ada", "+weather") == "The stars are out."
    assert "Say how long" in stage.ask("Wizard", "+weather/set rain=soon")


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("calendar.toml", CALENDAR.replace("02-30", "02-31"), "clock, start: that month has days 1 to 30."),
        ("calendar.toml", CALENDAR.replace("start", "since"), '"since" needs a "start"'),
        ("weather.toml", WEATHER.replace('["wet"]', '["wett"]'), 'there is no season "wett"'),
        ("weather.toml", "[changes]\nhours = 0.001", "at least 0.1"),
    ],
)
def test_a_mistake_in_a_file_is_named(stage, name, text, problem):
    assert problem in rewrite(stage, name, text)
