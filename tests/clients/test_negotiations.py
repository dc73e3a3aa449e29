"""Clients that cannot be run here, played by how they answer each of the server's offers and questions."""

import pytest

from gateway.test_options import Peer
from throwdown.engine import Account
from throwdown.testing import Stage
from throwdown.testing.stage import PASSWORD
from throwdown_server.gateway.codec import DO, DONT, WILL, WONT, Decoder, Subnegotiation, TelnetCommand
from throwdown_server.gateway.options import CHARSET, OFFERS, TTYPE
from throwdown_server.wire import Negotiated, Negotiation


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        yield stage


def negotiate(terminals, charset=None):
    """A client that gives these terminal types in turn, and accepts only this charset."""
    peer, terminals = Peer(), list(terminals)
    heard = list(Decoder(1000).feed(OFFERS))
    for token in heard:
        if isinstance(token, TelnetCommand):
            known = token.option == TTYPE or (token.option == CHARSET and charset)
            yes, no = (WILL, WONT) if token.verb == DO else (DO, DONT)
            answer = TelnetCommand(yes if known else no, token.option)
        elif token.option == TTYPE:
            answer = Subnegotiation(TTYPE, b"\0" + (terminals.pop(0) if terminals[1:] else terminals[0]))
        else:
            answer = Subnegotiation(CHARSET, b"\2" + charset if charset in token.data.split(b";") else b"\3")
        heard += peer.says(answer)
    return peer.negotiation


MUSHCLIENT = negotiate([b"mushclient", b"ANSI", b"MTTS 265"], b"US-ASCII")
MUSHCLIENT_UTF8 = negotiate([b"mushclient", b"ANSI", b"MTTS 269"], b"UTF-8")
TELNET = negotiate([b"XTERM"])
QUOTE = "“café”"


def log_in(stage, label, client, verb="connect"):
    stage.open(label, Negotiation())
    stage.links[label].opened.negotiation = client
    stage.deliver(Negotiated(stage.links[label].opened.connection, client))
    stage.type(label, f"{verb} Ada {PASSWORD}")


def echo(stage, label, typed):
    stage.take(label)
    stage.type(label, b"think " + typed)
    return stage.received.pop(label).removesuffix(b"\r\n")


@pytest.mark.parametrize(
    ("client", "typed", "shown"),
    [
        (MUSHCLIENT, QUOTE.encode("cp1252"), QUOTE.encode("cp1252")),
        (negotiate([b"mushclient"]), QUOTE.encode("cp1252"), QUOTE.encode("cp1252")),
        (MUSHCLIENT_UTF8, QUOTE.encode(), QUOTE.encode()),
        (negotiate([b"KildClient"]), b"\x93caf\xe9\x94", b'"caf\xe9"'),
        (negotiate([b"any"], b"ISO-8859-1"), b"\x93caf\xe9\x94", b'"caf\xe9"'),
        (MUSHCLIENT, "weiß…".encode("cp1252"), "weiß…".encode("cp1252")),  # which is also valid UTF-8
        (MUSHCLIENT, QUOTE.encode(), QUOTE.encode("cp1252")),
    ],
)
def test_each_client_is_read_and_answered_in_its_own_encoding(stage, client, typed, shown):
    log_in(stage, "Ada", client, "create")
    assert echo(stage, "Ada", typed) == shown


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-8"])
def test_a_held_line_names_the_encoding_that_would_read_it(stage, encoding):
    log_in(stage, "Ada", negotiate([b"any"], b"US-ASCII"), "create")
    assert f"@encoding {encoding}".encode() in echo(stage, "Ada", QUOTE.encode(encoding))


def test_a_saved_encoding_belongs_to_the_client_that_it_was_set_for(stage):
    log_in(stage, "desk", MUSHCLIENT, "create")
    log_in(stage, "phone", TELNET)
    stage.type("desk", "@encoding windows-1250")
    stage.type("phone", "@encoding latin-2")
    stage.restart()
    others = [(MUSHCLIENT_UTF8, "utf-8"), (Negotiation(), "utf-8")]
    for client, encoding in [(MUSHCLIENT, "cp1250"), (TELNET, "iso8859-2"), *others]:
        log_in(stage, "later", client)
        assert echo(stage, "later", "Śląsk".encode(encoding)) == "Śląsk".encode(encoding)
        assert ("Encoding: auto" in stage.ask("later", "@encoding")) == (encoding == "utf-8")
        stage.drop("later")


def test_an_account_keeps_the_encodings_of_its_latest_clients(stage):
    for length in range(1, 25):
        log_in(stage, "Ada", Negotiation(name="x" * length), "connect" if length > 1 else "create")
        stage.type("Ada", "@encoding ascii")
        stage.drop("Ada")
    accounts = stage.host.game.state.tables[Account].rows.values()
    assert max(len(account.preferences.options) for account in accounts) == 20
