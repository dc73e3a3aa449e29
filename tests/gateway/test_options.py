import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown_server.gateway.codec import DO, DONT, WILL, WONT, Decoder, Subnegotiation, TelnetCommand
from throwdown_server.gateway.options import CHARSET, NAWS, OFFERS, TIMING_MARK, TTYPE, Options
from throwdown_server.telnet import GMCP
from throwdown_server.wire import Negotiation

SGA = 3


class Peer:
    def __init__(self):
        self.options = Options()
        self.negotiation = Negotiation()
        self.gmcp = []

    def says(self, token):
        """What the server answers."""
        self.sent = b""
        (self.options.command if isinstance(token, TelnetCommand) else self.options.subnegotiation)(
            self, token
        )
        return Decoder(1000).feed(self.sent)

    def send(self, data):
        self.sent += data

    def negotiated(self, negotiation):
        self.negotiation = negotiation

    def receive_gmcp(self, data):
        self.gmcp.append(data)

    def compress(self, on):
        pass

    def status(self):
        return {}


@pytest.fixture
def peer():
    return Peer()


@pytest.mark.parametrize(
    ("names", "mtts"),
    [([b"TINTIN++", b"xterm", b"MTTS 271"], 271), ([b"XTERM", b"XTERM"], None), ([b"ANSI"], None)],
)
def test_terminal_types_are_asked_for_until_there_is_nothing_to_learn(peer, names, mtts):
    answer = peer.says(TelnetCommand(WILL, TTYPE))
    for name in names:
        assert answer == [Subnegotiation(TTYPE, b"\1")]
        answer = peer.says(Subnegotiation(TTYPE, b"\0" + name))
    assert answer == []
    assert peer.negotiation == Negotiation(name=names[0].decode(), mtts=mtts)


@pytest.mark.parametrize(
    ("reply", "charset"),
    [(b"\2utf-8", "utf-8"), (b"\2ISO-8859-1", "iso8859-1"), (b"\2rot13", ""), (b"\3", "")],
)
def test_a_charset_is_requested_once_the_client_agrees(peer, reply, charset):
    (request,) = peer.says(TelnetCommand(DO, CHARSET))
    assert request.data.startswith(b"\1;UTF-8;")
    assert peer.says(Subnegotiation(CHARSET, reply)) == []
    assert peer.negotiation.charset == charset


def test_a_client_may_request_a_charset_unless_the_requests_cross(peer):
    request = Subnegotiation(CHARSET, b"\1 KOI8-R us-ascii utf-8")
    assert peer.says(TelnetCommand(WILL, CHARSET)) == [TelnetCommand(DO, CHARSET)]
    assert peer.says(request) == [Subnegotiation(CHARSET, b"\2UTF-8")]
    assert peer.negotiation.charset == "utf-8"
    peer.says(TelnetCommand(DO, CHARSET))
    assert peer.says(request) == [Subnegotiation(CHARSET, b"\3")]


def test_width_and_gmcp(peer):
    peer.says(Subnegotiation(GMCP, b"Too.Early"))
    assert peer.says(TelnetCommand(DO, GMCP)) == peer.says(TelnetCommand(WILL, NAWS)) == []
    peer.says(Subnegotiation(GMCP, b"Core.Ping"))
    peer.says(Subnegotiation(NAWS, b"\1\2\0\x18"))
    assert (peer.negotiation, peer.gmcp) == (Negotiation(width=258, gmcp=True), [b"Core.Ping"])
    assert peer.says(TelnetCommand(DONT, GMCP)) == [TelnetCommand(WONT, GMCP)]
    assert not peer.negotiation.gmcp


def test_timing_marks_are_always_answered_and_sga_is_refused(peer):
    assert all(
        peer.says(TelnetCommand(DO, TIMING_MARK)) == [TelnetCommand(WILL, TIMING_MARK)] for _ in range(500)
    )
    assert SGA not in OFFERS
    assert peer.says(TelnetCommand(DO, SGA)) == [TelnetCommand(WONT, SGA)]
    assert peer.says(TelnetCommand(DONT, SGA)) == []


options = st.sampled_from([SGA, TTYPE, NAWS, CHARSET, 70, 86, GMCP, 255])
commands = st.builds(TelnetCommand, st.sampled_from([WILL, WONT, DO, DONT]), options)
bodies = st.builds(bytes.__add__, st.sampled_from([b"", b"\0", b"\1", b"\2", b"\0MTTS "]), st.binary())


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(commands | st.builds(Subnegotiation, options, bodies)))
def test_talk_ends_even_with_a_client_that_acknowledges_everything(tokens):
    peer, acknowledgement = Peer(), {WILL: DO, WONT: DONT, DO: WILL, DONT: WONT}
    for token in tokens:
        answers = [answer for answer in peer.says(token) if isinstance(answer, TelnetCommand)]
        tokens += [TelnetCommand(acknowledgement[answer.verb], answer.option) for answer in answers]
        assert len(tokens) < 500
