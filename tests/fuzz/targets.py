"""Each target takes arbitrary bytes, and raises if the game mishandles them."""

import re
from functools import cache

from throwdown.engine import plain, signed
from throwdown.engine.markup import parse_markup, scrub
from throwdown.engine.text import Form, spans
from throwdown_server.gateway.codec import Decoder
from throwdown_server.host.ansi import RESET
from throwdown_server.host.style import Style
from throwdown_server.host.terminal import draw

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")

# Each byte above 127 stands for one of these, so that the fuzzer soon reaches past the parser.
WORDS = (
    *("Ada", "Bo", "Wizard", "me", "here", "*Bo", "Partner", "all", "Public", "Practice", "gm", "on", "off"),
    *("Blaster", "Dodge", "Telepathy", "read thoughts", "Quick", "Laser Pistol", "no gear", "odds", "Easy"),
    *("0", "1", "2", "5", "#1", "#2", "3D+2", "-1", "999999999", "1h", "1-3", "²", "٣"),
    *(
        "=",
        "=",
        "=",
        "/",
        "/",
        ",",
        " ",
        " ",
        " vs ",
        ":",
        '"',
        "%r",
        "%xr",
        "{0}",
        "é",
        "\u200b",
        "<Rules #1>",
    ),
)
_LINES_PER_INPUT = 8
_ENDS_THE_GAME = {"@shutdown", "@restart", "@backup"}


def codec(data):
    """Bytes mean the same however they are split."""
    size, stream = 1 + sum(data[:1]) % 7, data[1:]
    whole, split = Decoder(40), Decoder(40)
    pieces = [token for at in range(0, len(stream), size) for token in split.feed(stream[at : at + size])]
    assert pieces == list(whole.feed(stream))


def check_markup(line):
    """A player's text can make colours, which end, and nothing else."""
    text = signed(parse_markup(scrub(line)), "Ada")
    assert {span.form for span in spans(text)} <= {Form.PLAIN, Form.COLOUR}
    drawn = draw(text, Style())
    assert _COLOUR.sub("", drawn) == plain(text)
    assert _COLOUR.findall(drawn)[-1:] in ([], [RESET])
    assert not _CONTROL.search(plain(text))
    assert not any(part.lstrip().startswith("<Rules #") for part in plain(text).split("\n"))


def markup(data):
    check_markup(data.decode(errors="ignore"))


@cache
def _command_names(vocabulary):
    return sorted({command.name for command in vocabulary.by_name.values()} - _ENDS_THE_GAME)


def commands(stage, data):
    """No arguments make a command fail, or put a control code on a screen. The game lasts between inputs."""
    names = _command_names(stage.host.game.state.vocabulary)
    for line in data.split(b"\n")[:_LINES_PER_INPUT]:
        choice, typed = int.from_bytes(line[:2], "little"), line[2:]
        who = ("Ada", "Bo", "Wizard")[choice % 3]
        if who not in stage.links:
            stage.join(who, verb="connect")
        arguments = "".join(WORDS[byte % len(WORDS)] if byte > 127 else chr(byte) for byte in typed)
        stage.type(who, f"{names[choice // 3 % len(names)]} {arguments}")
    stage.wait(len(data))
    for label in list(stage.received):
        assert not _CONTROL.search(_COLOUR.sub("", "".join(stage.take(label))))
