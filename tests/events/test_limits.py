from throwdown.features.events import CalendarEvent
from throwdown.testing import Stage


def test_each_limit_refuses(tmp_path):
    limits = "events.per_account=1", "events.on_calendar=2", "events.sign_ups=1", "events.text_characters=10"
    with Stage(tmp_path, limits) as stage:
        for name in ("Ada", "Bo", "Cy"):
            stage.join(name)
        assert "the limit for an event's text is 10" in stage.ask("Ada", "+event/add A=8pm/" + "x" * 11)
        assert "needs a title" in stage.ask("Ada", "+event/add %b=8pm")
        keys = "guest,player,builder,gm,admin,owner,Ada,Bo,Cy,Wizard,not Bo"
        assert "at most 10 keys" in stage.ask("Ada", f"+event/private {keys}=A=8pm")
        assert "You add event 1" in stage.ask("Ada", "+event/add A=8pm")
        assert "which is the limit" in stage.ask("Ada", "+event/add B=8pm")
        assert "You add event 2" in stage.ask("Bo", "+event/add B=8pm")
        assert "The calendar is full" in stage.ask("Cy", "+event/add C=8pm")
        stage.type("Bo", "+event/join 1")
        assert "is full, at 1 sign-up" in stage.ask("Cy", "+event/join 1")


def test_past_events_leave_memory_and_are_listed_in_pages(tmp_path):
    with Stage(tmp_path, ["limits.flood=off"]) as stage:
        stage.join("Wizard")
        stage.join("Ada")
        for number in range(1, 102):
            stage.type("Wizard", f"+event/add Night {number}=in {number} minutes/Text {number}")
            answer = stage.ask("Ada", f"+event/join {number}")
        assert "You are down for 100 events" in answer
        assert "Night 101" in stage.ask("Ada", "+events 4")
        stage.wait(86400)
        stage.restart()
        assert not stage.turn().all(CalendarEvent)
        assert "Text 7" in stage.ask("Ada", "+event 7")
        pages = [stage.ask("Ada", "+events/past")]
        while "Older: " in pages[-1]:
            pages.append(stage.ask("Ada", pages[-1].rpartition("Older: ")[2]))
        assert [page.count("Night") for page in pages] == [30, 30, 30, 11]


def test_a_server_that_was_down_sends_one_true_reminder(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        stage.ask("Ada", "+event/add Heist=in 3 days")
        stage.now += 3 * 86400 - 600
        stage.restart()
        assert [line for line in stage.take("Ada") if "Heist" in line] == [
            "Event 1 (Heist) starts on Mon 2027-01-18 08:00 UTC, in 10 minutes."
        ]
