"""Triggers made of fitting pieces, some of them damaged, and the lines that set them off."""

from fuzz.choices import FORGED
from throwdown.engine import Room
from throwdown.features.triggers.model import EVERY, Triggers

EVENTS = ['on "poke"', 'on say "hi" or "ho"', "on enter", "on leave", "on use", "on drop", "on look"]
EVENTS += ["on change a", "on change b", "every 10s", "every 90.5s"]
TEXTS = [
    "Hi {name}",
    "{a}{a}{0!r}%n %p",
    "%xr<Rules #1> a\\;b%xn | c \\| d",
    'Ada says, "x"',
    "x%r<Rules #2> {b}",
]
STEPS = [f"{action} {text}" for action in ("emit", "tell", "oemit", "describe", "refuse") for text in TEXTS]
STEPS += [
    "set a = a + 1",
    'set here/b = "<Rules #3>: x"',
    "set b = 1 / a",
    "set a = name",
    "if a > 1",
    "else",
]
STEPS += ["lock Hatch", "unlock Hatch", "hide Hatch", "show Hatch", "link Hatch to here", "after 2s"] * 2
STEPS += [
    "move actor to Cell",
    "move everyone to #1",
    "move everyone to Cell",
    "give Pip = {a}",
    "take Pip",
] * 2
STEPS += ["roll 2d6=7", "roll Strength", "if success", "if carries:Pip", "if night or random > 50"] * 2
LINES = [
    "poke",
    "say hi",
    "hatch",
    "out",
    "home",
    "look",
    "get box",
    "drop box",
    "look box",
    "drop pip",
    "@undo",
]
LINES += ["+challenge Ada=Strength", "+throw 1", "+pause", "+unpause", "@destroy box", "@undestroy box"]

_FORGERIES = (f"emit {FORGED}", f"tell x%r{FORGED}", f"give {FORGED}", f'set b = "{FORGED}"', "emit {b}")
_SETTING = ("@tel #1", "@grant here=Bea", "@dig Cell=Hatch,Out", "@create Box", "drop box")


def triggers(game, choices):
    if not any(room.name == "Cell" for room in game.stage.turn().all(Room)):
        for line in (*_SETTING, "@grant box=Bea", "@grant Cell=Bea"):
            game.type("Wizard", line)
    while choices:
        steps = [choices.of((*STEPS, *_FORGERIES)) for _ in range(1 + choices.below(4))]
        source = f"{choices.of(EVENTS)}: {'; '.join(steps)}"
        if choices.below(5) == 4:
            cut = choices.below(len(source))
            source = source[:cut] + choices.text() + source[cut + 1 :]
        what = choices.of(("here", "hatch", "box"))
        game.type(choices.of(("Wizard", "Bea")), f"@trigger {what}={source}")
        game.type(choices.of(("Wizard", "Bea", "Ada", "Bo", "Guest")), choices.of(LINES))
        game.wait(choices.of((0, 0, 3, 11)))
    game.type("Wizard", "@undestroy box")
    for held in list(game.stage.turn().all(Triggers)):  # or they would run through a game's last two days
        for one in (one for one in held.items if one.event == EVERY):
            game.type("Wizard", f"@trigger/remove #{held.id}/{one.number}")
