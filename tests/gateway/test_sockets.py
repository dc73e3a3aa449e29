"""What a client sees over a real socket."""

import re
import resource
import socket
import ssl
import time
import zlib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from throwdown_server.telnet import gmcp_frame


def test_negotiation_and_lines_in_one_packet_or_many(puppet):
    data = (
        b"\xff\xfd\xc9\xff\xfa\x1f\0\x64\0\x18\xff\xf0negotiation\r\0" + gmcp_frame(b"Core.Ping") + b"\xe9\n"
    )
    for size in (len(data), 1):
        client = puppet.connect()
        for start in range(0, len(data), size):
            client.write(data[start : start + size])
        assert "width=100, gmcp=True" in client.expect("ran Core.Ping")
        client.expect("ran é")


def test_a_long_line_is_refused_in_its_place(puppet):
    client = puppet.connect()
    client.expect("hello")
    client.send("a" * 100_000, "b" * 300_000, "c")
    first, refusal, last = client.expect("ran c").splitlines()
    assert (first, last) == ("ran " + "a" * 100_000, "ran c")
    assert refusal.startswith("notice: That line was over 131,072 bytes long")


def test_a_paste_is_answered_even_after_the_client_stops_sending(make_puppet):
    client = make_puppet("limits.input_bytes=5000").start().connect()
    client.send(*(f"line {n}" for n in range(2000)))
    client.socket.shutdown(socket.SHUT_WR)
    assert client.expect_closed().splitlines()[1:] == [f"ran line {n}" for n in range(2000)]


@pytest.mark.parametrize(("urgent", "rest"), [(b"\xff\xf2", b""), (b"\xff", b"\xf2")])
def test_a_synch_leaves_no_stray_byte(puppet, urgent, rest):
    client = puppet.connect()
    client.socket.send(urgent, socket.MSG_OOB)
    client.write(rest + b"\xff\xf6look\r\n")
    seen = client.expect("ran ").splitlines()
    assert "[Yes]" in seen and seen[-1] == "ran look"


def test_a_browser_cannot_post_lines_to_the_telnet_port(puppet):
    watcher = puppet.connect()
    for start in ["POST / HTTP/1.1", f"POST /{'a' * 140_000} HTTP/1.1", "\x16\x03\x01"]:
        browser = puppet.connect()
        browser.send(start, "Host: localhost:4201", "", "all smuggled")
        assert "ran " not in browser.expect_closed()
    watcher.send("GET lamp")
    assert "smuggled" not in watcher.ask("think GET / HTTP/1.1", "ran think")


def test_mssp(puppet):
    client = puppet.connect()
    client.ask("players 7", "ran players")
    status = client.ask("MSSP-REQUEST", "MSSP-REPLY-END")
    assert "MSSP-REPLY-START\nNAME\tThrowdown\nPLAYERS\t7\n" in status
    assert int(re.search(r"UPTIME\t(\d+)", status)[1]) == pytest.approx(time.time(), abs=120)
    client.write(b"\xff\xfd\x46")
    assert client.expect_bytes(b"\xff\xf0").startswith(
        b"\xff\xfa\x46\1NAME\2Throwdown\1PLAYERS\0027\1UPTIME\2"
    )


def test_compression_lasts_through_a_restart_and_ends_on_request(puppet):
    client = puppet.connect()
    client.write(b"\xff\xfd\x56")
    client.expect_bytes(b"\xff\xfa\x56\xff\xf0")
    client.send("note Ada", "fill 100000", "restart")
    stream = zlib.decompressobj()
    text, client.unread = stream.decompress(client.unread), b""
    while b"resumed Ada" not in text:
        text += stream.decompress(client.socket.recv(4096))
    assert b"x" * 100_000 + b"\r\n" in text
    client.write(b"\xff\xfe\x56plain\r\n")
    stream.decompress(client.expect_bytes(b"ran plain\r\n"))
    assert (stream.eof, stream.unused_data) == (True, b"ran plain\r\n")


def resident_mb(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


@pytest.mark.parametrize("scheme", ["telnet", "telnets"])
def test_a_stalled_client_costs_little_and_is_told_what_it_missed(make_puppet, tmp_path, scheme):
    trust = issue_certificate(tmp_path)
    server = make_puppet(*tls_settings(tmp_path)).start()
    stalled, reader = server.connect(scheme, tls=trust if scheme == "telnets" else None), server.connect()
    stalled.expect("hello")
    before = resident_mb(server.pid)
    for _ in range(400):
        assert "x" * 100_000 in reader.ask("fill 100000", "ran fill")
    assert resident_mb(server.pid) - before < 15
    *kept, notice = stalled.expect("fell behind").splitlines()
    assert set(kept) == {"x" * 100_000}
    assert f"{(400 - len(kept)) * 100_002:,} bytes of output were dropped" in notice
    stalled.ask("again", "ran again")


def test_running_out_of_files_turns_newcomers_away(make_server, puppet_command):
    limited = ["sh", "-c", 'ulimit -Sn 30; ulimit -Hn 60; exec "$@"', "sh", *puppet_command]
    server = make_server(program=limited).start()
    clients = [server.connect() for _ in range(12)]
    assert "The game is full" in server.connect().expect_closed()
    assert "raise the limit on open files" in server.log
    clients[0].ask("crash", "Please send it again")

    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (20, 60))
    server.connect()
    server.expect_log("(?i)too many open files")
    clients[1].ask("ping", "ran ping")


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6 loopback")
def test_ipv6_shares_the_port(make_puppet):
    server = make_puppet("network.listen=127.0.0.1 ::1").start()
    server.connect(host="::1").expect("hello ::1")
    server.connect().expect("hello 127.0.0.1")
    assert f"telnet://[::1]:{server.port}" in server.log


def issue_certificate(folder):
    """Write cert.pem and key.pem, and return a client's context that trusts them alone."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    pem = serialization.Encoding.PEM
    (folder / "cert.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return ssl.create_default_context(cafile=folder / "cert.pem")


def tls_settings(folder):
    return f"network.certificate={folder}/cert.pem", f"network.private_key={folder}/key.pem"


def test_tls_follows_renewals_and_survives_a_bad_one(make_puppet, tmp_path):
    first = issue_certificate(tmp_path)
    server = make_puppet(*tls_settings(tmp_path)).start()
    early = server.connect("telnets", tls=first)
    assert "secure=True" in early.ask("negotiation", "ran negotiation")

    old_key = (tmp_path / "key.pem").read_bytes()
    renewed = issue_certificate(tmp_path)
    server.connect("telnets", tls=renewed).expect("hello")
    (tmp_path / "key.pem").write_bytes(old_key)
    server.connect("telnets", tls=renewed).expect("hello")
    assert "Keeping the old certificate. [network] private_key:" in server.log

    mistaken = server.connect("telnets")
    mistaken.send("connect Ada plain-text")
    assert "hello" not in mistaken.expect_closed()
    assert server.stop() == 0
    assert early.expect_closed().endswith("farewell\n")
