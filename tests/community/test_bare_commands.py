"""A command with nothing after it erases nothing, unless its name says that it does."""

from throwdown.testing import Stage

SAYS_SO = ("clear", "abort", "toss", "purge", "delete", "undo")
ENDS_THE_VISIT = ("QUIT", "LOGOUT", "@shutdown", "@restart", "@paste", "@backup")
SENDS_A_DRAFT = ("@mail/send", "+bbpost")
WRITTEN = [
    ("@doing {}", "WHO"),
    ("+pronouns {}", "+finger"),
    ("+finger/set Hooks={}", "+finger"),
    ("+limits/set {}", "+limits me"),
    ("@desc me={}", "look me"),
    ("@alias me={}", "+finger"),
    ("@away {}", "page Wizard=hi"),
    ("@channel/title Public={}", "comlist"),
    ("addcom {}=Public", "comlist"),
    ("@motd {}", "@motd"),
    ("@mail me={}/Text", "@mail/list"),
    ("@mail Bo={}", "@mail/proof"),
    ("+bbpost 2/{}", "+bbproof"),
    ("+request {}=Text", "+myjobs"),
]


def test_no_bare_command_erases_anything(tmp_path):
    with Stage(tmp_path, ["limits.flood=off"]) as stage:
        for name in ("Wizard", "Bo"):
            stage.join(name)
        words = [f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"[: len(WRITTEN)]]
        for word, (write, _) in zip(words, WRITTEN, strict=True):
            stage.type("Wizard", write.format(word))
        for spelling, command in list(stage.turn().commands.by_name.items()):
            if command.name not in ENDS_THE_VISIT + SENDS_A_DRAFT and not command.name.endswith(SAYS_SO):
                stage.type("Wizard", spelling)
        lost = [
            write
            for word, (write, read) in zip(words, WRITTEN, strict=True)
            if word not in stage.ask("Bo" if read.startswith("page") else "Wizard", read)
        ]
        assert lost == []
