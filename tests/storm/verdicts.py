"""What happened in a fight, as facts that can be read both from the beats' words and from the record."""

import re

_RULES_LINE = re.compile(r"<Rules #(\d+)> (.*)")
_WORDINGS = (
    ("won", re.compile(r"\d: (\w+) (?:beats? \w+\.|holds? \w+ off)")),
    ("won", re.compile(r", so (\w+) (?:holds?|wins?)\b")),
    ("hit", re.compile(r"\d: (\w+) hits? \w+\.")),
    ("missed", re.compile(r"\d: (\w+) miss(?:es)? \w+\.")),
    ("showed", re.compile(r"(\w+) shows? (\d)\.")),
    ("lost HP", re.compile(r": (\w+) loses? (\d+) HP\.")),
)
VERDICTS = ("won", "hit", "missed")


def told(line, reader=""):
    """Each fact is a conflict's number, what happened, to whom, and perhaps a figure."""
    if found := _RULES_LINE.match(line):
        for what, wording in _WORDINGS:
            for match in wording.finditer(found[2]):
                who, *figures = match.groups()
                yield int(found[1]), what, reader if who.lower() == "you" else who, *map(int, figures)


def recorded(record):
    number = record["id"]
    for pair in record["pairs"]:
        aggressor, defender = pair["aggressor"], pair["defender"]
        if pair["throws"]:
            yield number, "showed", aggressor, pair["throws"][0]
            yield number, "showed", defender, pair["throws"][1]
            if pair["winner"]:
                yield number, "won", pair["winner"]
        elif record["state"] == "resolved":
            yield number, "hit" if pair["winner"] == aggressor else "missed", aggressor
        if pair.get("hp_lost"):
            yield number, "lost HP", defender, pair["hp_lost"]
