"""Times as people type them. It is Friday 15 January 2027, 09:00 in Berlin."""

import random
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from throwdown.engine import Preferences, Refused
from throwdown.features.events.when import read_when, shown_time, split_when
from throwdown.testing.stage import START


def author(zone="Europe/Berlin"):
    return SimpleNamespace(now=START, preferences=Preferences(time_zone=zone))


READINGS = {
    "2031-05-09 20:00": "2031-05-09 20:00; 2031-05-09T20:00; 2031/5/9 8pm; 9 May 2031 at 8 P.M.;"
    "May 9th, 2031, 8:00pm; Fri 2031-05-09 20:00; 8pm on the 9th of May 2031; 2031-05-09T18:00:00Z;"
    "2031-05-09T14:00-04:00; 2031-05-09 2pm Eastern; 2031-05-09 2pm America/New_York;"
    "2pm new york time 9 may 2031; 2031-05-09 23:30 UTC+5:30; 2031-05-09 18:00 (UTC); friday 9 may 2031 20h",
    "2031-05-09 10:30": "2031-05-09 10:30; 2031-05-09 10.30am; 9 may 2031 1030am",
    "2027-01-15 20:00": "friday 8pm; FRIDAY  8 PM; 8pm; 20:00; tonight at 8; today 20h00; this fri. 8pm;"
    "in 11 hours; in 10h 60m; friday 2000; tonight 8 o’clock",
    "2027-01-22 08:00": "friday 8am; next friday 08:00",
    "2027-01-16 12:00": "tomorrow noon; sat 12pm; Saturday @ 12 noon; 16/1 noon; 1/16 noon; 16.1. noon",
    "2027-01-19 00:00": "tues 12am; tuesday 00:00",
    "2028-01-02 20:00": "jan 2 8pm; 2 January at 20",
    "2028-02-29 20:00": "29 feb 8pm",
    "2027-05-05 20:00": "5/5 8pm; 5/5/27 8pm",
    "2027-02-01 20:00": "monday 01/02 8pm",
    "2027-05-13 20:00": "13/5/2027 8pm; 5/13/2027 8pm; 13.05.2027 20:00",
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(one.strip(), meant) for meant, ways in READINGS.items() for one in ways.split(";")],
)
def test_a_time_is_read(typed, meant):
    assert meant in shown_time(read_when(author(), typed), author().preferences)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("01/02 8pm", "Do you mean 1 February 2027 or 2 January 2028"),
        ("01/02/2027 8pm", "Do you mean 2 January 2027 or 1 February 2027"),
        ("28-05-27 8pm", "Do you mean 28 May 2027 or 27 May 2028"),
        ("friday 8", "8am or 8pm"),
        ("8", "8am or 8pm"),
        ("9 may 8", "8am or 8pm"),
        ("friday 10:30", "10:30am or 10:30pm"),
        ("next monday 8pm", "18 January 2027 or 25 January 2027"),
        ("friday midnight", "starts one day and ends another"),
        ("tonight 1am", "after midnight"),
        ("friday", "At what time"),
        ("may 9", "At what time"),
        ("9 may 2031", "At what time"),
        ("2031-05-09", "At what time"),
        ("monday 2031-05-09 8pm", "is a Friday, not a Monday"),
        ("2027-03-28 02:30", "There is no 02:30 on 28 March 2027"),
        ("2027-10-31 02:30", r'twice.*"02:30 UTC\+0200" for the first, or "02:30 UTC\+0100"'),
        ("7am", "has passed"),
        ("2020-01-01 20:00", "has passed"),
        ("2099-01-01 20:00", "10 years away"),
        ("in 999999 weeks", "10 years away"),
        *(
            (typed, "is not a day and a time")
            for typed in (
                *(
                    "soon",
                    "in a bit",
                    "may 8pm",
                    "30 feb 8pm",
                    "2031-13-05 20:00",
                    "25:00",
                    "13pm",
                    "8pm mars",
                ),
                *("friday 8-10pm", "friday 08:00-10:00", "0001-01-01 00:00", "9999-12-31 23:00", "x" * 200),
                *("1 2 3 4 8pm", "the 9th 8pm"),
            )
        ),
    ],
)
def test_a_doubt_is_asked_about(typed, answer):
    with pytest.raises(Refused, match=answer):
        read_when(author(), typed)


def test_the_offered_offsets_tell_a_repeated_hour_apart():
    first, second = (read_when(author(), f"2027-10-31 02:30 UTC+0{hours}00") for hours in (2, 1))
    assert second - first == 3600
    assert shown_time(first, author().preferences) == "Sun 2027-10-31 02:30 CEST"


@pytest.mark.parametrize(
    ("when", "text"),
    [
        ("friday 8pm", "50/50 odds"),
        ("5/13 8pm", "either/or"),
        ("8pm 5/13", "20 seats"),
        ("8pm 5/13/2031", "5 players"),
        ("13/5/27 8pm", "x"),
        ("2031/05/09 20:00", "5 players"),
        ("8pm may 9", "10 seats"),
        ("8pm 2031-05-09", "5 players"),
        ("friday 8pm Europe/Berlin", "Asia/Pacific talks"),
        ("friday 8pm America/Argentina/Salta", "x"),
        ("friday 8pm Pacific", "Bring a mask."),
        ("friday 8pm Pacific", "Masks/hoods"),
        ("friday 8pm Pacific/Auckland", "x"),
    ],
)
def test_a_slash_inside_a_time_does_not_end_it(when, text):
    assert split_when(f"{when}/{text}") == (when, text)
    assert split_when(when) == (when, "")


def test_any_moment_is_read_back_as_it_was_written():
    chance = random.Random(1)
    for _ in range(150):
        moment = START + 60 * chance.randrange(5_000_000)
        written = datetime.fromtimestamp(moment, UTC)
        layout = chance.choice(("%Y-%m-%d %H:%M", "%a %d %b %Y %I:%M%p", "%I:%M %p, %B %d, %Y"))
        assert read_when(author(None), written.strftime(layout)) == moment


def test_any_jumble_is_read_or_refused():
    chance = random.Random(2)
    words = [
        "0",
        "8",
        "12",
        "31",
        "99",
        "2031",
        "pm",
        "am",
        "may",
        "feb",
        "fri",
        "next",
        "in",
        "utc",
        "+",
        "-",
        "/",
        ".",
        ":",
        "t",
        "h",
        "at",
        "tonight",
        "noon",
        "٣",
        "²",
        "é",
    ]
    for _ in range(3000):
        typed = "".join(
            word + chance.choice(("", " ")) for word in chance.choices(words, k=chance.randint(1, 7))
        )
        try:
            moment = read_when(author(), typed)
        except Refused:
            continue
        assert moment >= START - 60, typed
