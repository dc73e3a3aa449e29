"""Messages over real connections."""

import json

GMCP = b"\xc9"


def test_a_channel_line_also_comes_as_gmcp(server):
    ada, bo = server.create("Ada"), server.create("Bo")
    bo.write(b"\xff\xfd" + GMCP)
    bo.ask("think ready", "ready")
    ada.send("+pub %xrhi")
    bo.expect_bytes(b"Comm.Channel.Text ")
    payload = json.loads(bo.expect_bytes(b"\xff\xf0")[:-2])
    assert payload == {"channel": "Public", "talker": "Ada", "text": '<Public> Ada says, "hi"'}


def test_what_was_confirmed_is_waiting_after_a_crash(server):
    ada, bo = server.create("Ada"), server.create("Bo")
    bo.send("QUIT")
    bo.expect_closed()
    ada.ask("p Bo=Are you there?", "will wait")
    ada.ask("@mail Bo=Dinner/Come at eight.", "You mail Bo")
    ada.ask("+bbpost 2/Hats=Bring one.", "You post")
    server.kill()
    bo = server.start().connect()
    welcome = bo.ask("connect Bo correct-horse", "1 unread post")
    assert "Ada pages: Are you there?" in welcome
    assert "1 unread mail" in welcome
