"""A game in full swing, with someone in every role and on every kind of client, whose screens are checked."""

import html
import json
import re
from contextlib import contextmanager

from wsproto.frame_protocol import FrameProtocol

from fuzz.choices import FORGED, SCRIPT
from throwdown.engine import DAY
from throwdown.features.conflict.records import Conflict
from throwdown.testing import Stage
from throwdown_server.host.style import MTTS_SCREEN_READER, MTTS_TRUECOLOUR, MTTS_UTF8, style_of
from throwdown_server.wire import Negotiation

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
_GMCP = re.compile(rb"\xff\xfa\xc9\S+? (.*?)\xff\xf0|\xff\xfa\xc9\S+?\xff\xf0", re.DOTALL)

CLIENTS = {
    "Ada": Negotiation(name="Mudlet", mtts=MTTS_UTF8 | MTTS_TRUECOLOUR, gmcp=True),
    "Bo": Negotiation(web=True),
    "Wizard": Negotiation(),
    "Gil": Negotiation(name="tinyfugue", width=40),
    "Bea": Negotiation(name="reader", mtts=MTTS_UTF8 | MTTS_SCREEN_READER),
    "Adm": Negotiation(name="potato"),
    "Guest": Negotiation(),
    "Stranger": Negotiation(gmcp=True),
}
_OPENING = """
    Wizard @role Bea=builder
    Wizard @role Gil=gm
    Wizard @role Adm=admin
    Bea @dig Attic
    Bea @create Crate
    Gil +gear/give Ada=Laser Pistol
    Gil +gear/give Bo=Flak Vest
    Gil +sheet/set Ada/Telepathy=6D
    Gil +sheet/set Bo/hp=3
    Gil +npc/add Auditor
    Gil +xp/award Ada=50
    Gil +bbpost 1/News=None today.
    Ada +scene/start
    Ada :waves.
    Bo :nods.
    Ada @mail Bo Gil Wizard=Hats/Bring one.
    Bo @mail/replyall 1=I will.
    Bo page Ada Gil=Hello.
    Ada +request Help=Please.
    Ada addcom pub=Public
    Bo +chargen/new
"""


class Game:
    def __init__(self, folder):
        self.stage = Stage(folder, ["limits.flood=off"])
        self.commands = list(dict.fromkeys(self.stage.host.game.state.command_table.by_name.values()))
        self._diary = []
        for who in CLIENTS:
            self._connect(who, "create")
        for line in _OPENING.strip().splitlines():
            self.type(*line.split(None, 1))

    def close(self):
        """Whatever was stored has to load again, and no conflict may outlast its deadlines."""
        with self.step("@restart, and two days pass"), self.stage:
            self.stage.restart()
            self.stage.wait(2 * DAY)
            assert not self.stage.turn().all(Conflict)

    def connection(self, who):
        if who not in self.stage.links:
            self._connect(who, "connect")
        return self.stage.links[who].opened.connection

    def type(self, who, line):
        with self.step(f"{who}> {line!r}"):
            self.connection(who)
            self.stage.type(who, line)

    def wait(self, seconds):
        with self.step(f"@wait {seconds}s"):
            self.stage.wait(seconds)

    @contextmanager
    def step(self, what):
        """The game outlasts an input, so a failure tells all that led up to it."""
        self._diary.append(what)
        try:
            yield
            while self.stage.received:
                who, data = self.stage.received.popitem()
                _check_screen(who, data, self._encoding(who))
        except Exception as error:
            error.add_note("\n".join(self._diary))
            raise

    def _encoding(self, who):
        """A link that has closed has taken its encoding with it, so only its ASCII is read."""
        link, sessions = self.stage.links.get(who), self.stage.host.game.state.sessions.rows
        if not link:
            return "ascii"
        return style_of(CLIENTS[who], sessions[link.opened.connection].preferences).encoding

    def _connect(self, who, verb):
        if who in ("Guest", "Stranger"):
            self.stage.open(who, CLIENTS[who])
            self.stage.type(who, "connect guest" if who == "Guest" else "")
        else:
            self.stage.join(who, CLIENTS[who], verb=verb)


def _check_screen(who, data, encoding):
    text, payloads = _from_web(data) if CLIENTS[who].web else _from_telnet(data, encoding)
    assert not CONTROL.search(text), f"{who} got a control character: {text!r}"
    assert not any(line.lstrip().startswith(FORGED) for line in text.split("\n")), f"{who} got: {text}"
    for string in _strings(payloads):
        assert not CONTROL.search(COLOUR.sub("", string)), f"{who}'s client got: {string!r}"


def _from_telnet(data, encoding):
    payloads = [json.loads(body) for body in _GMCP.findall(data) if body]
    text = _GMCP.sub(b"", data).replace(b"\xff\xff", b"\xff").decode(encoding, "replace")
    return COLOUR.sub("", text).replace("\r\n", "\n"), payloads


def _from_web(data):
    frames = FrameProtocol(client=True, extensions=[])
    frames.receive_bytes(data)
    messages = [message for frame in frames.received_frames() for message in json.loads(frame.payload)]
    markup = "\n".join(message.get("html", "") for message in messages)
    assert SCRIPT not in markup, markup
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(?:tr|h2)>", "\n", markup)))
    return text, [message.get("payload") for message in messages]


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings(part)
