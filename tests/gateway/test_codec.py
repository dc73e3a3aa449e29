import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown_server.gateway.codec import DO, Decoder, Subnegotiation, TelnetCommand, TooLong
from throwdown_server.telnet import escape, gmcp_frame

LIMIT = 20
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
awkward = st.sampled_from([b"\r", b"\n", b"\0", b"\xff", b"\xff\xfa", b"\xff\xf0", b"\xff\xfd", b"x" * 9])
streams = st.lists(awkward | st.binary(max_size=3), max_size=40).map(b"".join)


def decode(*chunks):
    decoder = Decoder(LIMIT)
    return [token for chunk in chunks for token in decoder.feed(chunk)]


@pytest.mark.parametrize(
    ("data", "tokens"),
    [
        (b"a\r\nb\nc\r\0d\re\r\n\r\nunfinished", [b"a", b"b", b"c", b"d", b"e", b""]),
        (b"\0\r\n\0\n\0look\r\n\xff\xf1", [b"look"]),
        (b"lo\xff\xfd\x18ok\r\xff\xf1\n", [TelnetCommand(DO, 24), b"look"]),
        (b"a\xff\xed\xff\xf0\xff\xfa\xff\xf0b\n", [b"ab"]),
        (b"L'Ha\xff\xff, L'Ha\xff\r\n", [b"L'Ha\xff, L'Ha\xff"]),
        (b"\xff\xfa\x1f\0\xff\xff\0\n\xff\xf0", [Subnegotiation(31, b"\0\xff\0\n")]),
        (b"\xff\xfa\x1f\0\xff\0\n\xff\xf0", [Subnegotiation(31, b"\0\xff\0\n")]),
        (b"lox\xff\xf7ok\n\xff\xf7a\n", [b"look", b"a"]),
        ("é€😀".encode() + b"\xff\xf7" * 2 + b"\xe9\xff\xf7\n", ["é".encode()]),
        (b"y" * 30 + b"\xff\xf7" * 3 + b"\n", [TooLong()]),
        (b"a\n" + b"y" * 30 + b"\xff\xf8look\xff\xf2\n", [b"a", b"look"]),
        (b"x" * 20 + b"\n" + b"y" * 21 + b"\nnext\n", [b"x" * 20, TooLong(), b"next"]),
        (gmcp_frame(b"z" * 50) + b"next\n", [b"next"]),
        ("é\x0b\x0c\x85 \n".encode(), ["é\x0b\x0c\x85 ".encode()]),
    ],
)
def test_what_clients_send(data, tokens):
    assert decode(data) == tokens
    assert decode(*(bytes([byte]) for byte in data)) == tokens


@seeded
@given(streams, st.lists(st.integers(0, 100)))
def test_any_bytes_mean_the_same_however_they_are_split(data, cuts):
    cuts = [0, *sorted(cuts), None]
    assert decode(*(data[start:end] for start, end in itertools.pairwise(cuts))) == decode(data)


@seeded
@given(st.lists(streams))
def test_buffers_never_grow_past_the_limit(chunks):
    decoder = Decoder(LIMIT)
    for chunk in chunks:
        decoder.feed(chunk)
        assert (
            max(len(decoder._line), len(decoder._subnegotiation or b""), len(decoder._command)) <= LIMIT + 1
        )


@seeded
@given(streams.map(lambda data: data[: LIMIT - 1]))
def test_what_is_framed_comes_back(data):
    line = data.translate(None, b"\r\n\0")
    assert decode(gmcp_frame(data), escape(line) + b"\r\n") == [Subnegotiation(201, data), line]
