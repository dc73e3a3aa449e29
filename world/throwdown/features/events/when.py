"""Reading a date and time as people type it. Whatever could mean two moments is asked about.

dateutil reads the date. It settles every doubt silently, so it is asked each way, and its answers compared.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import product
from zoneinfo import ZoneInfo

from throwdown.engine import DAY, HOUR, MINUTE, Preferences, Refused, Turn, excerpt, listed, seconds_in
from throwdown.features.people import find_zone
from throwdown.libraries import preload

_LONGEST = 80
_FURTHEST_YEARS = 10
_LEAP_YEARS = 8  # from one 29 February to the next, at most

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = re.compile(
    r"\b(?:(next|this|coming) )?(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?day)?\b"
)
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b", re.IGNORECASE)
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_FILLER = re.compile(r"\b(at|on|the)\b|[,@]|(?<!\d)\.|\.(?!\d)")
_ISO_DATE = re.compile(r"\b\d{4}[-/.]\d")
_CLOCK = re.compile(
    r"(?<![\w:./+-])(?:(?P<word>(?:12 ?)?(?:noon|midday|midnight))|(?P<hour>\d{1,2})(?:"
    r"(?:[:.]?(?P<past>\d\d))? ?(?P<half>[ap])\.?(?:m\.?)?"
    r"|:(?P<minute>\d\d)(?::\d\d)?|(?P<h>h)(?P<after_h>\d\d)?))(?![\w:])"
)
_BARE_HOUR = re.compile(r"(?:^| )(?P<hour>\d{1,2})(?:\.?(?P<minute>\d\d))?(?: o['’]?clock)?$")
_OFFSET = re.compile(r" ?(?:(?:utc|gmt) ?(?=[+-])|(?=\+))([+-])(0?\d|1[0-4])(?::?([0-5]\d))?$")
_ISO_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)t(\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(z|[+-][\d:]+)?")
_SLASHED = re.compile(
    r"(?P<date>(?<![\w:./-])(?:\d{4}/\d\d?/\d\d?|\d\d?/\d\d?(?:/\d{4}|/\d\d(?=/|$|,? (?:\d|at )))?)(?![\w:]))"
    r"|\b(?:africa|america|antarctica|asia|atlantic|australia|europe|indian|us)/"
    r"(?:(?:argentina|indiana|kentucky|north_dakota)/)?|\bpacific/(?=(?P<island>\w+))|(?P<end>/)",
    re.IGNORECASE,
)


def zone_of(preferences: Preferences) -> tzinfo:
    return ZoneInfo(preferences.time_zone) if preferences.time_zone else UTC


def shown_time(moment: float, preferences: Preferences) -> str:
    """`Fri 2031-05-09 20:00 CEST`, in a reader's zone."""
    local = datetime.fromtimestamp(moment, zone_of(preferences))
    return f"{local:%a %Y-%m-%d %H:%M} " + re.sub(r"^(?=[+-])", "UTC", f"{local:%Z}")


def split_when(typed: str) -> tuple[str, str]:
    """`<when>/<text>`, at the first slash that is no part of a date or of a zone's name."""
    for found in _SLASHED.finditer(typed[: _LONGEST * 2]):
        before = typed[: found.start()]
        second_date = found["date"] and (_MONTH.search(before) or _ISO_DATE.search(before))
        us_pacific = found["island"] and not find_zone(f"pacific/{found['island']}")
        if found["end"] or second_date or us_pacific:
            slash = typed.index("/", found.start())
            return typed[:slash].strip(), typed[slash + 1 :].strip()
    return typed, ""


def read_when(turn: Turn, typed: str) -> float:
    """A moment to come, in the caller's zone unless another is named."""
    text = " ".join(typed.lower().split())
    if len(text) > _LONGEST:
        raise _unreadable(typed)
    if text == "now":
        return turn.now
    moment = turn.now + _wait(text) if text.startswith("in ") else _on_the_calendar(turn, text)
    if moment < turn.now - MINUTE:
        raise Refused(f"{shown_time(moment, turn.preferences)} has passed. Give a day or time to come.")
    if moment > turn.now + _FURTHEST_YEARS * 366 * DAY:
        raise Refused(f"That is more than {_FURTHEST_YEARS} years away.")
    return moment


def _unreadable(typed: str) -> Refused:
    return Refused(
        f'"{excerpt(typed)}" is not a day and a time. Try "friday 8pm", "9 May 20:00" or "in 2 hours".'
    )


def _wait(text: str) -> float:
    parts = re.split(r"(?<=[a-z]),? ?(?:and )?(?=\d)", re.sub(r"^an? ", "1 ", text.removeprefix("in ")))
    waits = [seconds_in(part) or 0 for part in parts]
    if not all(waits):
        raise _unreadable(text)
    return sum(waits)


def _on_the_calendar(turn: Turn, typed: str) -> float:
    text = _ISO_MOMENT.sub(lambda m: f"{m[1]} {m[2]} {(m[3] and 'utc' + m[3].strip('z')) or ''}", typed)
    text, zone = _without_zone(text.strip())
    zone = zone or zone_of(turn.preferences)
    now = datetime.fromtimestamp(turn.now - MINUTE, zone).replace(tzinfo=None)
    clock = _CLOCK.search(text)
    if not clock and (clock := _BARE_HOUR.search(text)) and _MONTH.search(text):
        clock = clock if re.search(r"\d", text[: clock.start()]) and not clock["minute"] else None
    rest = f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text
    rest = " ".join(_FILLER.sub(" ", rest).split())
    at = _time_of_day(clock, rest, typed) if clock else None
    day = _day(rest, now, at or time.max, typed)
    if at is None:
        raise Refused(f'At what time? Add one, as in "{excerpt(typed)} 8pm".')
    return _moment(datetime.combine(day, at, zone))


