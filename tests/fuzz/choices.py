"""Turns a fuzzer's bytes into lines that get past the parser, and into ones that only nearly do."""

import re

FORGED = "<Rules #77777>"  # no game here has so many conflicts
SCRIPT = "<script>"

NAMES = ("Ada", "Bo", "Bea", "Gil", "Adm", "Wizard", "Guest1", "Partner", "Auditor", "me", "*Bo", "Ada, Bo")
NUMBERS = ("1", "1", "1", "2", "3", "0", "5", "#1", "#2", "1-3", "1/1", "all", "last", "2,1")
SKILLS = ("Blaster", "Melee", "Dodge", "Persuasion", "Medicine", "Physique", "hp", "Quick", "odds", "3D+2")
GEAR = ("Laser Pistol", "Flak Vest", "no gear", "no trait", "Crate", "Ultraviolet")
PLACES = ("here", "me", "Practice", "Out", "Attic", "Crate", "#1", "#2", "#30", "Up;u")
SWITCHES = ("on", "off", "auto", "yes", "safe", "!safe", "open", "20")
TEXTS = (
    *(FORGED, f"%r{FORGED}", f"%t{FORGED}", f"%r%xh {FORGED}", f"\u2028{FORGED}"),
    *(f"{'word ' * words}{FORGED}" for words in (1, 4, 7, 9)),  # for wrapping to bring to a line's start
    *("hello", "Hats/Bring one", ":waves", "Bo=hi", "%xrred", "[ansi(hr,", ")]", "%r", "%b", "%xr%xn"),
    *("\x1b[2J", "\x01r1\x02", "\x03", "\x1f", "\x9b", "\u202e", "\u200b", "é", "漢字", "İß", "\U0001f600"),
    *(SCRIPT, "{0}", "{x", "%s", "\\", "*", "(", '"', "'", "http://a.example/<", "x" * 300),
)
ODDITIES = (
    *("-1", "999999999", "9" * 30, "²", "٣", "1e9", "nan", "999D", "0D", "1h", "9999999w", "1h/why", "#"),
    *("=", "/", ",", ";", ":", "-", " ", " vs ", " to ", "::1", "192.0.2.0/24", "../..", "utf-16", "ascii"),
    *("Europe/Paris", "correct-horse", "Telepathy/read thoughts", "Telepathy, read thoughts", "Easy"),
)
_SUITED = {
    "who|whom|names?|target|npc": NAMES,
    "numbers?|page|lines|amount|value|columns|0-5|HP": NUMBERS,
    "skill|code|ability|odds|defence": SKILLS,
    "trait": ("Quick", "Burly"),
    "dice|value": ("3D", "4D+1"),
    "gear|item|weapon": GEAR,
    "clearance|keys": ("Red", "Ultraviolet"),
    "what|where|room|exit": PLACES,
    "channel|alias": ("Public", "pub"),
    "board": ("1", "2", "1/1"),
    "template|npc": ("Auditor",),
    "old": ("e", "o/0"),
    "time": ("1h/why",),
    "role|keys": ("player", "builder", "gm"),
    "rank": ("primary", "trained"),
    "on|yes|flag": SWITCHES,
}
WORDS = (*NAMES, *NUMBERS, *SKILLS, *GEAR, *PLACES, *SWITCHES, *TEXTS, *ODDITIES)
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"<([^>]+)>")


class Choices:
    """Once the bytes run out, every choice is the first."""

    def __init__(self, data):
        self._data, self._at = data, 0

    def __bool__(self):
        return self._at < len(self._data)

    def raw(self, count):
        self._at += count
        return self._data[self._at - count : self._at]

    def below(self, limit):
        return int.from_bytes(self.raw(1 if limit <= 64 else 2)) % limit

    def of(self, options):
        return options[self.below(len(options))]

    def text(self):
        """A few words of any kind, or raw characters."""
        return "".join(
            self.raw(self.below(6)).decode(errors="ignore") if self.below(8) == 7 else self.of(WORDS)
            for _ in range(1 + self.below(3))
        )

    def line(self, command):
        """One of the command's usages, filled in."""
        if self.below(8) == 7:
            return f"{self.of((command.name, *command.aliases))} {self.text()}"
        usage = self.of(command.usages)
        while _OPTIONAL.search(usage):
            usage = _OPTIONAL.sub(lambda part: part[1] if self.below(3) else "", usage)
        return _SLOT.sub(lambda slot: self._argument(slot[1]), usage)

    def _argument(self, slot):
        if (style := self.below(12)) >= 9:
            return (self.text, lambda: self.of(TEXTS), lambda: self.of(ODDITIES))[style - 9]()
        suited = [words for pattern, words in _SUITED.items() if re.search(rf"\b({pattern})\b", slot)]
        return self.of(self.of(suited or [TEXTS]))
