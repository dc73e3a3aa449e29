"""Each target takes arbitrary bytes, and raises if the game mishandles them."""

from fuzz import sockets
from fuzz.expressions import expression
from fuzz.fights import conflicts
from fuzz.game import CLIENTS, COLOUR, CONTROL
from fuzz.messages import gmcp_message
from fuzz.triggers import triggers
from throwdown.engine import plain
from throwdown.engine.markup import parse_markup, scrub
from throwdown.engine.text import SpanType, spans
from throwdown_server import wire
from throwdown_server.gateway.codec import Decoder
from throwdown_server.host.ansi import RESET
from throwdown_server.host.style import Style
from throwdown_server.host.terminal import draw

_TYPISTS = (*CLIENTS, "Ada", "Ada", "Bo", "Bo", "Wizard", "Wizard")
_WAITS = (0, 0, 0, 2, 2, 10, 200, 2000, 100_000)


def codec(data):
    """Bytes mean the same however they are split."""
    size, stream = 1 + sum(data[:1]) % 7, data[1:]
    whole, split = Decoder(40), Decoder(40)
    pieces = [token for at in range(0, len(stream), size) for token in split.feed(stream[at : at + size])]
    assert pieces == list(whole.feed(stream))


def check_markup(line):
    """A player's text can make colours, which end, and nothing else."""
    text = parse_markup(scrub(line))
    assert {span.form for span in spans(text)} <= {SpanType.PLAIN, SpanType.COLOUR}
    drawn = draw(text, Style())
    assert COLOUR.sub("", drawn) == plain(text)
    assert COLOUR.findall(drawn)[-1:] in ([], [RESET])
    assert not CONTROL.search(plain(text))


def markup(data):
    check_markup(data.decode(errors="ignore"))


def commands(game, choices):
    """Any command, as any role. Neighbours in the list share a feature, and so build on one another."""
    first = choices.below(len(game.commands))
    while choices:
        command = game.commands[(first + choices.below(24)) % len(game.commands)]
        game.type(choices.of(_TYPISTS), choices.line(command))
    game.wait(_WAITS[first % len(_WAITS)])


def gmcp(game, choices):
    while choices:
        who, message = choices.of(list(CLIENTS)), gmcp_message(choices)
        with game.step(f"{who}'s client: {message!r}"):
            game.stage.deliver(wire.Gmcp(game.connection(who), message))


PURE = {target.__name__: target for target in (codec, markup, expression)}
IN_A_GAME = {
    target.__name__: target for target in (commands, conflicts, triggers, gmcp, sockets.telnet, sockets.web)
}