def _without_zone(text: str) -> tuple[str, tzinfo | None]:
    """A zone comes last, or straight after the time."""
    clock = _CLOCK.search(text)
    words = text[clock.end() if clock else 0 :].split()
    spans = [(start, len(words)) for start in range(len(words))]
    for start, end in spans + [(0, end) for end in range(len(words) - 1, 0, -1)]:
        name = " ".join(words[start:end]).strip("(),").removesuffix(" time")
        if offset := _OFFSET.fullmatch(name):
            seconds = int(offset[2]) * HOUR + int(offset[3] or 0) * MINUTE
            zone: tzinfo = timezone(timedelta(seconds=-seconds if offset[1] == "-" else seconds))
        elif name[:1].isalpha() and not _WEEKDAY.fullmatch(name) and (found := find_zone(name)):
            zone = ZoneInfo(found)
        else:
            continue
        return " ".join([text[: clock.end() if clock else 0], *words[:start], *words[end:]]).strip(), zone
    return text, None


def _time_of_day(clock: re.Match[str], day: str, typed: str) -> time:
    parts = clock.groupdict()
    if word := parts.get("word"):
        if word.endswith("midnight"):
            raise Refused("Midnight starts one day and ends another. Give 23:59, or 00:00 on the day after.")
        return time(12)
    hour, minute = int(parts["hour"]), int(parts["minute"] or parts.get("past") or parts.get("after_h") or 0)
    half = parts.get("half")
    if hour > (12 if half else 23) or minute > 59:
        raise _unreadable(typed)
    # These are written only with a 24-hour clock.
    full_day = parts["hour"][0] == "0" or parts.get("h") or (parts["minute"] and _ISO_DATE.search(day))
    if not (half or full_day or hour > 12):
        if day != "tonight" or not 4 < hour < 12:
            asked = f"{hour}:{minute:02}" if minute else str(hour)
            raise Refused(f"Do you mean {asked}am or {asked}pm? Say which.")
        half = "p"
    at = time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    if day == "tonight" and at.hour < 12:
        raise Refused(f'That is after midnight. Say "today" or "tomorrow", with {at:%H:%M}.')
    return at


def _day(text: str, now: datetime, at: time, typed: str) -> date:
    today = now.date()
    if not text or text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD.get(text, 0))
    first = today + timedelta(at < now.time())
    named = _WEEKDAY.search(text)
    if named is None:
        return _only(_dates(text, first, typed))
    weekday = next(number for number, name in enumerate(_DAYS) if name.startswith(named[2]))
    if rest := text.replace(named[0], "").strip():
        dates = _dates(rest, first, typed)
        if not (fitting := [one for one in dates if one.weekday() == weekday]):
            raise Refused(f"{_in_words(dates[0])} is a {dates[0]:%A}, not a {_DAYS[weekday].title()}.")
        return _only(fitting)
    if named[1] == "next":
        coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
        return _only([coming] if weekday == today.weekday() else [coming, coming + timedelta(7)])
    return first + timedelta((weekday - first.weekday()) % 7)


def _dates(text: str, first: date, typed: str) -> list[date]:
    """Each day that a date could mean. One with no year is the next from `first` on."""
    preload("dateutil.parser")
    from dateutil.parser import parse

    if not re.fullmatch(r"[\d ./-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", _MONTH.sub("", text))):
        raise _unreadable(typed)
    if len(re.findall(r"\d+", text)) + len(_MONTH.findall(text)) > 3 or re.search(r"\d{5}", text):
        raise _unreadable(typed)
    text = re.sub(r"(?<=\d)\.(?=\d)", "/", text)  # or 9.5 is read as one number
    orders = [(False, True)] if _ISO_DATE.match(text) else [(False, False), (True, False), (False, True)]
    found: dict[tuple[bool, bool], date] = {}
    for (day_first, year_first), year in product(orders, range(first.year, first.year + _LEAP_YEARS + 1)):
        if (day_first, year_first) in found:
            continue
        with suppress(ValueError, OverflowError):
            # What the text leaves out comes from the default, and so differs between the two.
            one, other, later = (
                parse(text, default=default, dayfirst=day_first, yearfirst=year_first)
                for default in (datetime(year, 1, 1), datetime(year, 3, 3), datetime(2400, 1, 1))
            )
            if one == other and (one.date() >= first or one == later):
                found[day_first, year_first] = one.date()
    dates = sorted(set(found.values()))
    if not dates:
        raise _unreadable(typed)
    likely = [one for one in dates if 0 <= one.year - first.year <= _FURTHEST_YEARS]
    return likely or dates[:1]


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _only(dates: list[date]) -> date:
    if dates[1:]:
        raise Refused(f"Do you mean {listed(map(_in_words, dates), 'or')}? Say which, with the month's name.")
    return dates[0]


def _moment(local: datetime) -> float:
    if not 1970 < local.year < 9000:  # beyond what every platform can convert
        raise _unreadable(str(local.date()))
    before, after = local.timestamp(), local.replace(fold=1).timestamp()
    if before == after:
        return before
    at = f"{local:%H:%M} on {_in_words(local)}"
    if before > after:
        raise Refused(f"There is no {at}: the clocks go forward past it. Give another time.")
    first, second = (f'"{local:%H:%M} UTC{local.replace(fold=fold):%z}"' for fold in (0, 1))
    raise Refused(f"{at} comes twice, as the clocks go back. Say {first} for the first, or {second}.")
